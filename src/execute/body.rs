//! The body of a case, in a worker that has built its programs: which request it is, and all that is judged after it.

use std::time::{Duration, Instant};

use super::checkers::judge_stderr;
use super::executor::{Deadlines, LoadedFile, Notice, Stopped};
use super::in_worker::{Conditions, InWorker};
use super::steps::judge_printed;
use super::sweeps::Sweeper;
use super::worker::Worker;
use crate::host::NoReply;
use crate::outcome::{Attempt, Finding, Outcome};
use crate::plan::{Arithmetic, Body, Case, Program, ProgramId, Steps};
use crate::protocol::Guards;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

/// A case, and the programs that are built for it.
pub(super) struct Task<'t> {
    pub file: &'t LoadedFile,
    pub case: &'t Case,
    pub programs: Vec<(ProgramId, &'t Program)>,
    pub deadlines: Deadlines,
    /// Of a sequence of calls, the commands to run.
    pub kept: &'t [usize],
}

impl InWorker<'_> {
    pub(super) fn run_body(
        &self,
        worker: &mut Worker,
        task: &Task,
        attempt: &mut Attempt,
    ) -> Result<(), Stopped> {
        let Task { file, case, deadlines, .. } = *task;
        let Conditions { target, options, .. } = self.conditions;
        let (guards, own_limit) = (self.spares.launcher().watch.guards(), deadlines.own(case));
        let judging = (options.compare, &self.spares.launcher().watch.buffers);
        let begin = || self.announce(file, Some(case)).map(|()| Instant::now());
        let combined = case.steps().filter(|it| it.random.is_some()).map(|steps| {
            let procedure = steps.procedure.clone().launched_from(task.programs[0].0);
            Body::Steps(Steps { procedure, ..steps.clone() })
        });
        let body = combined.as_ref().unwrap_or(&case.body);
        let (start, ran) = match body {
            Body::Discover | Body::Build | Body::External(_) => return Ok(()),
            Body::Steps(steps) => {
                let limit = own_limit.unwrap_or(deadlines.case);
                (begin()?, worker.run_steps(steps, judging, guards, limit, attempt))
            }
            Body::Calls(calls) => {
                let limit = deadlines.case.max(deadlines.build);
                (
                    begin()?,
                    worker.run_calls(calls, (&target.device, task.kept), own_limit.unwrap_or(limit), attempt),
                )
            }
            Body::Sweeps(sweeps) => {
                let mut last_news = Instant::now();
                let on_progress = &mut |done, all| {
                    if done < all && last_news.elapsed() > PROGRESS_INTERVAL {
                        last_news = Instant::now();
                        let (id, share) = (file.id.case(&case.name), done as f64 / all as f64);
                        (self.notify)(Notice::Progress { id, share });
                    }
                };
                let (process, device, program) = (&mut *worker.process, &target.device, task.programs[0].0);
                let (arithmetic, rules) = (Arithmetic::of(device, &target.build_options), options.rules);
                let mut sweeper = Sweeper {
                    process,
                    device,
                    arithmetic,
                    rules,
                    depth: options.depth.unwrap_or_default(),
                    program,
                    deadlines,
                    on_progress,
                };
                (begin()?, sweeper.run(sweeps, attempt))
            }
        };
        attempt.run_us = micros(start);
        absorb(ran.map(|()| None), attempt)?;
        if attempt.outcome == Outcome::Timeout && own_limit.is_some() {
            let text = "the test sets this deadline itself, and only --timeout 0 lifts it".to_owned();
            attempt.add(Finding::Note { text });
        }
        let (output, stdout) = worker.process.take_output_and_stdout();
        attempt.output = output;
        if let Some(steps) = case.steps() {
            judge_printed(steps, &stdout.bytes(), attempt);
        }
        // A checker rightly speaks of the errors that a case provokes.
        let provokes = matches!(&case.body, Body::Calls(calls) if calls.provokes_errors(&target.device));
        worker.has_mishandled_error |= provokes && attempt.outcome.is_bad();
        if !provokes || guards == Guards::LeftToChecker {
            judge_stderr(&target.device, guards, attempt);
        }
        // A driver pads its buffers, and only a guard shows a write that ends in the padding.
        if let Body::Steps(steps) = body
            && guards == Guards::LeftToChecker
            && attempt.outcome == Outcome::Pass
        {
            let limit = own_limit.unwrap_or(deadlines.case);
            let ran = worker.run_steps(steps, judging, Guards::Placed, limit, attempt);
            absorb(ran.map(|()| None), attempt)?;
            let output = worker.process.take_output();
            if attempt.outcome != Outcome::Pass {
                attempt.output = output;
            }
        }
        Ok(())
    }
}

/// Adds what a request found, or else how its worker was lost.
pub(super) fn absorb(
    result: Result<impl IntoIterator<Item = Finding>, NoReply>,
    attempt: &mut Attempt,
) -> Result<(), Stopped> {
    match result {
        Ok(findings) => findings.into_iter().for_each(|finding| attempt.add(finding)),
        Err(NoReply::Lost { phase, loss }) => attempt.add(Finding::Lost { phase, loss }),
        Err(NoReply::Stopped) => return Err(Stopped),
    }
    Ok(())
}

pub(super) fn micros(start: Instant) -> u64 {
    start.elapsed().as_micros() as u64
}
