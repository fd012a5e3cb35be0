//! One attempt at one case, in a lane's worker: starts a worker if there is none, builds, runs,
//! and decides whether the worker can still be trusted.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::combined::combined;
use super::pool::{Deadlines, Event, Job, Shared};
use super::process::Cut;
use super::sweep::Sweeper;
use super::worker::Worker;
use crate::compare;
use crate::device::{Phase, Version};
use crate::outcome::{Attempt, Finding, Incident, Output, Start};
use crate::plan::limits::GUARD_BYTES;
use crate::plan::{Arithmetic, Body, Case, Language, Program, ProgramId, Recipe};
use crate::protocol::Request;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

/// The run is stopping, and the attempt counts for nothing.
pub struct Stopped;

#[derive(Clone)]
pub struct Trial {
    pub attempt: Attempt,
    /// Something other than the case could be to blame: an earlier case, or a worker's start.
    pub doubtful: bool,
}

/// The builds that have failed in one pass over a file. They are not tried again for each case.
pub type FailedBuilds = HashMap<ProgramId, Trial>;

/// A place for one worker at a time.
pub struct Slot<'a> {
    shared: &'a Shared<'a>,
    lane: usize,
    worker: Option<Worker>,
    /// Asked to exit. It does so while its successor loads the driver.
    leaving: Option<Worker>,
}

impl<'a> Slot<'a> {
    pub fn new(shared: &'a Shared<'a>, lane: usize) -> Self {
        Self { shared, lane, worker: None, leaving: None }
    }

    pub fn attempt(
        &mut self,
        job: &Job,
        case: &Case,
        failed: &mut FailedBuilds,
        deadlines: Deadlines,
    ) -> Result<Trial, Stopped> {
        let run = self.shared.run;
        if let Err(reason) = job.plan.admit(case, run.device, run.options.clc_version) {
            return Ok(Trial { attempt: Finding::Skipped { reason }.into(), doubtful: false });
        }
        let mut wasted_us = 0;
        if let Some((id, program)) = combined(job, run).filter(|(id, _)| !failed.contains_key(id)) {
            let trial = self.attempt_with(job, case, &[(id, &program)], failed, deadlines)?;
            if !failed.contains_key(&id) {
                return Ok(trial);
            }
            log::debug!("{}: building each case by itself, to find which is to blame", job.id);
            wasted_us = trial.attempt.build_us;
        }
        let programs: Vec<_> = case.programs.iter().map(|&id| (id, job.plan.program(id))).collect();
        let mut trial = self.attempt_with(job, case, &programs, failed, deadlines)?;
        trial.attempt.build_us += wasted_us;
        Ok(trial)
    }

    fn attempt_with(
        &mut self,
        job: &Job,
        case: &Case,
        programs: &[(ProgramId, &Program)],
        failed: &mut FailedBuilds,
        deadlines: Deadlines,
    ) -> Result<Trial, Stopped> {
        if let Some(trial) = programs.iter().find_map(|(id, _)| failed.get(id)) {
            return Ok(Trial { attempt: Attempt { build_us: 0, ..trial.attempt.clone() }, ..trial.clone() });
        }
        let needs_warnings = programs.iter().any(|(_, program)| program.needs_warnings());
        if needs_warnings && self.worker.as_ref().is_some_and(|worker| worker.is_silenced) {
            self.retire();
        }
        let mut worker = match self.worker.take().map_or_else(|| self.start(), |worker| Ok(Ok(worker)))? {
            Ok(worker) => worker,
            Err(attempt) => return Ok(Trial { attempt, doubtful: true }),
        };
        let mut trial = Trial {
            attempt: Attempt::default(),
            doubtful: worker.last_file.replace(job.id.clone()).is_some(),
        };
        let attempt = &mut trial.attempt;

        let unbuilt = self.build(&mut worker, job, programs, deadlines.build, attempt)?;
        if unbuilt.is_none() && !matches!(case.body, Body::Build) {
            self.announce(job, Some(case))?;
            self.run(&mut worker, job, case, programs, deadlines, attempt)?;
        }
        if let Some((line, text)) = job.plan.caution.clone() {
            attempt.add(Finding::Caution { line, text });
        }
        for note in programs.iter().flat_map(|(_, program)| self.notes(program)) {
            if !attempt.findings.contains(&note) {
                attempt.add(note);
            }
        }

        if !is_breakdown(attempt) {
            self.worker = Some(worker);
            if attempt.findings.iter().any(casts_doubt) {
                self.retire();
            }
        }
        failed.extend(unbuilt.map(|id| (id, trial.clone())));
        Ok(trial)
    }

