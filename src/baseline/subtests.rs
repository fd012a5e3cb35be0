//! The subtests of Piglit's C programs, which are known only once they have run. As under deqp-runner,
//! one that fails needs a row of its own beside its program's.

use super::names::CaseFinder;
use super::verdict::predicts;
use super::{BoundBaseline, ListedCases, Verdict};
use crate::outcome::{CaseResult, FileEntry, Finding, Outcome, ProgramFault, Row, Subtest};

pub struct JudgedSubtest<'a> {
    pub subtest: &'a Subtest,
    pub verdict: Verdict,
    pub(super) row: Option<&'a Row>,
}

impl BoundBaseline {
    pub fn judge_subtests<'a>(&'a self, file: &FileEntry, result: &'a CaseResult) -> Vec<JudgedSubtest<'a>> {
        let subtests = result.attempt.subtests();
        if subtests.is_empty() {
            return Vec::new();
        }
        // Rows and lists spell a subtest as they would a case of the file.
        let as_cases =
            FileEntry { cases: subtests.iter().map(|it| it.name.clone()).collect(), ..file.clone() };
        let (finder, lists) = (CaseFinder::of(&as_cases), &self.lists);
        let flakes = ListedCases::of(&lists.flakes, lists, std::slice::from_ref(&as_cases));
        let rows = self.rows_of(&file.id).into_iter().flat_map(|rows| &rows.subtests);
        let rows = Vec::from_iter(rows.filter_map(|(name, row)| Some((finder.find(name)?, row))));
        let judge = |subtest: &'a Subtest| {
            let row = rows.iter().find(|it| *it.0 == subtest.name).map(|it| it.1);
            let verdict = match row.filter(|row| row.prediction.status.expects_trouble()) {
                Some(row) if predicts(row.prediction.status, subtest.outcome) => Verdict::Known(row.into()),
                Some(row) if subtest.outcome.is_bad() => Verdict::Changed(row.into()),
                Some(row) => Verdict::Fixed(row.into()),
                None if self.options.objects_to(subtest.outcome) => Verdict::New,
                None => Verdict::Fine,
            };
            let is_tolerated = verdict.is_unexpected() && flakes.has(&file.id, Some(&subtest.name));
            JudgedSubtest { subtest, verdict: if is_tolerated { Verdict::Tolerated } else { verdict }, row }
        };
        subtests.iter().map(judge).collect()
    }

    /// A program's verdict, from the one that it has by its own row.
    pub(super) fn with_subtests(&self, own: Verdict, file: &FileEntry, result: &CaseResult) -> Verdict {
        let subtests = self.judge_subtests(file, result);
        let (bad, good): (Vec<_>, Vec<_>) = subtests.iter().partition(|it| it.subtest.outcome.is_bad());
        let is_tolerated = |it: &&JudgedSubtest| it.verdict == Verdict::Tolerated;
        let is_down_to_flakes = match own {
            Verdict::New => has_reported(result) && !bad.is_empty() && bad.iter().all(is_tolerated),
            Verdict::Fixed(_) => result.outcome() == Outcome::Pass && good.iter().any(is_tolerated),
            // Only its signature differs.
            Verdict::Changed(row) => {
                row.predicts(result.outcome())
                    && has_reported(result)
                    && bad.iter().chain(&good).any(is_tolerated)
            }
            _ => false,
        };
        match (own, subtests.iter().map(|it| it.verdict).find(|it| it.is_unexpected())) {
            (Verdict::Known(row), Some(_)) => Verdict::Changed(row),
            (Verdict::Fine, Some(surprise)) if result.outcome() != Outcome::Skip => surprise,
            (_, None) if is_down_to_flakes => Verdict::Tolerated,
            _ => own,
        }
    }
}

/// Whether the program came to its end, and so has reported all of its subtests.
pub(super) fn has_reported(result: &CaseResult) -> bool {
    matches!(
        result.attempt.decisive(),
        None | Some(Finding::Program { fault: ProgramFault::ReportedFailure, .. })
    )
}
