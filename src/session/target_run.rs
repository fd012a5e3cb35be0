//! The one place where files, a target and workers are handed to the scheduler.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::device::DeviceKind;
use crate::device::Phase;
use crate::execute::{BoardTurns, Conditions, InWorker, LoadedFile, OnBoard};
use crate::host::SpareWorkers;
use crate::outcome::{Attempt, CaseResult, Finding, Incident, Loss, Output, Start, TargetId};
use crate::plan::{CaseName, Company, Depth, FileId, Plan};
use crate::schedule::{Event, Job, Schedule};
use crate::source::{CaseOutline, Suite, SuiteName, TestFile};

/// One exhaustive case on a GPU keeps every core busy with judging, and holds a gigabyte. More would only wait on each other.
const EXHAUSTIVE_LANES: usize = 3;
/// Enough for the last ones to be short.
const PARTS_PER_WORKER: usize = 16;

pub struct TargetRun<'a> {
    pub id: TargetId,
    pub conditions: Conditions<'a>,
    pub most_workers: usize,
    /// After this, random kernels are passed over.
    pub ends: Option<Instant>,
    pub has_begun: Arc<AtomicBool>,
    /// These three are as in [`Schedule`].
    pub repeats_every_failure: bool,
    pub on_start: &'a (dyn Fn(Start) + Sync),
    pub is_final: &'a (dyn Fn(&FileId, &CaseName, &Attempt) -> bool + Sync),
}

impl<'a> TargetRun<'a> {
    /// One worker and one attempt for each case, so that results come in file order and no retry hides a fault.
    pub fn once_each(id: TargetId, conditions: Conditions<'a>) -> Self {
        Self {
            id,
            conditions,
            most_workers: 1,
            ends: None,
            has_begun: Arc::default(),
            repeats_every_failure: false,
            on_start: &|_| {},
            is_final: &|file, _, _| !file.is_of_random_kernels(),
        }
    }

    /// The jobs of running those of a file's selected cases that are not `done`. A file with many
    /// programs is shared out, each program with its cases, so that it does not keep the other workers idle.
    pub fn jobs<'s>(&self, suite: &'s Suite, file: &'s TestFile, done: &HashSet<CaseName>) -> Vec<Job<'s>> {
        // The other suites' cases are built together, or go in order.
        let is_divisible = self.most_workers > 1
            && matches!(file.listing.suite, None | Some(SuiteName::Language | SuiteName::Generated));
        let most_parts = if is_divisible { PARTS_PER_WORKER * self.most_workers } else { 1 };
        let mut parts: BTreeMap<usize, Vec<&CaseOutline>> = BTreeMap::new();
        for (index, case) in file.cases.iter().enumerate().filter(|(_, case)| !done.contains(&case.name)) {
            let part = match case.company {
                Company::Workers => case.program.map_or(0, |id| id.0 % most_parts),
                Company::Programs | Company::Alone => index,
            };
            parts.entry(part).or_default().push(case);
        }
        let (plan, weight) = (Arc::default(), file.weight / parts.len().max(1) as u64);
        parts.into_values().map(|cases| self.job(suite, file, cases, Arc::clone(&plan), weight)).collect()
    }

    /// The first of a file's jobs to begin loads the `plan` for all.
    fn job<'s>(
        &self,
        suite: &'s Suite,
        file: &'s TestFile,
        cases: Vec<&'s CaseOutline>,
        plan: Arc<OnceLock<Option<Plan>>>,
        weight: u64,
    ) -> Job<'s> {
        let (target, id, ends, has_begun) =
            (self.id, &file.listing.id, self.ends, Arc::clone(&self.has_begun));
        let earlier_us = cases.iter().filter_map(|case| case.earlier_us).reduce(u64::saturating_add);
        let company = cases[0].company;
        let load = move || {
            // The first block always runs, so that no time is too short to show anything.
            if id.is_of_random_kernels()
                && has_begun.swap(true, Ordering::Relaxed)
                && ends.is_some_and(|it| it < Instant::now())
            {
                return Err(Vec::new());
            }
            let edited = || -> Vec<CaseResult> {
                let text = format!("{} changed while the run was going", file.listing.path.display());
                let finding =
                    |line| Finding::Invalid { line, first_error: text.clone(), diagnostics: text.clone() };
                cases
                    .iter()
                    .map(|it| CaseResult::new(target, id, &it.name, it.line, finding(it.line).into()))
                    .collect()
            };
            let names: HashSet<&CaseName> = cases.iter().map(|case| &case.name).collect();
            let own = match Arc::try_unwrap(plan).map(OnceLock::into_inner) {
                Ok(None) => suite.plan(file, |case| names.contains(case)),
                Ok(Some(whole)) => whole.map(|whole| whole.narrowed(&names)),
                Err(shared) => shared
                    .get_or_init(|| suite.plan(file, |_| true))
                    .as_ref()
                    .map(|whole| whole.narrowed(&names)),
            };
            Ok(LoadedFile { id: id.clone(), plan: own.ok_or_else(edited)? })
        };
        Job { weight, earlier_us, company, load: Box::new(load) }
    }

    /// Returns when every job is done or the run is told to stop, and every worker is gone.
    pub fn run(
        &self,
        jobs: Vec<Job>,
        workers: SpareWorkers,
        mut on_event: impl FnMut(Event),
    ) -> io::Result<()> {
        let Conditions { target, options, .. } = self.conditions;
        let is_bulky = target.device.kind == DeviceKind::Gpu && options.depth == Some(Depth::Exhaustive);
        let schedule = Schedule {
            target: self.id,
            device_kind: target.device.kind,
            most_lanes: if is_bulky { self.most_workers.min(EXHAUSTIVE_LANES) } else { self.most_workers },
            retries: options.retries,
            repeats_every_failure: self.repeats_every_failure,
            deadlines: self.conditions.deadlines,
            stop: &workers.launcher().stop,
            on_start: self.on_start,
            is_final: self.is_final,
        };
        let (launcher, turns) = (workers.launcher(), &BoardTurns::default());
        let in_worker = |notify| InWorker::new(self.conditions, &workers, notify);
        let Some(board) = &launcher.board else { return schedule.run(jobs, in_worker, on_event) };
        schedule.run(
            jobs,
            |notify| OnBoard { executor: in_worker(notify), launcher, turns },
            &mut on_event,
        )?;
        if board.take_reboot() {
            let (phase, loss, output) = (Phase::Unknown, Loss::Reboot, Output::default());
            on_event(Event::Incident(Incident { target: self.id, file: None, phase, loss, output }));
        }
        Ok(())
    }
}
