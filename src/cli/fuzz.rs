//! `fuzz`, a run of random kernels or, with `--emit`, those kernels written as files; and `reduce`.

use std::path::Path;

use super::arguments::{FuzzArguments, ReduceArguments};
use super::run_arguments::RunArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::format::Strictness;
use crate::report::print;
use crate::session::{self, Conclusion, SessionError, open_suite};
use crate::source::Digests;

pub fn fuzz(arguments: FuzzArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    if let Some(word) = arguments.run.tests.paths.first() {
        let cause = format!("`{}` needs --seeds before it, if it names seeds", word.display());
        return Err(SessionError::BadOption { option: "fuzz", cause });
    }
    let settings = settings(arguments.run, PathsName::Seeds, config)?;
    let Some(folder) = arguments.emit else { return session::run(&settings) };
    let suite = open_suite(&settings.tests, &settings.selection, Strictness::Normal, Digests::Unwanted)?;
    let count = session::repro::write_random_kernels(&suite, &folder)?;
    print(&format!("Wrote {count} test files to {}\n", folder.display()))?;
    Ok(Conclusion::AsExpected)
}

pub fn reduce(arguments: ReduceArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let ReduceArguments { output, case, timeout, build_timeout } = arguments;
    let id = case.id.clone();
    let settings =
        settings(RunArguments { timeout, build_timeout, ..case.into() }, PathsName::Files, config)?;
    session::repro::write_finding(&id, &settings, &output)
}
