//! One of the pool's threads. It takes file after file, and sees to it that no case is blamed
//! for another: a bad outcome from a used worker is tried again in a fresh one.

use std::sync::atomic::Ordering;

use super::attempt::{FailedBuilds, Slot, Stopped, Trial, is_breakdown};
use super::canary;
use super::pool::{Deadlines, Event, Job, Shared};
use crate::device::Phase;
use crate::outcome::{Attempt, CaseResult, Finding, Loss, Outcome};
use crate::plan::{Case, FileId};

/// After this many breakdowns with no healthy launch between them, the device itself is tested.
const BREAKDOWNS_TO_DOUBT_DEVICE: u32 = 3;
/// A hang gets this fraction of its time again: enough to pass, if it was not the case's doing.
const SECOND_WAIT_DIVISOR: u32 = 5;

pub struct Lane<'a> {
    shared: &'a Shared<'a>,
    slot: Slot<'a>,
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

impl<'a> Lane<'a> {
    pub fn run(shared: &'a Shared<'a>, index: usize) {
        let mut lane = Self { shared, slot: Slot::new(shared, index) };
        while let Some(job) = shared.next_job() {
            let mut suspects = Vec::new();
            match lane.run_file(&job, &mut suspects) {
                Ok(()) => lane.slot.end_file(),
                // Unconfirmed outcomes are left for a resumed run to settle.
                Err(Abort::Stopped) => return,
                Err(Abort::DeviceLost(canary)) => {
                    // No worker can confirm these, and one of them may be the cause.
                    suspects.into_iter().for_each(|suspect| lane.settle(&job, suspect));
                    shared.stop().request();
                    return shared.send(Event::DeviceLost(*canary));
                }
            }
        }
        lane.slot.retire();
        lane.slot.await_leaving();
    }

    fn run_file<'j>(&mut self, job: &Job<'j>, suspects: &mut Vec<Suspect<'j>>) -> Result<(), Abort> {
        let run = self.shared.run;
        let mut failed = FailedBuilds::new();
        let mut build_us = 0;
        for &case in &job.cases {
            let was_unbuilt = case.programs.iter().any(|program| failed.contains_key(program));
            let Trial { attempt, doubtful } = self.slot.attempt(job, case, &mut failed, run.deadlines)?;
            build_us += if doubtful { attempt.build_us } else { 0 };
            if !was_unbuilt {
                self.note_health(&attempt);
            }
            let is_suspect = attempt.outcome.is_bad() && !(run.is_final)(job.id, &case.name, &attempt);
            let attempts_left = if is_suspect { run.options.retries.max(doubtful.into()) } else { 0 };
            let suspect = Suspect { case, attempt, other_attempts: Vec::new(), attempts_left };
            if attempts_left == 0 {
                self.settle(job, suspect)
            } else {
                suspects.push(suspect)
            }
            self.check_device()?;
        }
        self.shared.growth().file_finished(job, build_us);

        while !suspects.is_empty() {
            log::debug!("{}: trying {} cases again in a fresh worker", job.id, suspects.len());
            self.slot.retire();
            failed.clear();
            for suspect in suspects.iter_mut() {
                // Confirming must be cheap. A retry was asked for, so it gets a worker and the time to itself.
                let deadlines = if run.options.retries == 0 {
                    confirming_deadlines(run.deadlines, &suspect.attempt)
                } else {
                    self.slot.retire();
                    run.deadlines
                };
                suspect.take_in(self.slot.attempt(job, suspect.case, &mut failed, deadlines)?.attempt);
                if matches!(
                    suspect.attempt.decisive(),
                    Some(
                        Finding::NoWorker { .. }
                            | Finding::Lost { phase: Phase::Discovery | Phase::Context, .. }
                    )
                ) {
                    self.note_health(&suspect.attempt);
                    self.check_device()?;
                }
            }
            suspects
                .extract_if(.., |suspect| suspect.attempts_left == 0)
                .for_each(|suspect| self.settle(job, suspect));
        }
        Ok(())
    }

    fn settle(&self, job: &Job, suspect: Suspect) {
        let Suspect { case, attempt, other_attempts, .. } = suspect;
        let (target, file) = (self.shared.run.target, job.id.clone());
        self.shared.send(Event::Case(CaseResult {
            target,
            file,
            case: case.name.clone(),
            line: case.line,
            attempt,
            other_attempts,
        }));
    }

    fn note_health(&self, attempt: &Attempt) {
        if is_breakdown(attempt) {
            self.shared.breakdowns.fetch_add(1, Ordering::Relaxed);
        } else if attempt.run_us > 0 && attempt.outcome != Outcome::Skip {
            self.shared.breakdowns.store(0, Ordering::Relaxed);
        }
    }

    /// Tells a run of faulty cases from a dead device, with a kernel that cannot go wrong.
    fn check_device(&mut self) -> Result<(), Abort> {
        let claim = |count| (count >= BREAKDOWNS_TO_DOUBT_DEVICE).then_some(0);
        if self.shared.breakdowns.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).is_err() {
            return Ok(());
        }
        log::info!("checking that the device still works");
        let (id, plan) = (FileId::new("(device check)"), canary::plan());
        let job = Job { id: &id, plan: &plan, cases: Vec::new() };
        self.slot.retire();
        let trial =
            self.slot.attempt(&job, &plan.cases[0], &mut FailedBuilds::new(), self.shared.run.deadlines)?;
        self.slot.end_file();
        if is_breakdown(&trial.attempt) { Err(Abort::DeviceLost(trial.attempt.into())) } else { Ok(()) }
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
        Phase::Build => Deadlines { build: shortened, ..usual },
        _ => Deadlines { case: shortened, ..usual },
    }
}
