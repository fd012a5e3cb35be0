//! A worker with an open device: builds programs, runs cases, and turns replies into findings.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::process::{Cut, Process};
use crate::compare::{self, Mode};
use crate::device::{Device, Phase};
use crate::outcome::{Attempt, Finding};
use crate::plan::{BuildExpectation, Expectation, FileId, Program, ProgramId, Recipe, Steps};
use crate::protocol::{BuildReport, Reply, Request, RequestError, RunReport};

/// A worker that has grown by this much since its first file is leaking, and is replaced.
const MOST_GROWTH: u64 = 512 << 20;

pub struct Worker {
    pub process: Process,
    /// The programs of the present file that it holds.
    pub built: HashSet<ProgramId>,
    /// `None` until it has been given a case.
    pub last_file: Option<FileId>,
    /// It has built with `-w`. NVIDIA's compiler keeps that for the life of the process, and then
    /// caches as built what `-Werror` should have refused, so no later attempt could put it right.
    pub is_silenced: bool,
    first_size: Option<u64>,
}

impl Worker {
    pub fn new(process: Process) -> Self {
        Self { process, built: HashSet::new(), last_file: None, is_silenced: false, first_size: None }
    }

    fn ask(&mut self, request: &Request, phase: Phase, limit: Duration) -> Result<Reply, Cut> {
        self.process.request(request, phase, limit)?;
        self.process.reply()
    }

    /// The finding, if the device would not open.
    pub fn open(&mut self, device: &Device, limit: Duration) -> Result<Option<Finding>, Cut> {
        match self.ask(&Request::Open(Box::new(device.clone())), Phase::Discovery, limit)? {
            Reply::Opened(status) => {
                Ok(status.err().map(|error| Finding::NoWorker { cause: error.to_string() }))
            }
            _ => Err(self.process.garbled()),
        }
    }

    pub fn build(
        &mut self,
        id: ProgramId,
        program: &Program,
        recipe: Recipe,
        limit: Duration,
    ) -> Result<Vec<Finding>, Cut> {
        self.is_silenced |= program.silences_warnings();
        let Reply::Built(BuildReport { status, log }) =
            self.ask(&Request::Build { program: id, recipe }, Phase::Build, limit)?
        else {
            return Err(self.process.garbled());
        };
        let log: Arc<str> = log.into();
        if status.is_ok() {
            self.built.insert(id);
        }
        let fault = match (status, program.expectation) {
            (Ok(()), BuildExpectation::Builds) => None,
            (Ok(()), BuildExpectation::Fails) => Some(Finding::BuiltUnexpectedly),
            (Err(RequestError::Api { error, .. }), BuildExpectation::Fails) if error.rejects_program() => {
                None
            }
            (Err(RequestError::Api { error, .. }), _) if error.rejects_program() => {
                Some(Finding::BuildFailed { error, log: log.clone() })
            }
            (Err(halt), _) => Some(finding_of(halt)),
        };
        let unmatched = program.log_patterns.iter().filter(|(_, pattern)| !pattern.is_match(&log));
        let unmatched = unmatched.map(|(line, pattern)| Finding::LogMismatch {
            line: *line,
            pattern: pattern.to_string(),
            log: log.clone(),
        });
        Ok(fault.map_or_else(|| unmatched.collect(), |fault| vec![fault]))
    }

    /// Runs `case` and judges it. What was found before a crash stays in `attempt`.
    pub fn run(
        &mut self,
        case: &Steps,
        mode: Mode,
        limit: Duration,
        attempt: &mut Attempt,
    ) -> Result<(), Cut> {
        self.process.request(&Request::Run(case.procedure.clone()), Phase::Setup, limit)?;
        let objects = &case.procedure.objects;
        let all_bytes = objects.iter().map(|object| object.byte_size()).fold(0, u64::saturating_add);
        let mut bytes = Vec::new();
        let mut checks = 0;
        // A repeated check reports its first failure only.
        let mut failed = BTreeSet::new();
        let RunReport { status, overruns } = loop {
            match self.process.reply()? {
                Reply::Chunk(chunk) if (bytes.len() + chunk.len()) as u64 / 2 <= all_bytes => {
                    bytes.extend(chunk)
                }
                Reply::Check(id) => {
                    let size = |expectation: &&Expectation| {
                        expectation.objects().iter().map(|id| objects[id.0].byte_size()).sum::<u64>()
                            == bytes.len() as u64
                    };
                    let expectation =
                        case.expectations.get(id.0).filter(size).ok_or_else(|| self.process.garbled())?;
                    let start = Instant::now();
                    if let Some(mut mismatch) =
                        compare::judge(expectation, &objects[expectation.object.0], &bytes, mode)
                        && failed.insert(id)
                    {
                        mismatch.pictures =
                            compare::draw(&case.procedure, expectation, &bytes, mode).map(Box::new);
                        attempt.add(Finding::Mismatch(mismatch));
                    }
                    self.process.excuse(start.elapsed());
                    bytes.clear();
                    checks += 1;
                }
                Reply::Ran(report) => break report,
                _ => return Err(self.process.garbled()),
            }
        };
        match status {
            Ok(()) if checks == case.procedure.check_count() => {}
            Ok(()) => return Err(self.process.garbled()),
            Err(halt) => attempt.add(finding_of(halt)),
        }
        for overrun in overruns {
            let object = objects.get(overrun.object.0).ok_or_else(|| self.process.garbled())?;
            attempt.add(Finding::Overrun {
                subject: object.label.clone(),
                line: object.line,
                bytes: overrun.bytes,
            });
        }
        Ok(())
    }

    pub fn forget_programs(&mut self, limit: Duration) -> Result<(), Cut> {
        if std::mem::take(&mut self.built).is_empty() {
            return Ok(());
        }
        match self.ask(&Request::Forget, Phase::Release, limit)? {
            Reply::Forgotten => Ok(()),
            _ => Err(self.process.garbled()),
        }
    }

    pub fn has_outgrown_itself(&mut self) -> bool {
        self.process
            .resident_bytes()
            .is_some_and(|size| size > *self.first_size.get_or_insert(size) + MOST_GROWTH)
    }
}

pub fn finding_of(halt: RequestError) -> Finding {
    match halt {
        RequestError::Skip(reason) => Finding::Skipped { reason },
        RequestError::Api { error, subject, line } => Finding::Api { error, subject, line },
        RequestError::Binding { problem, line } => Finding::Binding { problem, line },
    }
}
