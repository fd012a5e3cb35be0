//! Makes changes to a baseline's text. A comment is about the rows below it, up to the next blank
//! line or comment, so it goes when the last of them goes, and no new row is put among them.

use std::collections::BTreeMap;

use super::list_file::{bare, is_comment};
use super::rows::{LISTS_SKIPS, RowText, is_remark, is_skips_mark, new_row};
use crate::outcome::{Prediction, Row};
use crate::plan::Line;

/// How many rows an update touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
}

#[derive(Default)]
pub(super) struct Patch {
    /// What a row now says, or `None` to remove it.
    pub changes: BTreeMap<Line, Option<Prediction>>,
    /// Rows to add, each with the line that it would best follow.
    additions: Vec<(Option<Line>, String, Prediction)>,
}

impl Patch {
    pub fn set(
        &mut self,
        row: Option<&Row>,
        name: String,
        prediction: Option<Prediction>,
        after: Option<Line>,
    ) {
        match (row, prediction) {
            (Some(row), wanted) if Some(&row.prediction) != wanted.as_ref() => {
                drop(self.changes.insert(row.line, wanted))
            }
            (None, Some(prediction)) => self.additions.push((after, name, prediction)),
            _ => {}
        }
    }

    pub fn apply(self, text: &str) -> (String, Edits) {
        let removed = self.changes.values().filter(|prediction| prediction.is_none()).count();
        let edits = Edits { added: self.additions.len(), changed: self.changes.len() - removed, removed };
        let rows = text.lines().filter(|line| !is_comment(line)).filter_map(|line| RowText::of(bare(line)));
        let (separator, has_remarks) =
            (rows.map(|row| row.separator).next().unwrap_or(','), text.lines().any(is_remark));
        let mut additions: BTreeMap<Option<Line>, Vec<String>> = BTreeMap::new();
        for (after, name, prediction) in self.additions {
            additions.entry(after.filter(|_| !has_remarks)).or_default().push(new_row(
                name,
                separator,
                &prediction,
            ));
        }

        let lines: Vec<(Line, &str)> = (1..).map(Line).zip(text.lines()).collect();
        let is_row = |line: &str| !is_comment(line) && !bare(line).is_empty();
        let mut updated: Vec<String> = Vec::new();
        for group in lines.chunk_by(|a, b| {
            (is_remark(a.1) && is_remark(b.1)) || ((is_remark(a.1) || is_row(a.1)) && is_row(b.1))
        }) {
            let is_removed = |number| matches!(self.changes.get(number), Some(None));
            let mut rows = group.iter().filter(|(_, line)| is_row(line)).peekable();
            let is_spent = rows.peek().is_some() && rows.all(|(number, _)| is_removed(number));
            for (number, line) in group {
                match (self.changes.get(number), RowText::of(bare(line))) {
                    _ if is_spent || is_removed(number) => {}
                    (Some(Some(prediction)), Some(row)) => updated.push(row.saying(prediction)),
                    _ if line.is_empty() && removed > 0 && updated.last().is_none_or(String::is_empty) => {}
                    _ => updated.push((*line).to_owned()),
                }
                updated.extend(additions.remove(&Some(*number)).into_iter().flatten());
            }
        }
        if let Some(rows) = additions.remove(&None) {
            let is_under_remark =
                updated.iter().rev().take_while(|line| !bare(line).is_empty()).any(|line| is_remark(line));
            updated.extend(is_under_remark.then(String::new).into_iter().chain(rows));
        }
        if !text.lines().any(is_skips_mark) {
            updated.splice(0..0, [LISTS_SKIPS.to_owned(), String::new()]);
        }
        (updated.into_iter().map(|line| line + "\n").collect(), edits)
    }
}
