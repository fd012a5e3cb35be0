//! `repro`, which takes some of the options of `run`.

use std::path::Path;

use super::arguments::ReproArguments;
use super::run_arguments::RunArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::session::repro::{ReproSettings, write_reproducer};
use crate::session::{Conclusion, SessionError};

pub fn repro(arguments: ReproArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let ReproArguments { output, copy_outside_files, record, case, timeout, build_timeout, deny_warnings } =
        arguments;
    let names_tests = !case.tests.paths.is_empty() || !case.tests.suite.is_empty();
    let repro = ReproSettings { id: case.id.clone(), output, copy_outside_files, record, names_tests };
    let as_for_run = RunArguments { timeout, build_timeout, deny_warnings, ..case.into() };
    write_reproducer(&repro, settings(as_for_run, PathsName::Files, config)?)?;
    Ok(Conclusion::AsExpected)
}
