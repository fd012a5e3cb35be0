//! A baseline's text: rows of `name,Status`, blank lines and `#` comments.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use super::list_file::{ListError, SEPARATORS, bare, is_comment, meaningful_lines};
use super::names::readings;
use crate::format::Diagnostic;
use crate::format::text::span_of;
use crate::outcome::{Baseline, FailureSignature, Prediction, Row, RowAlternative, RowStatus};
use crate::plan::ExternalSuite;

/// A comment, so that deqp-runner passes over it.
pub(super) const LISTS_SKIPS: &str = "# clcheck: every skip has a row here; a new one is unexpected";
/// The further columns that clcheck writes. deqp-runner ignores them.
const SIGNATURE: &str = "sig=";
const SKIPPED: &str = "now=skipped";
/// A column that only people write.
const ALTERNATIVE: &str = "or=";

const STATUSES: [(&str, RowStatus); 11] = [
    ("Fail", RowStatus::Fail),
    ("Crash", RowStatus::Crash),
    ("Timeout", RowStatus::Timeout),
    ("Missing", RowStatus::Missing),
    ("Warn", RowStatus::Warn),
    ("ExpectedFail", RowStatus::ExpectedFail),
    ("Pass", RowStatus::Pass),
    ("Skip", RowStatus::Skip),
    ("Flake", RowStatus::Pass),
    ("KnownFlake", RowStatus::Pass),
    ("UnexpectedPass", RowStatus::Pass),
];

pub(super) fn status(word: &str) -> Option<RowStatus> {
    let is_improvement = word.starts_with("UnexpectedImprovement(") && word.ends_with(')');
    STATUSES.iter().find(|row| row.0 == word).map(|row| row.1).or(is_improvement.then_some(RowStatus::Pass))
}

/// One row, cut into its parts.
pub(super) struct RowText<'t> {
    /// With its quotes, if it has any.
    name: &'t str,
    pub separator: char,
    status: RowStatus,
    status_cell: &'t str,
    further: Vec<&'t str>,
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}

impl<'t> RowText<'t> {
    /// An id may hold commas and further columns may follow, so the status is the last column that
    /// reads as one. Letter case matters only where two would.
    pub fn of(line: &'t str) -> Option<Self> {
        let in_any_case =
            |word: &str| STATUSES.iter().find(|row| row.0.eq_ignore_ascii_case(word)).map(|row| row.1);
        let split = |read: &dyn Fn(&str) -> Option<RowStatus>| {
            line.char_indices().rev().filter(|(_, c)| SEPARATORS.contains(c)).find_map(|(at, separator)| {
                let mut cells = line[at + 1..].split(separator);
                let status_cell = cells.next()?;
                let status = read(unquoted(status_cell))?;
                Some(Self {
                    name: line[..at].trim(),
                    separator,
                    status,
                    status_cell,
                    further: cells.collect(),
                })
            })
        };
        split(&status).or_else(|| split(&in_any_case))
    }

    fn name(&self) -> String {
        let quoted = self.name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        quoted.map_or(self.name.to_owned(), |inner| inner.replace("\"\"", "\""))
    }

    /// Or the cell that is no signature, though it looks like one. As a note, it would let the row excuse any failure.
    fn prediction(&self) -> Result<Prediction, &'t str> {
        static MEANT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)^sig(nature)?\s*=|(^|[\s:=])[a-z]+(/[0-9a-f]{8}){1,3}(\s|$)")
                .expect("it is a valid expression")
        });
        let mut cells = self.further.iter().map(|cell| unquoted(cell));
        let is_skipped = cells.clone().any(|cell| cell.eq_ignore_ascii_case(SKIPPED));
        let signature = match cells.clone().find(|cell| starts_with(cell, SIGNATURE)) {
            Some(cell) => Some(FailureSignature::parse(&cell[SIGNATURE.len()..]).ok_or(cell)?),
            None => {
                cells.find(|cell| is_other_failure(cell) || MEANT.is_match(cell)).map_or(Ok(None), Err)?
            }
        };
        Ok(Prediction { status: self.status, signature, is_skipped })
    }

    /// Or the cell that is neither `pass` nor a signature.
    fn alternatives(&self) -> Result<Vec<RowAlternative>, &'t str> {
        let cells =
            self.further.iter().map(|cell| unquoted(cell)).filter(|cell| starts_with(cell, ALTERNATIVE));
        let read = |cell: &'t str| match &cell[ALTERNATIVE.len()..] {
            word if word.eq_ignore_ascii_case("pass") => Ok(RowAlternative::Pass),
            text => FailureSignature::parse(text).map(RowAlternative::Failure).ok_or(cell),
        };
        cells.map(read).collect()
    }

    /// The row with another prediction. The user's own columns stay.
    pub fn saying(&self, prediction: &Prediction) -> String {
        let is_ours = |cell: &str| {
            starts_with(cell, SIGNATURE)
                || cell.eq_ignore_ascii_case(SKIPPED)
                || (prediction.signature.is_none() && is_other_failure(cell))
        };
        let status = if prediction.status == self.status {
            self.status_cell.to_owned()
        } else {
            prediction.status.to_string()
        };
        let notes = self.further.iter().filter(|cell| !is_ours(unquoted(cell))).map(ToString::to_string);
        join(self.separator, [self.name.to_owned(), status].into_iter().chain(notes), prediction)
    }
}

