//! The command line: arguments, subcommands and exit statuses.

mod arguments;
mod builtins;
mod collector;
mod devices;
mod error;
mod evidence;
mod failures;
mod header;
mod inspect;
mod lists;
mod outputs;
mod pass;
mod records;
mod run;
mod settings;
mod start;
mod targets;
mod tester;

pub use start::main;
