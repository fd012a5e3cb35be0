//! An outcome, plus what the baseline expects, gives a verdict. Any change is unexpected, a fix too.

use crate::outcome::{Attempt, Finding, Options, Outcome, Row, RowStatus};
use crate::plan::{Line, SkipReason};

/// The row that applies to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpectedStatus {
    pub line: Line,
    pub status: RowStatus,
}

impl From<&Row> for ExpectedStatus {
    fn from(row: &Row) -> Self {
        Self { line: row.line, status: row.status }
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
    /// It went wrong, and no row says so.
    New,
    /// It went wrong in another way than the baseline says.
    Changed(ExpectedStatus),
    /// The baseline says that it goes wrong, and it passed or was skipped.
    Fixed(ExpectedStatus),
}

impl Verdict {
    /// Whether it makes the run fail.
    pub fn is_unexpected(self) -> bool {
        matches!(self, Self::New | Self::Changed(_) | Self::Fixed(_))
    }

    /// This leaves the flakes list out.
    pub(super) fn of(attempt: &Attempt, expectation: Option<ExpectedStatus>, options: &Options) -> Self {
        let objected = options.objects_to(attempt.outcome);
        if attempt.findings.contains(&Finding::Flaky) {
            return if objected { Self::New } else { Self::Flake };
        }
        let matters = |row: &ExpectedStatus| match row.status {
            RowStatus::Pass => false,
            RowStatus::Warn => options.deny_warnings || attempt.outcome == Outcome::Warn,
            _ => true,
        };
        match expectation.filter(matters).filter(|_| reached_a_verdict(attempt)) {
            Some(row) if predicts(row.status, attempt.outcome) => Self::Known(row),
            Some(row) if objected => Self::Changed(row),
            Some(row) => Self::Fixed(row),
            None if objected => Self::New,
            None => Self::Fine,
        }
    }
}

/// Whether the outcome is the driver's answer to the case. No list can excuse one that is not.
pub(super) fn reached_a_verdict(attempt: &Attempt) -> bool {
    !matches!(
        attempt.decisive(),
        Some(
            Finding::Invalid { .. }
                | Finding::NoWorker { .. }
                | Finding::Skipped { reason: SkipReason::Listed }
        )
    )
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
