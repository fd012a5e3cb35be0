//! Works out how a baseline must change to expect what a run found. The rows of cases that did not
//! run stay.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::binding::{FileRows, is_of_build};
use super::names::CaseFinder;
use super::patch::{Edits, Patch};
use super::subtests::{JudgedSubtest, has_reported};
use super::verdict::{reached_a_verdict, status_for};
use super::{BoundBaseline, Judged, ListError, Spelling, Staleness, Verdict, parse_baseline};
use crate::outcome::{
    Baseline, FailureSignature, FileEntry, Lists, Outcome, Prediction, Record, Row, RowStatus, TargetId,
};
use crate::plan::{CaseName, ExternalSuite, Line};

/// The new text for the baseline at `path`. It goes by `text` and not by the rows in the record,
/// because another shard may have written the file since the run began.
pub fn update(
    path: &Path,
    text: &str,
    record: &Record,
    target: TargetId,
) -> Result<(String, Edits), ListError> {
    let baseline = Baseline { lists_skips: true, ..parse_baseline(path, text)? };
    let ours = || {
        baseline
            .rows
            .iter()
            .filter(|row| ExternalSuite::of_name(&row.name).is_none())
            .map(|row| Spelling::of_row(&row.name))
    };
    let prefers_ids = ours().next().is_some() && ours().all(|spelling| spelling == Spelling::Id);
    let lists = Lists { baseline: Some(baseline), ..record.header.target(target).lists.clone() };
    let bound = BoundBaseline::new(&record.header, target, &lists);

    let (mut patch, no_rows) = (Patch::default(), FileRows::default());
    for file in record.header.files_of(target) {
        let mut steady = bound.judge_file(record, file);
        steady.retain(|it| {
            reached_a_verdict(&it.result.attempt, &bound.options)
                && !it.result.is_flaky()
                && it.verdict != Verdict::Tolerated
        });
        let rows = bound.rows_of(&file.id).unwrap_or(&no_rows);
        let subtest_rows = rows.subtests.iter().map(|it| &it.1);
        let last = rows.own.iter().chain(rows.cases.values()).chain(subtest_rows).max_by_key(|row| row.line);
        let usual = if prefers_ids { Spelling::Id } else { Spelling::usual_for(file) };
        let spelling = last.map_or(usual, |row| Spelling::of_row(&row.name));
        let (finder, after) = (CaseFinder::of(file), last.map(|row| row.line));
        let mut update = FileUpdate { patch: &mut patch, file, finder, rows, spelling, after };
        let (skipped, ran): (Vec<_>, Vec<_>) =
            steady.into_iter().partition(|it| it.result.outcome() == Outcome::Skip);
        if ran.iter().any(|case| case.verdict.is_unexpected()) {
            update.revise(&ran, bound.ran_whole(record, file));
        } else {
            update.sign(&ran, record.incidents.iter().any(|it| bound.has_row_for(it, file)));
        }
        update.note_skips(&skipped);
        ran.iter().for_each(|case| {
            update.set_subtests(bound.judge_subtests(file, case.result), has_reported(case.result))
        });
    }
    // Such a row would come into force once the one before it is gone.
    for (row, why) in &bound.stale {
        if let Staleness::Repeats(first) = why
            && let Some(change) = patch.changes.get(first)
        {
            patch.changes.insert(row.line, change.clone());
        }
    }
    Ok(patch.apply(text))
}

/// As much of a signature as all of these cases have.
fn shared_signature<'c>(cases: impl IntoIterator<Item = &'c Judged<'c>>) -> Option<FailureSignature> {
    let signatures = cases.into_iter().map(|case| FailureSignature::steady(case.result));
    signatures.reduce(|a, b| a?.shared_with(&b?))?
}

/// A row that is right stays as it is, but that it gains a signature if it has none.
fn confirmed(row: &Row, signature: Option<FailureSignature>) -> Prediction {
    Prediction { signature: row.prediction.signature.clone().or(signature), ..row.prediction.status.into() }
}

struct FileUpdate<'a> {
    patch: &'a mut Patch,
    file: &'a FileEntry,
    finder: CaseFinder<'a>,
    rows: &'a FileRows,
    spelling: Spelling,
    /// The file's last row.
    after: Option<Line>,
}

