//! The things that can be found out about a case, and the outcome that each one leads to.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ProgramFault;
use crate::compare::{Fault, Mismatch, PrintedMismatch, WrongResults};
use crate::device::{ApiError, Phase};
use crate::plan::{Line, Margin, SkipReason};
use crate::script::WrongAnswer;

/// Ordered so that the gravest of a case's findings decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Pass,
    Warn,
    Skip,
    Fail,
    Crash,
    Timeout,
    Invalid,
}

impl Outcome {
    pub fn is_bad(self) -> bool {
        self >= Self::Fail
    }

    /// The case ran and its values were right.
    pub fn is_good(self) -> bool {
        self <= Self::Warn
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Warn => "warn",
            Self::Skip => "skip",
            Self::Fail => "fail",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Invalid => "invalid",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Finding {
    /// Worth knowing, and no fault.
    Note {
        text: String,
    },
    Skipped {
        reason: SkipReason,
    },
    Overrun {
        subject: String,
        line: Line,
        bytes: usize,
    },
    /// This many bytes of an object's margin have changed.
    StrayWrite {
        subject: String,
        line: Line,
        margin: Margin,
        bytes: usize,
    },
    /// The file tests less than its author seems to have meant. Only records of release 0.1 hold it.
    Caution {
        line: Line,
        text: String,
    },
    /// A checking driver complained. Its words are in the case's output.
    DriverComplaint,
    /// valgrind saw a read or a write of memory that is not the program's. Its words are in the case's output.
    InvalidAccess,
    /// A simulator could not carry the kernel out. Its words are in the case's output.
    SimulatorFailed,
    /// One attempt went wrong, and a later one did not.
    Flaky,
    Mismatch(Mismatch),
    Printed(PrintedMismatch),
    WrongResults(WrongResults),
    WrongAnswer(WrongAnswer),
    BuildFailed {
        error: ApiError,
        log: Arc<str>,
    },
    BuiltUnexpectedly,
    /// A build that must fail did so, but not because of what the test is about.
    RefusedForAnotherReason {
        reason: OtherReason,
        log: Arc<str>,
    },
    LogMismatch {
        line: Line,
        pattern: String,
        log: Arc<str>,
    },
    /// Any other check of a build's log or binary. The log is there if the check is about it.
    BuildTextMismatch {
        line: Line,
        problem: String,
        log: Option<Arc<str>>,
    },
    Api(ApiFailure),
    /// A launch was accepted, or refused with an `error` that has none of the `expected` names.
    NotRefused {
        subject: String,
        /// Its number in the case, from 1. Unlike its line, that outlasts an edit elsewhere in the file.
        launch: u64,
        line: Line,
        expected: Vec<String>,
        error: Option<ApiError>,
    },
    Binding {
        problem: String,
        line: Line,
    },
    /// Of another suite's program, with the first distinct lines in which it told of errors.
    Program {
        fault: ProgramFault,
        errors: Vec<String>,
    },
    /// No worker could be given the device.
    NoWorker {
        cause: String,
    },
    /// clcheck itself could not see the case through, so nothing is known of the driver.
    NotJudged {
        cause: String,
    },
    Lost {
        phase: Phase,
        loss: Loss,
    },
    /// The case was one of `running` when the machine or the whole run went down.
    TookMachineDown {
        running: usize,
    },
    Invalid {
        line: Line,
        first_error: String,
        diagnostics: String,
    },
    /// From a later release. It is kept as it was written, and its case keeps its outcome.
    #[serde(untagged)]
    Unknown(serde_json::Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum OtherReason {
    #[error("even an empty kernel is refused under this run's options")]
    NothingBuilds,
    #[error("its options were refused, so the mistake in its source was never looked at")]
    Options,
    #[error("a header is missing; if the test is about that, name it in `expect_build_log`")]
    MissingHeader,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredApiFailure")]
pub struct ApiFailure {
    pub error: ApiError,
    /// What the call was about, in the test's words.
    pub subject: String,
    pub line: Option<Line>,
    pub phase: Phase,
}

#[derive(Deserialize)]
struct StoredApiFailure {
    error: ApiError,
    subject: String,
    line: Option<Line>,
    phase: Option<Phase>,
}

impl From<StoredApiFailure> for ApiFailure {
    /// Release 0.1 wrote no phase, and no line for an error in the build.
    fn from(StoredApiFailure { error, subject, line, phase }: StoredApiFailure) -> Self {
        let phase = phase.unwrap_or(if line.is_none() { Phase::Build } else { Phase::Unknown });
        Self { error, subject, line, phase }
    }
}

/// How a worker was lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    Signal {
        number: i32,
        name: String,
    },
    Exited {
        status: i32,
    },
    Deadline {
        milliseconds: u64,
    },
    /// It sent something that made no sense, or closed its socket and lived on.
    Garbled,
    /// Its board went down, and has started again.
    Reboot,
    /// From a later release.
    #[serde(untagged)]
    Unknown(serde_json::Value),
}

impl Loss {
    pub fn outcome(&self) -> Outcome {
        if matches!(self, Self::Deadline { .. }) { Outcome::Timeout } else { Outcome::Crash }
    }
}

impl Finding {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Note { .. } | Self::Unknown(_) => Outcome::Pass,
            Self::Caution { .. }
            | Self::Flaky
            | Self::Program { fault: ProgramFault::ReportedWarning, .. } => Outcome::Warn,
            Self::Skipped { .. } => Outcome::Skip,
            Self::Mismatch(_)
            | Self::Overrun { .. }
            | Self::StrayWrite { .. }
            | Self::NotRefused { .. }
            | Self::DriverComplaint
            | Self::InvalidAccess
            | Self::SimulatorFailed
            | Self::RefusedForAnotherReason { .. }
            | Self::NotJudged { .. }
            | Self::Printed(_)
            | Self::WrongResults(_)
            | Self::WrongAnswer(_)
            | Self::BuildFailed { .. }
            | Self::BuiltUnexpectedly
            | Self::LogMismatch { .. }
            | Self::BuildTextMismatch { .. }
            | Self::Api(_)
            | Self::Binding { .. }
            | Self::Program { .. }
            | Self::NoWorker { .. } => Outcome::Fail,
            Self::Lost { loss, .. } => loss.outcome(),
            Self::TookMachineDown { .. } => Outcome::Crash,
            Self::Invalid { .. } => Outcome::Invalid,
        }
    }

    /// Whether it is about the file's program, and so shared by all of that program's cases.
    pub fn is_about_build(&self) -> bool {
        matches!(
            self,
            Self::BuildFailed { .. }
                | Self::BuiltUnexpectedly
                | Self::RefusedForAnotherReason { .. }
                | Self::LogMismatch { .. }
                | Self::BuildTextMismatch { .. }
                | Self::Api(ApiFailure { phase: Phase::Build, .. })
                | Self::Lost { phase: Phase::Build, .. }
        )
    }

    /// Whether the case never reached a worker that had the device open.
    pub fn is_about_start(&self) -> bool {
        matches!(self, Self::NoWorker { .. } | Self::Lost { phase: Phase::Discovery | Phase::Context, .. })
    }

    pub fn piglit_would_pass(&self) -> bool {
        match self {
            Self::Mismatch(Mismatch { fault: Fault::Values(found), .. }) => found.piglit_passes,
            other => matches!(other, Self::Overrun { .. }),
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal { number, name } => write!(f, "was killed by {name} (signal {number})"),
            Self::Exited { status } => write!(f, "exited with status {status}"),
            Self::Deadline { milliseconds } => write!(f, "hung for {} s", *milliseconds as f64 / 1000.0),
            Self::Garbled => f.write_str("stopped making sense"),
            Self::Reboot => f.write_str("was lost in a reboot of the board"),
            Self::Unknown(loss) => write!(f, "was lost ({loss})"),
        }
    }
}
