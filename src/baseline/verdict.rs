//! An outcome, plus what the baseline expects, gives a verdict. Any change is unexpected, a fix too.

use crate::outcome::{
    Attempt, FailureSignature, Finding, Options, Outcome, Precision, ProgramFault, Row, RowAlternative,
    RowStatus,
};
use crate::plan::{Line, SkipReason};

/// The row that applies to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpectedStatus {
    pub line: Line,
    pub status: RowStatus,
}

impl From<&Row> for ExpectedStatus {
    fn from(row: &Row) -> Self {
        Self { line: row.line, status: row.prediction.status }
    }
}

impl ExpectedStatus {
    pub fn predicts(self, outcome: Outcome) -> bool {
        predicts(self.status, outcome)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing went wrong, and nothing was expected to.
    Fine,
    /// It went wrong in the way that the baseline says.
    Known(ExpectedStatus),
    /// It went wrong, and then passed.
    Flake,
    /// It would be unexpected, but it is on the flakes list.
    Tolerated,
    /// It went wrong or was newly skipped, and no row says so.
    New,
    /// It went wrong in another way than the baseline says.
    Changed(ExpectedStatus),
    /// The baseline says that it goes wrong and it passed or was skipped, or that it is skipped and it passed.
    Fixed(ExpectedStatus),
}

impl Verdict {
    /// Whether it makes the run fail.
    pub fn is_unexpected(self) -> bool {
        matches!(self, Self::New | Self::Changed(_) | Self::Fixed(_))
    }

    /// This leaves the flakes list out. `lists_skips` says that the baseline has a row for every skip.
    pub(super) fn of(attempt: &Attempt, row: Option<&Row>, options: &Options, lists_skips: bool) -> Self {
        let (outcome, objected) = (attempt.outcome, options.objects_to(attempt.outcome));
        if attempt.findings.contains(&Finding::Flaky) {
            return if objected { Self::New } else { Self::Flake };
        }
        if !reached_a_verdict(attempt, options) {
            return if objected { Self::New } else { Self::Fine };
        }
        let is_skip = outcome == Outcome::Skip;
        if is_skip
            && row.is_some_and(|row| row.prediction.status == RowStatus::Skip || row.prediction.is_skipped)
        {
            return Self::Fine;
        }
        let matters = |row: &&Row| match row.prediction.status {
            RowStatus::Pass => false,
            RowStatus::Skip => lists_skips,
            RowStatus::Warn => options.deny_warnings || outcome == Outcome::Warn,
            _ => true,
        };
        // `--rules cts` makes a warning of what the row calls a failure.
        let is_let_off =
            outcome == Outcome::Warn && matches!(attempt.decisive(), Some(Finding::WrongResults(_)));
        let is_same_failure = |row: &Row| {
            let status = row.prediction.status;
            // deqp-runner calls that a crash, and Piglit a failure.
            let has_no_verdict = matches!(
                attempt.decisive(),
                Some(Finding::Program { fault: ProgramFault::NoVerdict(_), .. })
            );
            (predicts(status, outcome)
                || (has_no_verdict && status == RowStatus::Crash)
                || (is_let_off && predicts(status, Outcome::Fail)))
                && signature_allows(row, attempt)
        };
        match row.filter(matters) {
            Some(row) if is_same_failure(row) => Self::Known(row.into()),
            Some(row) if objected => Self::Changed(row.into()),
            Some(row) if is_let_off || predicts(row.prediction.status, outcome) => Self::Fine,
            Some(row) if !is_skip && row.alternatives.contains(&RowAlternative::Pass) => Self::Fine,
            Some(row) => Self::Fixed(row.into()),
            None if objected || (is_skip && lists_skips) => Self::New,
            None => Self::Fine,
        }
    }
}

/// A row with no signature allows any failure.
pub(super) fn signature_allows(row: &Row, attempt: &Attempt) -> bool {
    let is_same = |known: &FailureSignature| {
        FailureSignature::of(attempt).is_some_and(|it| it.agrees_with(known, Precision::Values))
    };
    let is_alternative = |it: &RowAlternative| matches!(it, RowAlternative::Failure(other) if is_same(other));
    row.prediction.signature.as_ref().is_none_or(is_same) || row.alternatives.iter().any(is_alternative)
}

/// Whether the outcome is the driver's answer to the case. No list can excuse one that is not.
pub(super) fn reached_a_verdict(attempt: &Attempt, options: &Options) -> bool {
    match attempt.decisive() {
        Some(
            Finding::Invalid { .. }
            | Finding::NotJudged { .. }
            | Finding::Skipped { reason: SkipReason::Listed | SkipReason::NotInCts | SkipReason::NoModule },
        ) => false,
        Some(Finding::Skipped { reason: SkipReason::Language(needed) }) => {
            options.clc_version.is_none_or(|cap| *needed <= cap)
        }
        finding => !finding.is_some_and(Finding::is_about_start),
    }
}

pub(super) fn status_for(outcome: Outcome) -> Option<RowStatus> {
    match outcome {
        Outcome::Warn => Some(RowStatus::Warn),
        Outcome::Fail => Some(RowStatus::Fail),
        Outcome::Crash => Some(RowStatus::Crash),
        Outcome::Timeout => Some(RowStatus::Timeout),
        Outcome::Pass | Outcome::Skip | Outcome::Invalid => None,
    }
}

pub(super) fn predicts(status: RowStatus, outcome: Outcome) -> bool {
    status_for(outcome) == Some(status)
        || (status == RowStatus::ExpectedFail && matches!(outcome, Outcome::Fail | Outcome::Crash))
}
