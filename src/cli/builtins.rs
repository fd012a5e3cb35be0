//! `builtins`: a run of the built-ins or, with `--emit`, a sample of them written as files.

use std::path::Path;

use super::arguments::BuiltinsArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::format::Strictness;
use crate::report::print;
use crate::session::{self, Conclusion, SessionError, open_suite};
use crate::source::Digests;

pub fn builtins(arguments: BuiltinsArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let settings = settings(arguments.run, PathsName::Builtins, config)?;
    let Some(folder) = arguments.emit else { return session::run(&settings) };
    let suite = open_suite(&settings.tests, &settings.selection, Strictness::Normal, Digests::Unwanted)?;
    let count = session::repro::write_samples(&suite, &folder)?;
    print(&format!("Wrote {count} test files to {}\n", folder.display()))?;
    Ok(Conclusion::AsExpected)
}