impl FileUpdate<'_> {
    fn note_skips(&mut self, skipped: &[Judged]) {
        for case in skipped.iter().map(|case| &case.result.case) {
            let known =
                self.rows.cases.get(case).map(|row| &row.prediction).filter(|it| it.status.expects_trouble());
            self.set_case(
                case,
                Some(
                    known.map_or(RowStatus::Skip.into(), |it| Prediction { is_skipped: true, ..it.clone() }),
                ),
            );
        }
    }

    /// For a file in which nothing is unexpected. Its own row stays unsigned while it `covers_more` than
    /// the cases of its status.
    fn sign(&mut self, ran: &[Judged], mut covers_more: bool) {
        let mut under_own_row = Vec::new();
        for case in ran {
            match (case.verdict, self.rows.cases.get(&case.result.case)) {
                (Verdict::Known(_), Some(row)) => {
                    self.set_case(&case.result.case, Some(confirmed(row, shared_signature([case]))))
                }
                (Verdict::Known(own), None) if own.predicts(case.result.outcome()) => {
                    under_own_row.push(case)
                }
                (Verdict::Known(_), None) => covers_more = true,
                _ => {}
            }
        }
        if let Some(own) = self.rows.own.as_ref().filter(|_| !under_own_row.is_empty() && !covers_more) {
            self.set_own(Some(confirmed(own, shared_signature(under_own_row))));
        }
    }

    fn revise(&mut self, ran: &[Judged], is_whole: bool) {
        // The file's row alone says that its program does not build, as it does under Piglit.
        let (outcome, signature) = (ran[0].result.outcome(), shared_signature(ran));
        let none_built = ran.iter().all(|case| {
            let result = case.result;
            result.outcome() == outcome
                && is_of_build(&result.attempt)
                && FailureSignature::steady(result) == signature
                && !self.rows.cases.contains_key(&result.case)
        });
        if none_built && !self.rows.expect_trouble_of_a_case() && (is_whole || self.rows.own.is_none()) {
            return self.set_own(status_for(outcome).map(|status| Prediction { signature, ..status.into() }));
        }

        let wanted = |case: &Judged| match (case.verdict, self.rows.cases.get(&case.result.case)) {
            (Verdict::Fine, Some(row)) => Some(row.prediction.clone()),
            (Verdict::Known(_), Some(row)) => Some(confirmed(row, shared_signature([case]))),
            (Verdict::Fine | Verdict::Fixed(_), _) => None,
            _ => status_for(case.result.outcome())
                .map(|status| Prediction { signature: shared_signature([case]), ..status.into() }),
        };
        let wanted: Vec<_> = ran.iter().map(|case| (&case.result.case, wanted(case))).collect();
        let mut statuses: HashMap<&CaseName, Option<RowStatus>> =
            self.rows.cases.iter().map(|(case, row)| (case, Some(row.prediction.status))).collect();
        statuses
            .extend(wanted.iter().map(|(case, prediction)| (*case, prediction.as_ref().map(|it| it.status))));
        let gravest = statuses.into_values().flatten().filter(|status| status.expects_trouble()).max();
        // A row that stands alone may be about the cases that did not run.
        let stays = self.rows.lone().is_some() && !is_whole;
        let sums_up = self.spelling == Spelling::Piglit && !self.file.is_piglit_program();
        if !stays && (self.rows.own.is_some() || sums_up) {
            self.set_own(gravest.map(Prediction::from));
        }
        wanted.into_iter().for_each(|(case, prediction)| self.set_case(case, prediction));
    }

    /// Commas give way to `-`, as deqp-runner needs, unless the row would then mean another case.
    fn set_case(&mut self, case: &CaseName, prediction: Option<Prediction>) {
        let is_clear = self.finder.find(&case.as_str().replace(',', "-")) == Some(case);
        let name = self.spelling.case(self.file, case);
        let name =
            if is_clear && !self.file.id.as_str().contains(',') { name.replace(',', "-") } else { name };
        self.patch.set(self.rows.cases.get(case), name, prediction, self.after);
    }

    fn set_subtests(&mut self, subtests: Vec<JudgedSubtest>, is_whole: bool) {
        let bound: HashSet<Line> = subtests.iter().filter_map(|it| Some(it.row?.line)).collect();
        for (_, gone) in self.rows.subtests.iter().filter(|it| is_whole && !bound.contains(&it.1.line)) {
            self.patch.set(Some(gone), String::new(), None, None);
        }
        for JudgedSubtest { subtest, row, .. } in subtests.iter().filter(|it| it.verdict.is_unexpected()) {
            let (name, plain) =
                (self.spelling.case(self.file, &subtest.name), |it: &CaseName| it.as_str().replace(',', "-"));
            let is_clear =
                subtests.iter().filter(|it| plain(&it.subtest.name) == plain(&subtest.name)).count() == 1;
            let name = if is_clear { name.replace(',', "-") } else { name };
            self.patch.set(*row, name, status_for(subtest.outcome).map(Prediction::from), self.after);
        }
    }

    fn set_own(&mut self, prediction: Option<Prediction>) {
        self.patch.set(self.rows.own.as_ref(), self.spelling.file(self.file), prediction, self.after);
    }
}
