//! The command line. It parses, calls and exits: one file for each command.

mod api;
mod arguments;
mod bless;
mod board;
mod builtins;
mod check;
mod coverage;
mod debug;
mod devices;
mod diff;
mod emit;
mod fuzz;
mod list;
mod manual;
mod repro;
mod run_arguments;
mod selection;
mod settings;
mod stale_reports;
mod start;
mod unpack;

pub use start::main;
