//! `builtins`: a run of the built-ins or, with `--emit`, a sample of them written as files.

use std::path::Path;

use super::arguments::BuiltinsArguments;
use super::emit::run_or_emit;
use super::selection::PathsName;
use super::settings::settings;
use crate::session::{self, Conclusion, SessionError};

pub fn builtins(arguments: BuiltinsArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let settings = settings(arguments.run, PathsName::Builtins, config)?;
    run_or_emit(&settings, arguments.emit, session::repro::write_samples, "test files")
}