    /// Builds those of `programs` that the worker lacks. Returns the program that went wrong, if any.
    fn build(
        &self,
        worker: &mut Worker,
        job: &Job,
        programs: &[(ProgramId, &Program)],
        limit: Duration,
        attempt: &mut Attempt,
    ) -> Result<Option<ProgramId>, Stopped> {
        for &(id, program) in programs {
            if worker.built.contains(&id) {
                continue;
            }
            self.announce(job, None)?;
            let start = Instant::now();
            let findings = worker.build(id, program, self.recipe(program), limit);
            attempt.build_us += micros(start);
            attempt.output = worker.process.take_output();
            absorb(findings, attempt)?;
            if attempt.outcome.is_bad() {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    fn run(
        &self,
        worker: &mut Worker,
        job: &Job,
        case: &Case,
        programs: &[(ProgramId, &Program)],
        deadlines: Deadlines,
        attempt: &mut Attempt,
    ) -> Result<(), Stopped> {
        let run = self.shared.run;
        let start = Instant::now();
        let limit = case.timeout.map_or(deadlines.case, |own| own.min(deadlines.case));
        let ran = match &case.body {
            Body::Build => Ok(()),
            Body::Steps(steps) => worker.run(steps, run.options.compare, limit, attempt),
            Body::Sweeps(sweeps) => {
                let program = programs[0].0;
                let mut last_news = start;
                let on_progress = &mut |done, all| {
                    if done < all && last_news.elapsed() > PROGRESS_INTERVAL {
                        last_news = Instant::now();
                        let (id, share) = (job.id.case(&case.name), done as f64 / all as f64);
                        self.shared.send(Event::Progress { id, share });
                    }
                };
                let (process, device) = (&mut worker.process, run.device);
                let arithmetic = Arithmetic::of(device, run.build_options);
                Sweeper { process, device, arithmetic, program, deadlines, on_progress }.run(sweeps, attempt)
            }
        };
        attempt.run_us = micros(start);
        absorb(ran.map(|()| None), attempt)?;
        let [stdout, stderr] = worker.process.take_streams();
        attempt.output = Output { stdout: stdout.excerpt(), stderr: stderr.excerpt() };
        let ran_to_its_end =
            attempt.findings.iter().all(|it| matches!(it, Finding::Mismatch(_) | Finding::Overrun { .. }));
        if let Some(printed) = case.steps().and_then(|it| it.printed.as_ref()).filter(|_| ran_to_its_end)
            && let Some(mismatch) = compare::judge_printed(printed, &stdout.bytes())
        {
            attempt.add(Finding::Printed(mismatch));
        }
        // Oclgrind's findings show nowhere but on stderr, which a kernel cannot write to.
        if run.device.reports_faults_on_stderr() && !attempt.output.stderr.trim().is_empty() {
            attempt.add(Finding::DriverComplaint);
        }
        Ok(())
    }

    /// A worker with the device open, or the attempt that stands for the failure to get one.
    fn start(&mut self) -> Result<Result<Worker, Attempt>, Stopped> {
        self.shared.growth().worker_starting();
        let (process, since) = self.shared.next_process();
        self.await_leaving();
        let mut worker = match process {
            Ok(process) => Worker::new(process),
            Err(error) => {
                return Ok(Err(
                    Finding::NoWorker { cause: format!("cannot start a process: {error}") }.into()
                ));
            }
        };
        let opened = worker.open(self.shared.run.device, self.shared.run.deadlines.start);
        let mut attempt = Attempt { output: worker.process.take_output(), ..Attempt::default() };
        absorb(opened, &mut attempt)?;
        if attempt.outcome.is_bad() {
            return Ok(Err(attempt));
        }
        self.shared.growth().worker_started(since.elapsed());
        Ok(Ok(worker))
    }

    fn announce(&self, job: &Job, case: Option<&Case>) -> Result<(), Stopped> {
        let run = self.shared.run;
        log::trace!("lane {}: {} {}", self.lane, job.id, case.map_or("(build)", |case| case.name.as_str()));
        (run.on_start)(Start {
            lane: self.lane,
            target: run.target,
            file: job.id.clone(),
            case: case.map(|it| it.name.clone()),
        });
        if self.shared.stop().is_requested() { Err(Stopped) } else { Ok(()) }
    }

    fn language(&self, program: &Program) -> Option<Version> {
        program.admit(self.shared.run.device, self.shared.run.options.clc_version).ok()
    }

    fn recipe(&self, program: &Program) -> Recipe {
        let options = program.options_with(self.shared.run.build_options, self.language(program));
        Recipe { options, ..program.recipe.clone() }
    }

    fn notes(&self, program: &Program) -> Vec<Finding> {
        let substitution = match (program.language, self.language(program)) {
            (Language::Exactly { version, .. }, Some(used)) if used != version => Some(format!(
                "built as OpenCL C {used}, because the device lacks {version}; features that {used} makes optional may be absent"
            )),
            _ => None,
        };
        program.notes.iter().cloned().chain(substitution).map(|text| Finding::Note { text }).collect()
    }

    /// Ends a file: its programs are released, and a worker that should not go on is let go.
    pub fn end_file(&mut self) {
        let run = self.shared.run;
        let Some(mut worker) = self.worker.take() else { return };
        if let Err(cut) = worker.forget_programs(run.deadlines.start) {
            return self.report(worker, cut);
        }
        let must_go = run.options.isolate || worker.has_outgrown_itself();
        self.worker = Some(worker);
        if must_go {
            self.retire();
        }
    }

    /// Makes sure that the next attempt gets a fresh worker.
    pub fn retire(&mut self) {
        let Some(mut worker) = self.worker.take() else { return };
        self.await_leaving();
        match worker.process.request(&Request::Exit, Phase::Exit, self.shared.run.deadlines.start) {
            Ok(()) => self.leaving = Some(worker),
            Err(cut) => self.report(worker, cut),
        }
    }

    pub fn await_leaving(&mut self) {
        if let Some(mut worker) = self.leaving.take()
            && let Err(cut) = worker.process.await_exit()
        {
            self.report(worker, cut);
        }
    }

    fn report(&self, mut worker: Worker, cut: Cut) {
        if let Cut::Lost { phase, loss } = cut {
            let (target, output) = (self.shared.run.target, worker.process.take_output());
            self.shared.send(Event::Incident(Incident {
                target,
                file: worker.last_file,
                phase,
                loss,
                output,
            }));
        }
    }
}

/// Whether the driver failed in a way that ends trust in its worker.
pub fn is_breakdown(attempt: &Attempt) -> bool {
    attempt.findings.iter().any(|finding| match finding {
        Finding::Lost { .. } | Finding::NoWorker { .. } => true,
        Finding::Api { error, .. } => error.may_spoil_context(),
        _ => false,
    })
}

/// Whether a worker that still works should be replaced all the same. An overrun that ended well
/// inside its guard has touched nothing else, and a new context costs a GPU a third of a second.
fn casts_doubt(finding: &Finding) -> bool {
    match finding {
        Finding::Overrun { bytes, .. } => *bytes > GUARD_BYTES / 4,
        // Oclgrind falls silent after 1000 findings in one process.
        Finding::DriverComplaint => true,
        _ => false,
    }
}

/// Adds what a request found, or else how its worker was lost.
fn absorb(
    result: Result<impl IntoIterator<Item = Finding>, Cut>,
    attempt: &mut Attempt,
) -> Result<(), Stopped> {
    match result {
        Ok(findings) => findings.into_iter().for_each(|finding| attempt.add(finding)),
        Err(Cut::Lost { phase, loss }) => attempt.add(Finding::Lost { phase, loss }),
        Err(Cut::Stopped) => return Err(Stopped),
    }
    Ok(())
}

fn micros(start: Instant) -> u64 {
    start.elapsed().as_micros() as u64
}
