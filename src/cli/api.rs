//! `api`: a run of the host API's tests or, with `--emit`, those tests written as C.

use std::path::Path;

use super::arguments::ApiArguments;
use super::emit::run_or_emit;
use super::selection::PathsName;
use super::settings::settings;
use crate::session::{self, Conclusion, SessionError};

pub fn api(arguments: ApiArguments, config: Option<&Path>) -> Result<Conclusion, SessionError> {
    let settings = settings(arguments.run, PathsName::Api, config)?;
    run_or_emit(&settings, arguments.emit, session::repro::write_api_programs, "programs")
}
