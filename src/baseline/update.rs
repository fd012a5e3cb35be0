//! Rewrites a baseline's text so that it expects what a run found. Comments, the order of rows
//! and the rows of cases that did not run all stay as they are.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::binding::{FileRows, is_of_build, ran_whole};
use super::names::{find_case, is_foreign};
use super::rows::split_row;
use super::verdict::{predicts, reached_a_verdict, status_for};
use super::{BoundBaseline, Judged, ListError, Spelling, Verdict, parse_baseline};
use crate::format::text::span_of;
use crate::outcome::{Baseline, FileEntry, Lists, Record, Row, RowStatus, TargetId};
use crate::plan::{CaseName, Line};

/// How many rows an update touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
}

/// The new text for the baseline at `path`. It goes by `text` and not by the rows in the record,
/// because another shard may have written the file since the run began.
pub fn update(
    path: &Path,
    text: &str,
    record: &Record,
    target: TargetId,
) -> Result<(String, Edits), ListError> {
    let rows = parse_baseline(path, text)?;
    let ours = || rows.iter().filter(|row| !is_foreign(&row.name)).map(|row| Spelling::of_row(&row.name));
    let prefers_ids = ours().next().is_some() && ours().all(|spelling| spelling == Spelling::Id);
    let baseline = Baseline { path: String::new(), rows, gone: Default::default() };
    let lists = Lists { baseline: Some(baseline), ..record.header.target(target).lists.clone() };
    let binding = BoundBaseline::new(&record.header, target, &lists);

    let (mut patch, no_rows) = (Patch::default(), FileRows::default());
    for file in record.header.files_of(target) {
        let judged = binding.judge_file(record, file);
        if judged.iter().any(|case| case.verdict.is_unexpected() && is_steady(case)) {
            let rows = binding.rows_of(&file.id).unwrap_or(&no_rows);
            let last = rows.own.iter().chain(rows.cases.values()).max_by_key(|row| row.line);
            let usual = if prefers_ids { Spelling::Id } else { Spelling::usual_for(file) };
            let spelling = last.map_or(usual, |row| Spelling::of_row(&row.name));
            let mut update =
                FileUpdate { patch: &mut patch, file, rows, spelling, after: last.map(|row| row.line) };
            update.revise(&judged, ran_whole(record, target, file));
        }
    }
    // Such a row would come into force once the one before it is gone.
    for (row, why) in &binding.stale {
        if let super::Staleness::Repeats(first) = why
            && let Some(&change) = patch.changes.get(first)
        {
            patch.changes.insert(row.line, change);
        }
    }
    Ok(patch.apply(text))
}

/// Whether the outcome is one to build an expectation on.
fn is_steady(case: &Judged) -> bool {
    reached_a_verdict(&case.result.attempt) && !case.result.is_flaky() && case.verdict != Verdict::Tolerated
}

struct FileUpdate<'a> {
    patch: &'a mut Patch,
    file: &'a FileEntry,
    rows: &'a FileRows,
    spelling: Spelling,
    /// New rows go after the file's last one, or else at the end.
    after: Option<Line>,
}

impl FileUpdate<'_> {
    fn revise(&mut self, judged: &[Judged], is_whole: bool) {
        let wanted = |case: &Judged| {
            let outcome = case.result.outcome();
            match (case.verdict, self.rows.cases.get(&case.result.case)) {
                (Verdict::Fine | Verdict::Known(_), Some(row)) => Some(row.status),
                (Verdict::Fine | Verdict::Fixed(_), _) => None,
                _ => status_for(outcome),
            }
        };
        let wanted: Vec<_> =
            judged.iter().filter(|case| is_steady(case)).map(|it| (it, wanted(it))).collect();

        // The file's row alone says that its program does not build, as it does under Piglit.
        let outcome = wanted.first().map(|(case, _)| case.result.outcome());
        let none_built = wanted
            .iter()
            .all(|(case, _)| Some(case.result.outcome()) == outcome && is_of_build(&case.result.attempt));
        if none_built && self.rows.cases.is_empty() && (is_whole || self.rows.own.is_none()) {
            return self.set_own(outcome.and_then(status_for));
        }

        let mut statuses: HashMap<&CaseName, Option<RowStatus>> =
            self.rows.cases.iter().map(|(case, row)| (case, Some(row.status))).collect();
        statuses.extend(wanted.iter().map(|(case, status)| (&case.result.case, *status)));
        let gravest = statuses.values().flatten().copied().filter(|&status| status != RowStatus::Pass).max();
        // A row that stands alone may be about the cases that did not run.
        let stays = self.rows.lone().is_some() && !is_whole;
        if !stays && (self.rows.own.is_some() || self.spelling == Spelling::Piglit) {
            self.set_own(gravest);
        }
        for (case, status) in wanted {
            let name = &case.result.case;
            let row = self.rows.cases.get(name);
            if !row.is_some_and(|row| predicts(row.status, case.result.outcome())) {
                self.set(row, self.case_name(name), status);
            }
        }
    }

    /// Commas give way to `-`, as deqp-runner needs, unless the row would then mean another case.
    fn case_name(&self, case: &CaseName) -> String {
        let is_clear = find_case(self.file, &case.as_str().replace(',', "-")) == Some(case);
        let name = self.spelling.case(self.file, case);
        if is_clear && !self.file.id.as_str().contains(',') { name.replace(',', "-") } else { name }
    }

    fn set_own(&mut self, status: Option<RowStatus>) {
        self.set(self.rows.own.as_ref(), self.spelling.file(self.file), status);
    }

    fn set(&mut self, row: Option<&Row>, name: String, status: Option<RowStatus>) {
        match (row, status) {
            (Some(row), _) if Some(row.status) != status => {
                self.patch.changes.insert(row.line, status);
            }
            (None, Some(status)) => {
                self.patch.additions.entry(self.after).or_default().push(format!("{name},{status}\n"));
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Patch {
    /// A row's new status, or `None` to remove it.
    changes: BTreeMap<Line, Option<RowStatus>>,
    /// Rows to add after a line, or at the end.
    additions: BTreeMap<Option<Line>, Vec<String>>,
}

impl Patch {
    fn apply(mut self, text: &str) -> (String, Edits) {
        let removed = self.changes.values().filter(|status| status.is_none()).count();
        let added = self.additions.values().map(Vec::len).sum();
        let mut updated = String::new();
        for (number, line) in (1..).map(Line).zip(text.lines()) {
            let mut line = line.to_owned() + "\n";
            let word = split_row(&line).map(|row| span_of(&line, row.2));
            match (self.changes.get(&number), word) {
                (Some(None), _) => line.clear(),
                (Some(Some(status)), Some(word)) => line.replace_range(word, &status.to_string()),
                _ => {}
            }
            updated += &line;
            updated.extend(self.additions.remove(&Some(number)).into_iter().flatten());
        }
        if let Some(rows) = self.additions.remove(&None) {
            // The blank line keeps the last comment from seeming to explain the new rows.
            if !updated.is_empty() && !updated.ends_with("\n\n") && text.lines().any(|it| it.starts_with('#'))
            {
                updated.push('\n');
            }
            updated.extend(rows);
        }
        (updated, Edits { added, changed: self.changes.len() - removed, removed })
    }
}
