//! `check`, which needs no driver.

use super::arguments::CheckArguments;
use super::settings::{PathsName, tests};
use crate::config::Config;
use crate::format::{Severity, Strictness};
use crate::report::print;
use crate::session::{Conclusion, SessionError, open_suite};
use crate::source::{Digests, Selection};

pub fn check(arguments: CheckArguments, config: &Config) -> Result<Conclusion, SessionError> {
    let strictness = if arguments.portable { Strictness::Portable } else { Strictness::Normal };
    let tests = tests(arguments.tests, PathsName::Files, None, config);
    let files = open_suite(&tests, &Selection::default(), strictness, Digests::Unwanted)?.files;
    let count = |severity| {
        files.iter().flat_map(|file| &file.diagnostics).filter(|it| it.severity == severity).count()
    };
    let [errors, warnings, unportable] =
        [Severity::Error, Severity::Warning, Severity::Unportable].map(count);

    let mut text: String = files.iter().map(|file| file.render(|_| true)).collect();
    let cases: usize = files.iter().map(|file| file.cases.len()).sum();
    text += &format!("files: {}, cases: {cases}, errors: {errors}, warnings: {warnings}", files.len());
    if arguments.portable {
        text += &format!(", not portable: {unportable}");
    }
    print(&(text + "\n"))?;
    let is_clean = errors + unportable == 0 && !(arguments.deny_warnings && warnings > 0);
    Ok(if is_clean { Conclusion::AsExpected } else { Conclusion::Unexpected })
}
