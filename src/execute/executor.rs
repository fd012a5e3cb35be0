//! All that the scheduler needs of whatever runs cases.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::Duration;

use super::route::Translations;
use crate::device::Phase;
use crate::host::TranscriptPart;
use crate::outcome::{Attempt, Loss, Outcome, Output};
use crate::plan::limits::NO_DEADLINE;
use crate::plan::{
    Case, CaseName, FileId, KernelDeclaration, OwnDeadline, Plan, Program, ProgramId, SourceOutline,
};

/// In which a healthy driver builds and runs a small kernel.
const LEAST_WAIT: Duration = Duration::from_secs(2);

pub trait Executor {
    fn attempt(
        &mut self,
        file: &LoadedFile,
        case: &Case,
        builds: &mut Builds,
        deadlines: Deadlines,
    ) -> Result<Tried, Stopped>;

    /// Replaces a bad attempt with a smaller one that goes wrong in the same way, if the case has parts to leave out.
    fn shrink(&mut self, _: &LoadedFile, _: &Case, _: &mut Attempt) -> Result<(), Stopped> {
        Ok(())
    }

    /// Releases what the file's cases shared.
    fn end_file(&mut self);

    /// Makes sure that the next attempt shares nothing with earlier ones.
    fn reset(&mut self);

    /// Ends cleanly, and gives notice of whatever goes wrong in that.
    fn finish(self);
}

pub struct LoadedFile {
    pub id: FileId,
    /// It holds only the cases that are to run.
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// For a worker's start, and for its exit.
    pub start: Duration,
    pub build: Duration,
    pub case: Duration,
    /// For one of the CTS's tests, some of which take hours.
    pub cts_test: Duration,
    /// What a test's own deadline is multiplied by, for a worker that something slows down.
    pub slowdown: u32,
    /// No test may take longer than `case`, whatever it asks for.
    pub is_firm: bool,
}

impl Deadlines {
    pub const NONE: Self = Self {
        start: NO_DEADLINE,
        build: NO_DEADLINE,
        case: NO_DEADLINE,
        cts_test: NO_DEADLINE,
        slowdown: 1,
        is_firm: true,
    };

    /// A part of a sequence that hangs is not the failure that is being shrunk.
    pub(super) fn for_shrinking(self) -> Self {
        Self { case: self.case / 5, build: self.build / 5, ..self }
    }

    /// Every candidate that still hangs is waited for, so for a hang the wait is shorter yet.
    pub(super) fn for_reducing(self, outcome: Outcome) -> Self {
        let short = |limit: Duration| {
            if outcome == Outcome::Timeout { limit / 20 } else { limit / 5 }.max(limit.min(LEAST_WAIT))
        };
        Self { case: short(self.case), build: short(self.build), ..self }
    }

    /// A test's own deadline, if that is the one that holds.
    pub(super) fn own(self, case: &Case) -> Option<Duration> {
        let (own, may_be_longer) = match case.timeout? {
            OwnDeadline::AtMost(limit) => (limit, false),
            OwnDeadline::Instead(limit) => (limit, !self.is_firm),
        };
        let own = own.saturating_mul(self.slowdown).min(NO_DEADLINE);
        ((own < self.case || may_be_longer) && self.case < NO_DEADLINE).then_some(own)
    }
}

/// The run is stopping, and the attempt counts for nothing.
pub struct Stopped;

#[derive(Clone)]
pub struct Tried {
    pub attempt: Attempt,
    pub blame: Blame,
    /// The driver was not asked: an earlier case's build of the same program had failed.
    pub is_copy: bool,
}

/// What could have caused a bad outcome.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    OnlyThisCase,
    /// An earlier case in the same worker, or the worker's start.
    MayLieElsewhere,
}

pub(super) type FailedBuilds = HashMap<ProgramId, (Tried, Vec<TranscriptPart>)>;

/// What one pass over a file has learnt of its programs.
#[derive(Default)]
pub struct Builds {
    /// These are not built again for each case.
    pub(super) failed: FailedBuilds,
    /// `None` where the driver would not tell.
    pub(super) kernels: HashMap<ProgramId, Option<Vec<KernelDeclaration>>>,
    pub(super) outlines: HashMap<ProgramId, SourceOutline>,
    pub(super) translations: Translations,
    pub(super) combined: OnceCell<Option<(ProgramId, Program)>>,
}

/// What an executor tells as it goes. It waits until each has been taken in.
pub enum Notice {
    WorkerStarting,
    /// With the time that it took.
    WorkerStarted(Duration),
    /// The driver is about to get a case or, with none, a program to build.
    Starting(FileId, Option<CaseName>),
    /// A long case has done this share of its work.
    Progress {
        id: String,
        share: f64,
    },
    /// A worker was lost outside any case, after serving this file.
    WorkerLost {
        file: Option<FileId>,
        phase: Phase,
        loss: Loss,
        output: Output,
    },
}
