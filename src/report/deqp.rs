//! deqp-runner's `results.csv` and `failures.csv`: a row for each file and each case, sorted by
//! name. There is no quoting, so a comma in a name becomes `-`.

use std::fmt;
use std::io::{self, Write};

use super::piglit::{Namer, has_subtests};
use super::summary::{Counts, seconds, total_us};
use crate::baseline::{Assessment, ExpectedStatus, Judged, Spelling, Verdict};
use crate::outcome::{Outcome, RowStatus, TargetId};

#[derive(Clone, Copy)]
enum DeqpStatus {
    Acceptable(Outcome),
    ExpectedFail,
    Flake,
    KnownFlake,
    Unacceptable(Outcome),
    Missing,
    Improvement(Outcome),
}

impl DeqpStatus {
    fn is_failure(self) -> bool {
        matches!(self, Self::Unacceptable(_) | Self::Missing | Self::Improvement(_))
    }

    fn of_case(case: &Judged) -> Self {
        Self::of(case.verdict, case.result.outcome())
    }

    fn of(verdict: Verdict, outcome: Outcome) -> Self {
        match verdict {
            Verdict::Fine => Self::Acceptable(outcome),
            Verdict::Known(_) => Self::ExpectedFail,
            Verdict::Flake => Self::Flake,
            Verdict::Tolerated => Self::KnownFlake,
            Verdict::Changed(ExpectedStatus { status: RowStatus::Crash | RowStatus::Timeout, .. })
                if outcome == Outcome::Fail =>
            {
                Self::Improvement(outcome)
            }
            Verdict::New | Verdict::Changed(_) => Self::Unacceptable(outcome),
            Verdict::Fixed(_) => Self::Improvement(outcome),
        }
    }

    /// The status of the case that matters most. `row` is the file's own row, if its cases have
    /// rows of their own to carry a surprise.
    fn of_file(judged: &[Judged], row: Option<ExpectedStatus>) -> Self {
        let overall = Counts::of(judged.iter().map(|case| case.result)).overall();
        let rank = |status: &Self| match *status {
            Self::Unacceptable(outcome) => (5, outcome),
            Self::ExpectedFail => (4, overall),
            Self::Improvement(_) => (3, overall),
            Self::KnownFlake => (2, overall),
            Self::Flake => (1, overall),
            Self::Acceptable(_) | Self::Missing => (0, overall),
        };
        match judged.iter().map(Self::of_case).max_by_key(rank) {
            Some(Self::Unacceptable(_)) if row.is_some_and(|row| row.predicts(overall)) => Self::ExpectedFail,
            Some(Self::Acceptable(_)) => Self::Acceptable(overall),
            Some(Self::Improvement(_)) => Self::Improvement(overall),
            status => status.unwrap_or(Self::Missing),
        }
    }
}

impl fmt::Display for DeqpStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |outcome| match outcome {
            Outcome::Pass => "Pass",
            Outcome::Warn => "Warn",
            Outcome::Skip => "Skip",
            Outcome::Fail | Outcome::Invalid => "Fail",
            Outcome::Crash => "Crash",
            Outcome::Timeout => "Timeout",
        };
        match *self {
            Self::Acceptable(outcome) | Self::Unacceptable(outcome) => f.write_str(word(outcome)),
            Self::Improvement(outcome) => write!(f, "UnexpectedImprovement({})", word(outcome)),
            Self::ExpectedFail => f.write_str("ExpectedFail"),
            Self::Flake => f.write_str("Flake"),
            Self::KnownFlake => f.write_str("KnownFlake"),
            Self::Missing => f.write_str("Missing"),
        }
    }
}

struct CsvRow {
    name: String,
    status: DeqpStatus,
    microseconds: u64,
}

fn rows(assessment: &Assessment, target: TargetId) -> Vec<CsvRow> {
    let (mut rows, mut names) = (Vec::new(), Namer::default());
    let mut add = |name: String, status, microseconds| {
        rows.push(CsvRow { name: names.distinct(name.replace(',', "-")), status, microseconds });
    };
    for (file, judged) in assessment.files(target) {
        let (spelling, has_subtests) = (Spelling::usual_for(file), has_subtests(file, judged));
        let row = assessment.binding(target).file_row(&file.id).filter(|_| has_subtests);
        let status = if judged.len() < file.cases.len() {
            DeqpStatus::Missing
        } else {
            DeqpStatus::of_file(judged, row)
        };
        add(spelling.file(file), status, total_us(judged.iter().map(|case| case.result)));
        let mut finished = judged.iter().peekable();
        for name in file.cases.iter().filter(|_| has_subtests) {
            let case = finished.next_if(|case| case.result.case == *name);
            let time = case.map_or(0, |case| case.result.total_us());
            add(spelling.case(file, name), case.map_or(DeqpStatus::Missing, DeqpStatus::of_case), time);
        }
        for it in judged.iter().flat_map(|case| assessment.binding(target).judge_subtests(file, case.result))
        {
            add(spelling.case(file, &it.subtest.name), DeqpStatus::of(it.verdict, it.subtest.outcome), 0);
        }
    }
    for incident in assessment.unexpected_incidents().filter(|incident| incident.target == target) {
        add("clcheck::lost worker".to_owned(), DeqpStatus::Unacceptable(incident.loss.outcome()), 0);
    }
    if assessment.record.incompleteness().is_some() || !assessment.record.anything_ran_on(target) {
        add("clcheck::complete run".to_owned(), DeqpStatus::Missing, 0);
    }
    rows.sort_by(|a, b| a.name.cmp(&b.name));
    rows
}

pub fn write_results(assessment: &Assessment, target: TargetId, sink: &mut dyn Write) -> io::Result<()> {
    let mut rows = rows(assessment, target).into_iter();
    rows.try_for_each(|row| writeln!(sink, "{},{},{}", row.name, row.status, seconds(row.microseconds)))
}

pub fn write_failures(assessment: &Assessment, target: TargetId, sink: &mut dyn Write) -> io::Result<()> {
    let mut rows = rows(assessment, target).into_iter().filter(|row| row.status.is_failure());
    rows.try_for_each(|row| writeln!(sink, "{},{}", row.name, row.status))
}
