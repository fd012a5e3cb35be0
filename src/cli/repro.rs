//! `repro`, which takes some of the options of `run`.

use std::path::Path;

use super::arguments::{ReproArguments, RunArguments, SelectionArguments};
use super::settings::{PathsName, settings};
use crate::session::{self, Conclusion, SessionError};

pub fn repro(arguments: ReproArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let as_for_run = RunArguments {
        tests: arguments.tests,
        selection: SelectionArguments { clc_version: arguments.clc_version, ..Default::default() },
        platform: arguments.platform,
        device: Vec::from_iter(arguments.device),
        configuration: Vec::from_iter(arguments.configuration),
        build_options: arguments.build_options,
        timeout: arguments.timeout,
        build_timeout: arguments.build_timeout,
        compare: arguments.compare,
        deny_warnings: arguments.deny_warnings,
        ..Default::default()
    };
    let settings = settings(as_for_run, PathsName::Files, config)?;
    session::repro::write_reproducer(
        &arguments.id,
        settings,
        &arguments.output,
        arguments.copy_outside_files,
    )?;
    Ok(Conclusion::AsExpected)
}
