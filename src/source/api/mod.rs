//! The tests of the host API: tables of single rules, and random sequences held to a model of the runtime.

mod catalogue;
mod commands;
mod queries;
mod sequences;
mod table;

pub use catalogue::{API_PREFIX, HostApi, UnknownSubject};
