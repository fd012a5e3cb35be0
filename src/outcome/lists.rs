//! The baseline, skips and flakes that were in force for a target, as the record keeps them.
//! This is data only: `baseline/` reads the files and says what they mean.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::FailureSignature;
use crate::plan::Line;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lists {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skips: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flakes: Vec<String>,
    /// Those of their lines that name a file or a case which exists, and so mean no other.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub confined: BTreeSet<String>,
    /// Those that come with clcheck, and so mean none of the user's own tests.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub shipped: BTreeSet<String>,
    /// Those that match nothing, each after its path and line number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub idle: Vec<String>,
}

impl Lists {
    /// The first list that says something else in `other`. Paths and comments do not count.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        fn rows(lists: &Lists) -> BTreeSet<(&str, &Prediction, &[RowAlternative])> {
            lists
                .baseline
                .iter()
                .flat_map(|it| &it.rows)
                .map(|row| (row.name.as_str(), &row.prediction, &row.alternatives[..]))
                .collect()
        }
        let lists_skips = |lists: &Lists| lists.baseline.as_ref().is_some_and(|it| it.lists_skips);
        let differences = [
            ("baseline", rows(self) != rows(other) || lists_skips(self) != lists_skips(other)),
            ("skips list", self.skips != other.skips),
            ("flakes list", self.flakes != other.flakes),
        ];
        differences.into_iter().find(|list| list.1).map(|list| list.0)
    }

    /// For runs that add up: a baseline's name is gone only if the suite of neither has it.
    pub(super) fn keep_gone_from_both(&mut self, other: &Self) {
        self.confined.extend(other.confined.iter().cloned());
        self.idle.retain(|line| other.idle.contains(line));
        if let Some((ours, theirs)) = self.baseline.as_mut().zip(other.baseline.as_ref()) {
            ours.gone.retain(|name| theirs.gone.contains(name));
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline {
    pub path: String,
    pub rows: Vec<Row>,
    /// The names whose file is nowhere in the suite, whether selected or not.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub gone: BTreeSet<String>,
    /// It has a row for every skip, so any other is unexpected.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lists_skips: bool,
    /// It comes with clcheck, and so knows nothing of the user's own tests.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shipped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub line: Line,
    pub name: String,
    /// The comment above it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    #[serde(flatten)]
    pub prediction: Prediction,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<RowAlternative>,
}

/// What a case may do in place of its row's failure, on another machine that shares the baseline.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RowAlternative {
    Pass,
    #[serde(untagged)]
    Failure(FailureSignature),
}

/// What a row says of its case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Prediction {
    pub status: RowStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<FailureSignature>,
    /// The device skips the case for now. The row is kept for when it runs again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_skipped: bool,
}

impl From<RowStatus> for Prediction {
    fn from(status: RowStatus) -> Self {
        Self { status, signature: None, is_skipped: false }
    }
}

/// deqp-runner's statuses, as far as they differ in a baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RowStatus {
    /// And every other status that expects nothing, such as `Flake`.
    Pass,
    Skip,
    Warn,
    /// Either `Fail` or `Crash`.
    ExpectedFail,
    Missing,
    Fail,
    Crash,
    Timeout,
}

impl RowStatus {
    pub fn expects_trouble(self) -> bool {
        self > Self::Skip
    }
}

impl fmt::Display for RowStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
