//! `debug`, which takes some of the options of `run`.

use std::path::Path;

use super::arguments::DebugArguments;
use super::selection::PathsName;
use super::settings::settings;
use crate::session::{self, Conclusion, SessionError};

pub fn debug(
    DebugArguments { debugger, case }: DebugArguments,
    config: Option<&Path>,
) -> Result<Conclusion, SessionError> {
    let (id, debugger) = (case.id.clone(), debugger.map_or(Vec::new(), |words| words.0));
    session::debug(&id, debugger, &settings(case.into(), PathsName::Files, config)?)
}
