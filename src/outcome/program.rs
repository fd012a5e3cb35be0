//! What another suite's program made of its test.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::plan::CaseName;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramReport {
    /// For a shell, to run the test without clcheck.
    pub command: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subtests: Vec<Subtest>,
}

/// A part of one of Piglit's programs. It cannot be listed beforehand, or run by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtest {
    pub name: CaseName,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgramFault {
    ReportedFailure,
    ReportedWarning,
    /// With its exit status.
    NoVerdict(i32),
    /// It reported no failure, and then exited with this status.
    BadExit(i32),
}

impl fmt::Display for ProgramFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ReportedFailure => f.write_str("the program reports a failure"),
            Self::ReportedWarning => f.write_str("the program reports a warning"),
            Self::NoVerdict(status) => {
                write!(f, "the program exited with status {status}, and gave no verdict")
            }
            Self::BadExit(status) => write!(f, "the program exited with status {status} after its verdict"),
        }
    }
}
