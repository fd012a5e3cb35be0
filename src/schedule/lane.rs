//! One of the pool's threads. It takes file after file, and sees to it that no case is blamed
//! for another: a bad outcome from a used worker is tried again in a fresh one.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::canary;
use super::queue::{Event, Queue};
use crate::device::Phase;
use crate::execute::{Blame, Builds, Deadlines, Executor, LoadedFile, Stopped, Tried};
use crate::outcome::{Attempt, CaseResult, Finding, Incident, Loss, Outcome};
use crate::plan::{Body, Case};

/// After this many breakdowns with no healthy launch between them, the device itself is tested.
const BREAKDOWNS_TO_DOUBT_DEVICE: u32 = 3;
/// A hang gets this fraction of its time again: enough to pass, if it was not the case's doing.
const SECOND_WAIT_DIVISOR: u32 = 5;

pub struct FileRunner<'q, 'a, E> {
    queue: &'q Queue<'a>,
    executor: E,
}

/// A case whose bad outcome is not final yet.
struct Suspect<'j> {
    case: &'j Case,
    attempt: Attempt,
    other_attempts: Vec<Attempt>,
    attempts_left: u32,
}

enum Abort {
    Stopped,
    DeviceLost(Box<Attempt>),
}

impl From<Stopped> for Abort {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl<'q, 'a, E: Executor> FileRunner<'q, 'a, E> {
    pub fn run(queue: &'q Queue<'a>, executor: E) {
        let mut lane = Self { queue, executor };
        while let Some(job) = queue.next_job() {
            let file = match (job.load)() {
                Ok(file) => Arc::new(file),
                Err(results) => {
                    results.into_iter().for_each(|result| queue.send(Event::Case(result, None)));
                    continue;
                }
            };
            let mut suspects = Vec::new();
            let first_pass = lane.first_attempts(&file, job.weight, &mut suspects);
            match first_pass.and_then(|()| lane.further_attempts(&file, &mut suspects)) {
                Ok(()) => lane.executor.end_file(),
                // Unconfirmed outcomes are left for a resumed run to settle.
                Err(Abort::Stopped) => return,
                Err(Abort::DeviceLost(canary)) => {
                    // No worker can confirm these, and one of them may be the cause.
                    suspects.into_iter().for_each(|suspect| lane.settle(&file, suspect));
                    return lane.give_up(*canary);
                }
            }
        }
        if queue.schedule.stop.is_requested() {
            return lane.executor.finish();
        }
        // No later case would show that the last one has left the device dead.
        match lane.check_device(1) {
            Ok(()) => lane.executor.finish(),
            Err(Abort::Stopped) => {}
            Err(Abort::DeviceLost(canary)) => lane.give_up(*canary),
        }
    }

    fn give_up(self, canary: Attempt) {
        self.queue.schedule.stop.request();
        self.queue.send(Event::DeviceLost(canary));
    }

    fn first_attempts<'f>(
        &mut self,
        file: &'f Arc<LoadedFile>,
        weight: u64,
        suspects: &mut Vec<Suspect<'f>>,
    ) -> Result<(), Abort> {
        let (schedule, mut builds) = (self.queue.schedule, Builds::default());
        let mut build_us = 0;
        for case in &file.plan.cases {
            let Tried { attempt, blame, is_copy } =
                self.executor.attempt(file, case, &mut builds, schedule.deadlines)?;
            let is_doubtful = blame == Blame::MayLieElsewhere;
            build_us += if is_doubtful { attempt.build_us } else { 0 };
            if let Body::Calls(_) = case.body {
                self.queue.growth().calls_returned();
            }
            if !is_copy {
                self.note_health(&attempt);
            }
            let is_suspect = attempt.outcome.is_bad() && !(schedule.is_final)(&file.id, &case.name, &attempt);
            let attempts_left = if is_suspect {
                schedule.retries.max((is_doubtful || schedule.repeats_every_failure).into())
            } else {
                0
            };
            let suspect = Suspect { case, attempt, other_attempts: Vec::new(), attempts_left };
            if attempts_left == 0 {
                self.shrink_and_settle(file, suspect)?
            } else {
                suspects.push(suspect)
            }
            self.check_device(BREAKDOWNS_TO_DOUBT_DEVICE)?;
        }
        self.queue.growth().file_finished(weight, build_us);
        Ok(())
    }

    fn further_attempts(&mut self, file: &Arc<LoadedFile>, suspects: &mut Vec<Suspect>) -> Result<(), Abort> {
        let schedule = self.queue.schedule;
        while !suspects.is_empty() {
            log::debug!("{}: trying {} cases again in a fresh worker", file.id, suspects.len());
            self.executor.reset();
            let mut builds = Builds::default();
            for suspect in suspects.iter_mut() {
                // Confirming must be cheap. A retry was asked for, so it gets a worker and the time to itself.
                let deadlines = if schedule.retries == 0 {
                    confirming_deadlines(schedule.deadlines, &suspect.attempt)
                } else {
                    self.executor.reset();
                    schedule.deadlines
                };
                let newer = self.executor.attempt(file, suspect.case, &mut builds, deadlines)?.attempt;
                self.weigh(file, suspect, newer);
                if suspect.attempt.decisive().is_some_and(Finding::is_about_start) {
                    self.note_health(&suspect.attempt);
                    self.check_device(BREAKDOWNS_TO_DOUBT_DEVICE)?;
                }
            }
            for suspect in suspects.extract_if(.., |suspect| suspect.attempts_left == 0) {
                self.shrink_and_settle(file, suspect)?;
            }
        }
        Ok(())
    }

