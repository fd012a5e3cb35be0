//! Runs a [`crate::plan::Body::Steps`]: the worker sends back each object that is checked, and it is judged here.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::worker::{Worker, finding_of, out_of_memory};
use crate::compare::{self, Mode};
use crate::device::Phase;
use crate::host::{KeptBuffers, NoReply};
use crate::outcome::{Attempt, Finding, Outcome};
use crate::plan::{Expectation, Steps};
use crate::protocol::{Guards, Reply, Request, RunReport, StrayWrite};

/// Of one case's failed checks. Finding the shape of each goes over all the case's steps.
const MOST_PICTURED: usize = 32;
/// Several times as many as there are.
const MOST_FORMATS: usize = 2000;

impl Worker {
    /// Takes the steps, and judges each check. What was found before a crash stays in `attempt`.
    pub fn run_steps(
        &mut self,
        steps: &Steps,
        (mode, kept): (Mode, &KeptBuffers),
        guards: Guards,
        limit: Duration,
        attempt: &mut Attempt,
    ) -> Result<(), NoReply> {
        self.process.request(&Request::Run(steps.procedure.clone(), guards), Phase::Setup, limit)?;
        let objects = &steps.procedure.objects;
        let all_bytes = objects.iter().map(|object| object.byte_size()).fold(0, u64::saturating_add);
        let mut bytes = Vec::new();
        let (mut checks, all_checks, mut is_out_of_memory) = (0, steps.procedure.check_count(), false);
        // A repeated check reports its first failure only.
        let mut failed = BTreeSet::new();
        let RunReport { status, phase, overruns, stray_writes, image_formats } = loop {
            match self.process.reply()? {
                Reply::Chunk(chunk) if (bytes.len() + chunk.len()) as u64 / 2 <= all_bytes => {
                    is_out_of_memory |= bytes.try_reserve(chunk.len()).is_err();
                    if !is_out_of_memory {
                        bytes.extend(chunk);
                    }
                }
                Reply::Check(_) if is_out_of_memory => {}
                Reply::Check(id) if checks < all_checks => {
                    let size = |expectation: &&Expectation| {
                        expectation.objects().iter().map(|id| objects[id.0].byte_size()).sum::<u64>()
                            == bytes.len() as u64
                    };
                    let expectation =
                        steps.expectations.get(id.0).filter(size).ok_or_else(|| self.process.garbled())?;
                    let start = Instant::now();
                    let object = &objects[expectation.object.0];
                    let mismatch =
                        compare::judge(expectation, object, &bytes, mode).filter(|_| failed.insert(id));
                    if *kept == KeptBuffers::All || (mismatch.is_some() && *kept != KeptBuffers::None) {
                        attempt.read_back.insert(id, bytes[..object.byte_size() as usize].into());
                    }
                    if let Some(mut mismatch) = mismatch {
                        if failed.len() <= MOST_PICTURED {
                            mismatch.pictures =
                                compare::draw(&steps.procedure, expectation, &bytes, mode).map(Box::new);
                        }
                        attempt.add(Finding::Mismatch(mismatch));
                    }
                    self.process.extend_deadline(start.elapsed());
                    bytes.clear();
                    checks += 1;
                }
                Reply::Ran(report) => break report,
                _ => return Err(self.process.garbled()),
            }
        };
        attempt.seen.image_formats.extend(image_formats.into_iter().take(MOST_FORMATS));
        match status {
            Ok(()) if is_out_of_memory => attempt.add(out_of_memory()),
            Ok(()) if checks == all_checks => {}
            Ok(()) => return Err(self.process.garbled()),
            Err(error) => attempt.add(finding_of(error, phase)),
        }
        for overrun in overruns {
            let object = objects.get(overrun.object.0).ok_or_else(|| self.process.garbled())?;
            // Piglit has no guards, so it passes such a case.
            let outcome = if mode == Mode::Piglit { Outcome::Warn } else { Outcome::Fail };
            attempt.add_as(
                outcome,
                Finding::Overrun { subject: object.label.clone(), line: object.line, bytes: overrun.bytes },
            );
        }
        for StrayWrite { object, margin, bytes } in stray_writes {
            let object = objects.get(object.0).ok_or_else(|| self.process.garbled())?;
            attempt.add(Finding::StrayWrite {
                subject: object.label.clone(),
                line: object.line,
                margin,
                bytes,
            });
        }
        Ok(())
    }
}

/// Printed text means something only if every launch was made.
pub fn judge_printed(steps: &Steps, stdout: &[u8], attempt: &mut Attempt) {
    let ran_to_its_end = attempt
        .findings
        .iter()
        .all(|it| matches!(it, Finding::Mismatch(_) | Finding::Overrun { .. } | Finding::StrayWrite { .. }));
    if let Some(printed) = steps.printed.as_ref().filter(|_| ran_to_its_end)
        && let Some(mismatch) = compare::judge_printed(printed, stdout)
    {
        attempt.add(Finding::Printed(mismatch));
    }
}
