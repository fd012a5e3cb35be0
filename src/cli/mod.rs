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
mod manual;
mod outputs;
mod pass;
mod records;
mod reduction;
mod repro;
mod run;
mod settings;
mod start;
mod targets;
mod tester;
mod trial;
mod unpack;

pub use start::main;
