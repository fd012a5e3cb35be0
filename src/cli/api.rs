//! `api`: a run of the host API's tests or, with `--emit`, those tests written as C.

use std::path::Path;

use super::arguments::ApiArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::format::Strictness;
use crate::report::print;
use crate::session::{self, Conclusion, SessionError, open_suite};
use crate::source::Digests;

pub fn api(arguments: ApiArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let settings = settings(arguments.run, PathsName::Api, config)?;
    let Some(folder) = arguments.emit else { return session::run(&settings) };
    let suite = open_suite(&settings.tests, &settings.selection, Strictness::Normal, Digests::Unwanted)?;
    session::repro::write_api_programs(&suite, &folder)?;
    print(&format!("Wrote {} programs to {}\n", suite.files.len(), folder.display()))?;
    Ok(Conclusion::AsExpected)
}
