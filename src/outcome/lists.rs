//! The baseline, skips and flakes that were in force for a target, as the record keeps them.
//! This is data only: `baseline/` reads the files and says what they mean.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::plan::{Line, Pattern};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lists {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skips: Vec<Pattern>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flakes: Vec<Pattern>,
}

impl Lists {
    /// The first list that says something else in `other`. Paths and comments do not count.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        fn rows(lists: &Lists) -> BTreeSet<(&str, RowStatus)> {
            lists.baseline.iter().flat_map(|it| &it.rows).map(|row| (row.name.as_str(), row.status)).collect()
        }
        let differences = [
            ("baseline", rows(self) != rows(other)),
            ("skips list", self.skips != other.skips),
            ("flakes list", self.flakes != other.flakes),
        ];
        differences.into_iter().find(|list| list.1).map(|list| list.0)
    }

    /// For runs that add up: a baseline's name is gone only if the suite of neither has it.
    pub(super) fn keep_gone_from_both(&mut self, other: &Self) {
        if let Some((ours, theirs)) = self.baseline.as_mut().zip(other.baseline.as_ref()) {
            ours.gone.retain(|name| theirs.gone.contains(name));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline {
    pub path: String,
    pub rows: Vec<Row>,
    /// The names whose file is nowhere in the suite, whether selected or not.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub gone: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub line: Line,
    pub name: String,
    pub status: RowStatus,
}

/// deqp-runner's statuses, as far as they differ in a baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RowStatus {
    /// `Pass`, `Skip` and every other status that expects no failure.
    Pass,
    Warn,
    /// Either `Fail` or `Crash`.
    ExpectedFail,
    Missing,
    Fail,
    Crash,
    Timeout,
}

impl fmt::Display for RowStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