fn starts_with(cell: &str, key: &str) -> bool {
    cell.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key))
}

/// Such a cell means nothing without a signature beside it.
fn is_other_failure(cell: &str) -> bool {
    starts_with(cell, ALTERNATIVE) && !cell[ALTERNATIVE.len()..].eq_ignore_ascii_case("pass")
}

pub(super) fn new_row(name: String, separator: char, prediction: &Prediction) -> String {
    join(separator, [name, prediction.status.to_string()].into_iter(), prediction)
}

fn join(separator: char, cells: impl Iterator<Item = String>, prediction: &Prediction) -> String {
    let signature = prediction.signature.as_ref().map(|signature| format!("{SIGNATURE}{signature}"));
    let cells = cells.chain(signature).chain(prediction.is_skipped.then(|| SKIPPED.to_owned()));
    cells.collect::<Vec<_>>().join(&separator.to_string())
}

fn is_heading(row: &str) -> bool {
    let second = row.split(SEPARATORS).nth(1).map(|cell| unquoted(cell).to_lowercase());
    !row.contains("::")
        && second
            .is_some_and(|cell| ["status", "result", "outcome", "expect"].iter().any(|it| cell.contains(it)))
}

pub(super) fn is_skips_mark(line: &str) -> bool {
    // A spreadsheet may have cut it at the semicolon.
    bare(line).trim_start_matches('"').starts_with(LISTS_SKIPS.split(';').next().unwrap_or_default())
}

/// A comment of the user's.
pub(super) fn is_remark(line: &str) -> bool {
    is_comment(line) && !is_skips_mark(line)
}

/// For each line, the comment that it stands under, with no blank line between.
fn reasons(text: &str) -> Vec<Rc<str>> {
    const MOST_CHARACTERS: usize = 400;
    let (mut reason, mut follows_comment) = (Rc::<str>::from(""), false);
    let of_line = |line: &str| {
        let is_remark = is_remark(line);
        if is_remark {
            let words = bare(line).trim_start_matches(['"', '#']).trim();
            let joined = format!("{} {words}", if follows_comment { &reason } else { "" });
            reason = console::truncate_str(joined.trim(), MOST_CHARACTERS, "...").into();
        } else if bare(line).is_empty() {
            reason = "".into();
        }
        follows_comment = is_remark;
        reason.clone()
    };
    text.lines().map(of_line).collect()
}

pub fn parse_baseline(path: &Path, text: &str) -> Result<Baseline, ListError> {
    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    let (mut seen, reasons) = (HashMap::new(), reasons(text));
    for (line, row) in meaningful_lines(text) {
        let span = |part| span_of(text, part);
        match (RowText::of(row), row.rsplit_once(SEPARATORS)) {
            (Some(parts), _) if parts.name.is_empty() => errors.push(Diagnostic::error(span(row), "this row has no name")),
            (Some(parts), _) => {
                if let Some(first) = seen.insert(parts.name(), span(parts.name)) {
                    let error = Diagnostic::error(span(parts.name), "this name has a row already");
                    errors.push(error.with_related(first, "the first one"));
                }
                match parts.prediction().and_then(|prediction| Ok((prediction, parts.alternatives()?))) {
                    Ok((prediction, alternatives)) => {
                        let (name, reason) = (parts.name(), reasons[line.0 - 1].to_string());
                        rows.push(Row { line, name, reason, prediction, alternatives });
                    }
                    Err(cell) => errors.push(
                        Diagnostic::error(span(cell), "this signature is damaged")
                            .with_help("it needs a column of its own that starts with `sig=`; or remove it, and --update-baseline writes it again"),
                    ),
                }
            }
            (None, _) if rows.is_empty() && is_heading(row) => {}
            (None, Some((_, word))) => {
                let known = STATUSES.iter().map(|row| row.0);
                errors.push(Diagnostic::unknown(span(word), "status", word.trim(), known));
            }
            (None, None) => errors.push(Diagnostic::error(span(row), "this row has no status").with_help(
                "a row is `NAME,STATUS`, such as `arithmetic/uchar::add,Fail`; a title or a comment starts with `#`",
            )),
        }
    }
    ListError::check(path, text, &errors)?;
    Ok(Baseline {
        path: path.display().to_string(),
        rows,
        lists_skips: text.lines().any(is_skips_mark),
        ..Baseline::default()
    })
}

/// The names of the rows that no file answers to. `holds` knows files by id and by Piglit's name.
/// Nothing is known of another suite's programs unless the run `has_tree` of it.
pub fn gone_names(
    rows: &[Row],
    holds: impl Fn(&str) -> bool,
    has_tree: impl Fn(ExternalSuite) -> bool,
) -> BTreeSet<String> {
    let is_gone = |name: &&String| {
        ExternalSuite::of_name(name).is_none_or(&has_tree)
            && !readings(name).iter().any(|(file, _)| holds(file))
    };
    rows.iter().map(|row| &row.name).filter(is_gone).cloned().collect()
}
