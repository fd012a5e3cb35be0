//! `list` and `check`, which read tests and need no driver.

use std::io::{self, Write};

use super::arguments::{CheckArguments, ListArguments};
use super::error::{Error, Status};
use super::settings::{load_suite, select};
use super::start::print;
use crate::config::Config;
use crate::format::{Severity, Strictness};
use crate::suite::Selection;

pub fn list(mut arguments: ListArguments, config: Config) -> Result<Status, Error> {
    arguments.suite.builtins = arguments.lists_builtins.then(Default::default);
    let (selection, cap, _) = select(arguments.selection, &mut arguments.suite, &config)?;
    let files = load_suite(&arguments.suite, &config, &selection, Strictness::Normal)?.files;
    if files.is_empty() {
        return Err(Error::NothingSelected("no file falls to this shard"));
    }
    let (mut ids, mut errors) = (String::new(), String::new());
    for file in &files {
        let Ok(plan) = &file.parsed.plan else {
            errors += &file.render(|severity| severity == Severity::Error);
            continue;
        };
        for case in plan.cases.iter().filter(|case| cap.is_none_or(|cap| plan.lowest_language(case) <= cap)) {
            ids += &file.id.case(&case.name);
            ids.push('\n');
        }
    }
    print(&ids)?;
    let _ = io::stderr().write_all(errors.as_bytes());
    match (errors.is_empty(), ids.is_empty()) {
        (false, _) => Ok(Status::Unexpected),
        (true, true) => Err(Error::NothingSelected("every case needs a later version of OpenCL C")),
        (true, false) => Ok(Status::AsExpected),
    }
}

pub fn check(arguments: &CheckArguments, config: &Config) -> Result<Status, Error> {
    let strictness = if arguments.portable { Strictness::Portable } else { Strictness::Normal };
    let files = load_suite(&arguments.suite, config, &Selection::default(), strictness)?.files;
    let count = |severity| {
        files.iter().flat_map(|file| &file.parsed.diagnostics).filter(|it| it.severity == severity).count()
    };
    let [errors, warnings, unportable] =
        [Severity::Error, Severity::Warning, Severity::Unportable].map(count);

    let mut text: String = files.iter().map(|file| file.render(|_| true)).collect();
    let cases: usize = files.iter().map(|file| file.cases().len()).sum();
    text += &format!("files: {}, cases: {cases}, errors: {errors}, warnings: {warnings}", files.len());
    if arguments.portable {
        text += &format!(", not portable: {unportable}");
    }
    print(&(text + "\n"))?;
    let is_clean = errors + unportable == 0 && !(arguments.deny_warnings && warnings > 0);
    Ok(if is_clean { Status::AsExpected } else { Status::Unexpected })
}
