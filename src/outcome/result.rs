//! One case's result: its last attempt, and any before it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    BuildOutput, Claim, Excerpt, Finding, Outcome, Output, ProgramReport, Sightings, Subtest, TargetId,
};
use crate::compare::Accuracy;
use crate::plan::{CaseName, ExpectationId, FileId, Line, SkipReason};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub target: TargetId,
    pub file: FileId,
    pub case: CaseName,
    pub line: Line,
    /// For a case that went wrong, the bytes of its source and data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    /// The test's links to bug reports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bugs: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<Claim>,
    /// The image formats that the driver listed for this case, and for no earlier one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listed_formats: Vec<String>,
    /// The attempt that counts.
    #[serde(flatten)]
    pub attempt: Attempt,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub outcome: Outcome,
    /// A program's build time goes to the first case that needed it.
    pub build_us: u64,
    pub run_us: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// How many inputs a generated case judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inputs: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Accuracy>,
    #[serde(flatten)]
    pub output: Output,
    /// For a case that went wrong, what came of building its programs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub builds: Vec<Arc<BuildOutput>>,
    /// For a test of the host API that went wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<Box<CallTrail>>,
    /// For a random kernel that went wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduced: Option<Box<ReducedTest>>,
    /// For a test of another suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<Box<ProgramReport>>,
    /// The lines that explain what went wrong. Only the attempt that counts has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source: Vec<Excerpt>,
    /// The bytes of checked objects, where they were asked for. A record does not keep them.
    #[serde(skip)]
    pub read_back: BTreeMap<ExpectationId, Arc<[u8]>>,
    #[serde(skip)]
    pub seen: Sightings,
}

/// The smallest kernel that was found to go wrong in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReducedTest {
    /// A whole `.cl` file.
    pub text: String,
    pub code_lines: usize,
    /// Its kinds of operation, statement and type.
    pub ingredients: BTreeSet<String>,
    /// Whether it passes under `-cl-opt-disable`.
    pub is_cured_unoptimised: bool,
}

/// The calls that led to a failure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallTrail {
    /// A title in the OpenCL API specification.
    pub section: String,
    /// The last of them, as C.
    pub calls: Vec<String>,
    /// The entry point that a lost worker was in.
    pub unfinished: Option<String>,
    /// A random sequence, shrunk.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
}

impl From<Finding> for Attempt {
    fn from(finding: Finding) -> Self {
        let mut attempt = Self::default();
        attempt.add(finding);
        attempt
    }
}

impl Attempt {
    pub fn add(&mut self, finding: Finding) {
        self.add_as(finding.outcome(), finding);
    }

    pub fn add_as(&mut self, outcome: Outcome, finding: Finding) {
        self.outcome = self.outcome.max(outcome);
        self.findings.push(finding);
    }

    /// The first of the findings that decided the outcome.
    pub fn decisive(&self) -> Option<&Finding> {
        // A finding may have been let off with a warning, or come from a later release.
        let may_have = |it: &&Finding| it.outcome() > self.outcome || matches!(it, Finding::Unknown(_));
        let mut findings = self.findings.iter();
        findings.clone().find(|finding| finding.outcome() == self.outcome).or_else(|| findings.find(may_have))
    }

    /// Whether the driver failed in a way that ends trust in its worker.
    pub fn is_breakdown(&self) -> bool {
        self.findings.iter().any(|finding| match finding {
            Finding::Lost { .. } | Finding::NoWorker { .. } => true,
            Finding::Api(failure) => failure.error.may_spoil_context(),
            Finding::NotRefused { error: Some(error), .. } => error.may_spoil_context(),
            _ => false,
        })
    }

    pub fn subtests(&self) -> &[Subtest] {
        self.program.as_ref().map_or(&[], |program| &program.subtests)
    }

    pub fn skip_reason(&self) -> Option<&SkipReason> {
        match self.decisive()? {
            Finding::Skipped { reason } => Some(reason),
            _ => None,
        }
    }

    /// Whether it failed only because the comparison is stricter than Piglit's.
    pub fn piglit_would_pass(&self) -> bool {
        self.outcome == Outcome::Fail
            && self.findings.iter().all(|finding| !finding.outcome().is_bad() || finding.piglit_would_pass())
    }
}

impl CaseResult {
    /// A case with one attempt.
    pub fn new(target: TargetId, file: &FileId, case: &CaseName, line: Line, attempt: Attempt) -> Self {
        Self {
            target,
            file: file.clone(),
            case: case.clone(),
            line,
            size: None,
            bugs: Vec::new(),
            covers: Vec::new(),
            listed_formats: Vec::new(),
            attempt,
            other_attempts: Vec::new(),
        }
    }

    pub fn id(&self) -> String {
        self.file.case(&self.case)
    }

    pub fn outcome(&self) -> Outcome {
        self.attempt.outcome
    }

    pub fn is_flaky(&self) -> bool {
        self.attempt.findings.contains(&Finding::Flaky)
    }

    /// The one that counts is first.
    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> + Clone {
        [&self.attempt].into_iter().chain(&self.other_attempts)
    }

    /// Build and run time, over all attempts.
    pub fn total_us(&self) -> u64 {
        self.attempts().map(|it| it.build_us.saturating_add(it.run_us)).fold(0, u64::saturating_add)
    }
}
