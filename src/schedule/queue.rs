//! What the lanes of one target share: the files that wait, and the way back to the calling thread.

use std::sync::atomic::AtomicU32;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::growth::Growth;
use crate::device::DeviceKind;
use crate::execute::{Deadlines, LoadedFile, Notice};
use crate::host::Stop;
use crate::outcome::{Attempt, CaseResult, Incident, Start, TargetId};
use crate::plan::{CaseName, Company, FileId};

/// One file. Its plan is loaded on its lane and dropped after, so a waiting file costs no memory.
pub struct Job<'a> {
    /// A guess at its cost.
    pub weight: u64,
    /// What it took in an earlier run.
    pub earlier_us: Option<u64>,
    pub company: Company,
    /// A file that cannot be loaded gives its cases' results.
    pub load: Box<dyn FnOnce() -> Result<LoadedFile, Vec<CaseResult>> + Send + 'a>,
}

impl<'a> Job<'a> {
    pub fn of(load: impl FnOnce() -> Result<LoadedFile, Vec<CaseResult>> + Send + 'a) -> Self {
        Self { weight: 1, earlier_us: None, company: Company::Workers, load: Box::new(load) }
    }
}

pub enum Event {
    /// With its file, if that could be loaded.
    Case(CaseResult, Option<Arc<LoadedFile>>),
    Incident(Incident),
    /// A long case has done this share of its work.
    Progress {
        id: String,
        share: f64,
    },
    /// The run is stopping, because this came of a kernel that cannot go wrong.
    DeviceLost(Attempt),
}

/// How one target's files are run.
pub struct Schedule<'a> {
    pub target: TargetId,
    pub device_kind: DeviceKind,
    pub most_lanes: usize,
    pub retries: u32,
    /// Even a failure in a fresh worker is tried again, to see how much of it is steady.
    pub repeats_every_failure: bool,
    pub deadlines: Deadlines,
    pub stop: &'a Stop,
    /// Called on a lane's thread before the driver gets a build or a case, which waits for it.
    pub on_start: &'a (dyn Fn(Start) + Sync),
    /// Whether a first, bad attempt is taken as it is, with no confirmation and no retry.
    pub is_final: &'a (dyn Fn(&FileId, &CaseName, &Attempt) -> bool + Sync),
}

pub(super) struct Queue<'a> {
    pub schedule: &'a Schedule<'a>,
    /// Breakdowns since the last healthy launch.
    pub breakdowns: AtomicU32,
    /// The next job is last.
    jobs: Mutex<Vec<Job<'a>>>,
    growth: Mutex<Growth>,
    events: Sender<Event>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Queue<'a> {
    pub fn new(schedule: &'a Schedule<'a>, mut jobs: Vec<Job<'a>>, events: Sender<Event>) -> Self {
        jobs.reverse();
        let growth = Growth::new(schedule.device_kind, jobs.iter().map(|job| job.weight).sum());
        Self {
            schedule,
            breakdowns: AtomicU32::new(0),
            jobs: Mutex::new(jobs),
            growth: Mutex::new(growth),
            events,
        }
    }

    pub fn growth(&self) -> MutexGuard<'_, Growth> {
        lock(&self.growth)
    }

    pub fn waiting(&self) -> usize {
        lock(&self.jobs).len()
    }

    pub fn next_job(&self) -> Option<Job<'a>> {
        if self.schedule.stop.is_requested() { None } else { lock(&self.jobs).pop() }
    }

    pub fn send(&self, event: Event) {
        // The receiver outlives every lane.
        let _ = self.events.send(event);
    }

    pub fn take_notice(&self, lane: usize, notice: Notice) {
        let target = self.schedule.target;
        match notice {
            Notice::WorkerStarting => self.growth().worker_starting(),
            Notice::WorkerStarted(cost) => self.growth().worker_started(cost),
            Notice::Starting(file, case) => {
                log::trace!("lane {lane}: {file} {}", case.as_ref().map_or("(build)", CaseName::as_str));
                (self.schedule.on_start)(Start { lane, target, file, case });
            }
            Notice::Progress { id, share } => self.send(Event::Progress { id, share }),
            Notice::WorkerLost { file, phase, loss, output } => {
                self.send(Event::Incident(Incident { target, file, phase, loss, output }));
            }
        }
    }
}
