//! `check`, which needs no driver.

use serde_json::{Value, json};

use super::arguments::CheckArguments;
use super::selection::{PathsName, tests};
use crate::config::Config;
use crate::format::text::LineStarts;
use crate::format::{Severity, Strictness};
use crate::report::print;
use crate::session::{Conclusion, SessionError, open_suite};
use crate::source::{Digests, Selection, TestFile};

pub fn check(arguments: CheckArguments, config: &Config) -> Result<Conclusion, SessionError> {
    let strictness = if arguments.portable { Strictness::Portable } else { Strictness::Normal };
    let mut tests = tests((arguments.tests, Default::default()), PathsName::Files, None, config)?;
    // Its programs would have to be started, and they are no test files.
    tests.trees.cts = None;
    let files = open_suite(&tests, &Selection::default(), strictness, Digests::Unwanted)?.files;
    let count = |severity| {
        files.iter().flat_map(|file| &file.diagnostics).filter(|it| it.severity == severity).count()
    };
    let [errors, warnings, unportable] =
        [Severity::Error, Severity::Warning, Severity::Unportable].map(count);

    let cases: usize = files.iter().map(|file| file.cases.len()).sum();
    let text = if arguments.json {
        let diagnostics = Vec::from_iter(files.iter().flat_map(as_json));
        json!({ "files": files.len(), "cases": cases, "diagnostics": diagnostics }).to_string()
    } else {
        let rendered: String = files.iter().map(|file| file.render(|_| true)).collect();
        let portability =
            if arguments.portable { format!(", not portable: {unportable}") } else { String::new() };
        format!(
            "{rendered}files: {}, cases: {cases}, errors: {errors}, warnings: {warnings}{portability}",
            files.len()
        )
    };
    print(&(text + "\n"))?;
    let is_clean = errors + unportable == 0 && !(arguments.deny_warnings && warnings > 0);
    Ok(if is_clean { Conclusion::AsExpected } else { Conclusion::Unexpected })
}

/// Lines and columns count from 1, and columns in characters. An end is just past the last character.
fn as_json(file: &TestFile) -> impl Iterator<Item = Value> {
    let lines = LineStarts::new(&file.text);
    file.diagnostics.iter().map(move |diagnostic| {
        let [(line, column), (end_line, end_column)] =
            [diagnostic.span.start, diagnostic.span.end].map(|offset| {
                let line = lines.line_of(offset);
                (line, file.text[lines.start_of(line)..offset].chars().count() + 1)
            });
        json!({
            "file": file.listing.path.to_string_lossy(),
            "line": line, "column": column, "end_line": end_line, "end_column": end_column,
            "severity": format!("{:?}", diagnostic.severity).to_lowercase(),
            "message": diagnostic.message, "help": diagnostic.help,
        })
    })
}
