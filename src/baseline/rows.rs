//! A baseline's text: rows of `name,Status`, blank lines and `#` comments.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use super::names::{is_foreign, readings};
use crate::format::text::span_of;
use crate::format::{self, Diagnostic};
use crate::outcome::{Row, RowStatus};
use crate::plan::Line;

const MOST_ERRORS: usize = 20;

const STATUSES: [(&str, RowStatus); 11] = [
    ("Fail", RowStatus::Fail),
    ("Crash", RowStatus::Crash),
    ("Timeout", RowStatus::Timeout),
    ("Missing", RowStatus::Missing),
    ("Warn", RowStatus::Warn),
    ("ExpectedFail", RowStatus::ExpectedFail),
    ("Pass", RowStatus::Pass),
    ("Skip", RowStatus::Pass),
    ("Flake", RowStatus::Pass),
    ("KnownFlake", RowStatus::Pass),
    ("UnexpectedPass", RowStatus::Pass),
];

/// What is wrong with a baseline, or with a skips or flakes list.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// Rendered diagnostics.
    #[error("{}", .0.trim_start_matches("error: ").trim_end())]
    Invalid(String),
}

impl ListError {
    pub(super) fn check(path: &Path, text: &str, errors: &[Diagnostic]) -> Result<(), Self> {
        let shown = errors.iter().take(MOST_ERRORS);
        let render = || format::render(&path.display().to_string(), text, shown);
        if errors.is_empty() { Ok(()) } else { Err(Self::Invalid(render())) }
    }
}

/// The lines that say something, trimmed.
pub(super) fn meaningful_lines(text: &str) -> impl Iterator<Item = (Line, &str)> {
    let lines = (1..).map(Line).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn status(word: &str) -> Option<RowStatus> {
    let is_improvement = word.starts_with("UnexpectedImprovement(") && word.ends_with(')');
    STATUSES.iter().find(|row| row.0 == word).map(|row| row.1).or(is_improvement.then_some(RowStatus::Pass))
}

/// A row's name, its status, and the word for that. An id may hold commas and further columns may
/// follow, so the status is the last column that reads as one.
pub(super) fn split_row(line: &str) -> Option<(&str, RowStatus, &str)> {
    line.rmatch_indices(',').find_map(|(at, _)| {
        let word = line[at + 1..].split(',').next()?.trim();
        Some((line[..at].trim(), status(word)?, word))
    })
}

pub fn parse_baseline(path: &Path, text: &str) -> Result<Vec<Row>, ListError> {
    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    let mut seen = HashMap::new();
    for (line, row) in meaningful_lines(text) {
        let span = |part| span_of(text, part);
        match (split_row(row), row.rsplit_once(',')) {
            (Some(("", ..)), _) => errors.push(Diagnostic::error(span(row), "this row has no name")),
            (Some((name, status, _)), _) => {
                if let Some(first) = seen.insert(name, span(name)) {
                    let error = Diagnostic::error(span(name), "this name has a row already");
                    errors.push(error.with_related(first, "the first one"));
                }
                rows.push(Row { line, name: name.to_owned(), status });
            }
            (None, Some((_, word))) => {
                let known = STATUSES.iter().map(|row| row.0);
                errors.push(Diagnostic::unknown(span(word), "status", word.trim(), known));
            }
            (None, None) => errors.push(
                Diagnostic::error(span(row), "this row has no status")
                    .with_help("a row is `NAME,STATUS`, such as `arithmetic/uchar::add,Fail`"),
            ),
        }
    }
    ListError::check(path, text, &errors).map(|()| rows)
}

/// The names of the rows that no file answers to. `holds` knows files by id and by Piglit's name.
pub fn gone_names(rows: &[Row], holds: impl Fn(&str) -> bool) -> BTreeSet<String> {
    let is_gone = |name: &&String| !is_foreign(name) && !readings(name).iter().any(|(file, _)| holds(file));
    rows.iter().map(|row| &row.name).filter(is_gone).cloned().collect()
}
