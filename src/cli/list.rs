//! `list`, which needs no driver.

use std::io::{self, Write};

use super::arguments::ListArguments;
use super::selection::{PathsName, select, tests};
use crate::config::Config;
use crate::format::{Severity, Strictness};
use crate::report::print;
use crate::session::{Conclusion, Failures, SessionError, open_suite};
use crate::source::Digests;

pub fn list(arguments: ListArguments, config: &Config) -> Result<Conclusion, SessionError> {
    let cap = arguments.selection.clc_version.or(config.clc_version).map(|version| version.0);
    let failures = arguments.selection.rerun_failed.as_deref().map(Failures::load).transpose()?;
    let selection = select(arguments.selection, failures.as_ref(), config)?;
    let paths_name = if arguments.lists_builtins { PathsName::Builtins } else { PathsName::Files };
    let tests = tests((arguments.tests, arguments.trees), paths_name, failures.as_ref(), config)?;
    let files = open_suite(&tests, &selection, Strictness::Normal, Digests::Unwanted)?.files;
    if files.is_empty() {
        return Err(SessionError::NothingSelected("no file falls to this shard"));
    }
    let (mut ids, mut errors) = (String::new(), String::new());
    for file in &files {
        errors += &file.render(|severity| severity == Severity::Error);
        let cases = file.cases.iter().filter(|case| cap.is_none_or(|cap| case.lowest_language <= cap));
        ids.extend(cases.map(|case| file.listing.id.case(&case.name) + "\n"));
    }
    print(&ids)?;
    let _ = io::stderr().write_all(errors.as_bytes());
    match (errors.is_empty(), ids.is_empty()) {
        (false, _) => Ok(Conclusion::Unexpected),
        (true, true) => Err(SessionError::NothingSelected("every case needs a later version of OpenCL C")),
        (true, false) => Ok(Conclusion::AsExpected),
    }
}