    /// Unless retries were asked for, a second attempt only shows whose fault the first was. It excuses nothing,
    /// because a driver that works only in a fresh process is unsound.
    fn weigh(&self, file: &LoadedFile, suspect: &mut Suspect, newer: Attempt) {
        let schedule = self.queue.schedule;
        let is_acceptable =
            newer.outcome.is_good() || (schedule.is_final)(&file.id, &suspect.case.name, &newer);
        match suspect.attempt.decisive() {
            _ if schedule.retries > 0 || !is_acceptable => {}
            Some(finding @ Finding::Lost { phase, loss }) if finding.is_about_start() => {
                let (phase, loss, output) = (*phase, loss.clone(), suspect.attempt.output.clone());
                self.queue.send(Event::Incident(Incident {
                    target: schedule.target,
                    file: None,
                    phase,
                    loss,
                    output,
                }));
            }
            Some(Finding::NotJudged { .. }) => {}
            _ => {
                suspect.attempt.add(Finding::Flaky);
                suspect.attempts_left = 0;
                return suspect.other_attempts.push(newer);
            }
        }
        suspect.take_in(newer);
    }

    /// A known failure is not worth the many attempts that shrinking takes.
    fn shrink_and_settle(&mut self, file: &Arc<LoadedFile>, mut suspect: Suspect) -> Result<(), Stopped> {
        let Suspect { case, attempt, .. } = &mut suspect;
        let is_news =
            attempt.outcome.is_bad() && !(self.queue.schedule.is_final)(&file.id, &case.name, attempt);
        let shrunk = if is_news { self.executor.shrink(file, case, attempt) } else { Ok(()) };
        self.settle(file, suspect);
        shrunk
    }

    fn settle(&self, file: &Arc<LoadedFile>, suspect: Suspect) {
        let Suspect { case, attempt, other_attempts, .. } = suspect;
        let result = CaseResult::new(self.queue.schedule.target, &file.id, &case.name, case.line, attempt);
        self.queue.send(Event::Case(
            CaseResult { other_attempts, bugs: case.bugs.clone(), ..result },
            Some(Arc::clone(file)),
        ));
    }

    fn note_health(&self, attempt: &Attempt) {
        if attempt.is_breakdown() {
            self.queue.breakdowns.fetch_add(1, Ordering::Relaxed);
        } else if attempt.run_us > 0 && attempt.outcome != Outcome::Skip {
            self.queue.breakdowns.store(0, Ordering::Relaxed);
        }
    }

    /// Tells a run of faulty cases from a dead device, with a kernel that cannot go wrong.
    fn check_device(&mut self, least_breakdowns: u32) -> Result<(), Abort> {
        let claim = |count| (count >= least_breakdowns).then_some(0);
        if self.queue.breakdowns.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).is_err() {
            return Ok(());
        }
        log::info!("checking that the device still works");
        let (file, deadlines) = (canary::file(), self.queue.schedule.deadlines);
        self.executor.reset();
        let Tried { attempt, .. } =
            self.executor.attempt(&file, &file.plan.cases[0], &mut Builds::default(), deadlines)?;
        self.executor.end_file();
        if attempt.is_breakdown() { Err(Abort::DeviceLost(attempt.into())) } else { Ok(()) }
    }
}

impl Suspect<'_> {
    /// The newer attempt counts, unless it never got as far as a verdict of its own.
    fn take_in(&mut self, mut newer: Attempt) {
        self.attempts_left -= 1;
        if newer.outcome.is_good() {
            newer.add(Finding::Flaky);
            self.attempts_left = 0;
        }
        let hung_again = (self.attempt.outcome, newer.outcome) == (Outcome::Timeout, Outcome::Timeout);
        let never_began =
            newer.build_us == 0 && newer.run_us == 0 && !newer.findings.iter().any(Finding::is_about_build);
        if !hung_again && !never_began && newer.outcome != Outcome::Skip {
            std::mem::swap(&mut self.attempt, &mut newer);
        }
        self.other_attempts.push(newer);
    }
}

fn confirming_deadlines(usual: Deadlines, first: &Attempt) -> Deadlines {
    let Some(&Finding::Lost { phase, loss: Loss::Deadline { milliseconds } }) = first.decisive() else {
        return usual;
    };
    let shortened = std::time::Duration::from_millis(milliseconds) / SECOND_WAIT_DIVISOR;
    match phase {
        Phase::Discovery | Phase::Context => usual,
        Phase::Build => Deadlines { build: shortened, is_firm: true, ..usual },
        _ => Deadlines { case: shortened, cts_test: shortened, is_firm: true, ..usual },
    }
}
