//! The command line: arguments, subcommands and exit statuses.

mod arguments;
mod collector;
mod devices;
mod error;
mod inspect;
mod run;
mod settings;
mod start;

pub use start::main;
