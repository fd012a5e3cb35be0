//! The pool: a queue of files, longest first, and rayon threads that each drive one worker.
//! Results cross a channel to the calling thread, which also decides when to add a lane.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::growth::Growth;
use super::lane::Lane;
use super::process::Process;
use super::{Standby, Stop};
use crate::device::Device;
use crate::outcome::{Attempt, CaseResult, Incident, Options, Start, TargetId};
use crate::plan::{Case, CaseName, FileId, Plan};

const GROWTH_TICK: Duration = Duration::from_millis(10);

/// The cases of one file that are to run.
pub struct Job<'a> {
    pub id: &'a FileId,
    pub plan: &'a Plan,
    pub cases: Vec<&'a Case>,
}

impl Job<'_> {
    /// A guess at the job's cost, in units of one byte of source.
    pub(super) fn weight(&self) -> u64 {
        const PER_PROGRAM: u64 = 2000;
        const PER_CASE: u64 = 500;
        let programs: HashSet<_> = self.cases.iter().flat_map(|case| &case.programs).collect();
        let sources = programs.iter().flat_map(|&&id| self.plan.program(id).recipe.code.sources());
        let objects = self.cases.iter().filter_map(|case| case.steps()).flat_map(|it| &it.procedure.objects);
        sources.map(|source| source.text.len() as u64).sum::<u64>()
            + objects.map(|object| object.byte_size() / 256).sum::<u64>()
            + PER_PROGRAM * programs.len() as u64
            + PER_CASE * self.cases.len() as u64
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Deadlines {
    /// For a worker's start, and for its exit.
    pub start: Duration,
    pub build: Duration,
    pub case: Duration,
}

pub enum Event {
    Case(CaseResult),
    Incident(Incident),
    /// A long case has done this share of its work.
    Progress {
        id: String,
        share: f64,
    },
    /// The run is stopping, because this came of a kernel that cannot go wrong.
    DeviceLost(Attempt),
}

/// One pass over a suite, on one device.
pub struct Run<'a> {
    pub target: TargetId,
    pub device: &'a Device,
    pub build_options: &'a str,
    pub options: &'a Options,
    pub deadlines: Deadlines,
    pub most_workers: usize,
    /// Called on a lane's thread before the driver gets a build or a case, which waits for it.
    pub on_start: &'a (dyn Fn(Start) + Sync),
    /// Whether a first, bad attempt is taken as it is, with no confirmation and no retry.
    pub is_final: &'a (dyn Fn(&FileId, &CaseName, &Attempt) -> bool + Sync),
}

/// What the lanes share.
pub(super) struct Shared<'a> {
    pub run: &'a Run<'a>,
    /// Breakdowns since the last healthy launch.
    pub breakdowns: AtomicU32,
    /// The longest job is last.
    queue: Mutex<Vec<Job<'a>>>,
    standby: Mutex<Standby>,
    growth: Mutex<Growth>,
    launcher: super::Launcher,
    events: Sender<Event>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Shared<'a> {
    pub fn stop(&self) -> &Stop {
        &self.launcher.stop
    }

    pub fn growth(&self) -> MutexGuard<'_, Growth> {
        lock(&self.growth)
    }

    pub fn next_job(&self) -> Option<Job<'a>> {
        if self.stop().is_requested() { None } else { lock(&self.queue).pop() }
    }

    /// A process that no case has run in, and when it was started.
    pub fn next_process(&self) -> (io::Result<Process>, Instant) {
        let mut standby = lock(&self.standby);
        if let Some(process) = standby.processes.pop() {
            return (Ok(process), standby.since);
        }
        drop(standby);
        (self.launcher.spawn(), Instant::now())
    }

    pub fn send(&self, event: Event) {
        // The receiver outlives every lane.
        let _ = self.events.send(event);
    }
}

/// Counts a lane as running until it returns, or unwinds.
struct Running<'a>(&'a AtomicUsize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Release);
    }
}

impl Run<'_> {
    /// Returns when every job is done or the stop flag is set, and every worker is gone.
    pub fn execute(
        &self,
        mut jobs: Vec<Job>,
        standby: Standby,
        mut on_event: impl FnMut(Event),
    ) -> io::Result<()> {
        let most_lanes = self.most_workers.min(jobs.len()).max(1);
        if most_lanes > 1 {
            jobs.sort_by_cached_key(|job| Reverse(job.weight()));
        }
        jobs.reverse();
        let (events, inbox) = mpsc::channel();
        let shared = &Shared {
            run: self,
            breakdowns: AtomicU32::new(0),
            growth: Mutex::new(Growth::new(self.device.kind, &jobs)),
            queue: Mutex::new(jobs),
            launcher: standby.launcher.clone(),
            standby: Mutex::new(standby),
            events,
        };
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(most_lanes)
            .thread_name(|lane| format!("lane {lane}"));
        let running = &AtomicUsize::new(0);
        threads.build().map_err(io::Error::other)?.in_place_scope(|scope| {
            let mut lanes = 0;
            loop {
                let wanted =
                    shared.growth().wanted(lanes).min(lanes + lock(&shared.queue).len()).clamp(1, most_lanes);
                for lane in lanes..wanted {
                    log::debug!("adding lane {lane}");
                    running.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(move |_| {
                        let _running = Running(running);
                        Lane::run(shared, lane);
                    });
                }
                lanes = lanes.max(wanted);
                let finished = running.load(Ordering::Acquire) == 0;
                let first = if finished { None } else { inbox.recv_timeout(GROWTH_TICK).ok() };
                first.into_iter().chain(inbox.try_iter()).for_each(&mut on_event);
                if finished {
                    break;
                }
            }
            log::info!("ran with {lanes} workers");
        });
        Ok(())
    }
}
