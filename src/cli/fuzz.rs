//! `fuzz`, a run of random kernels or, with `--emit`, those kernels written as files; and `reduce`.

use std::path::Path;

use super::arguments::{FuzzArguments, ReduceArguments};
use super::emit::run_or_emit;
use super::run_arguments::RunArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::session::{self, Conclusion, SessionError};

pub fn fuzz(arguments: FuzzArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    if let Some(word) = arguments.run.tests.paths.first() {
        let cause = format!("`{}` needs --seeds before it, if it names seeds", word.display());
        return Err(SessionError::BadOption { option: "fuzz", cause });
    }
    let settings = settings(arguments.run, PathsName::Seeds, config)?;
    run_or_emit(&settings, arguments.emit, session::repro::write_random_kernels, "test files")
}

pub fn reduce(arguments: ReduceArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let ReduceArguments { output, case, timeout, build_timeout } = arguments;
    let id = case.id.clone();
    let settings =
        settings(RunArguments { timeout, build_timeout, ..case.into() }, PathsName::Files, config)?;
    session::repro::write_finding(&id, &settings, &output)
}
