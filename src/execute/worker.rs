//! A worker with an open device, and what it has been through so far.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use crate::device::quirks::StickyOptions;
use crate::device::{Device, Phase};
use crate::host::{NoReply, Process, TranscriptPart};
use crate::outcome::{ApiFailure, BuildOutput, Finding};
use crate::plan::{FileId, ProgramId};
use crate::protocol::{Reply, Request, RequestError};

/// A worker that has grown by this much since its first file is leaking, and is replaced.
const MOST_GROWTH: u64 = 512 << 20;

pub struct Worker {
    pub process: Box<dyn Process>,
    /// The programs of the present file that it holds.
    pub built: HashMap<ProgramId, BuiltProgram>,
    /// `None` until it has been given a case.
    pub last_file: Option<FileId>,
    /// Those that it has built with.
    pub sticky_options: StickyOptions,
    /// It has failed a case that provokes errors. What the driver kept of that may crash its exit, and is no new fault.
    pub has_mishandled_error: bool,
    /// An empty kernel has built under each of these.
    pub accepted_options: HashSet<String>,
    first_size: Option<u64>,
}

/// What the driver said while it built a program, for each case that uses it.
#[derive(Default)]
pub struct BuiltProgram {
    pub output: Arc<BuildOutput>,
    pub transcript: Option<TranscriptPart>,
}

impl Worker {
    pub fn new(process: Box<dyn Process>) -> Self {
        Self {
            process,
            built: HashMap::new(),
            last_file: None,
            sticky_options: StickyOptions::default(),
            has_mishandled_error: false,
            accepted_options: HashSet::new(),
            first_size: None,
        }
    }

    pub fn ask(&mut self, request: &Request, phase: Phase, limit: Duration) -> Result<Reply, NoReply> {
        self.process.request(request, phase, limit)?;
        self.process.reply()
    }

    /// The finding, if the device would not open.
    pub fn open(&mut self, device: &Device, limit: Duration) -> Result<Option<Finding>, NoReply> {
        match self.ask(&Request::Open(Box::new(device.clone())), Phase::Discovery, limit)? {
            Reply::Opened(status) => {
                Ok(status.err().map(|error| Finding::NoWorker { cause: error.to_string() }))
            }
            _ => Err(self.process.garbled()),
        }
    }

    pub fn forget_programs(&mut self, limit: Duration) -> Result<(), NoReply> {
        if std::mem::take(&mut self.built).is_empty() {
            return Ok(());
        }
        match self.ask(&Request::Forget, Phase::Release, limit)? {
            Reply::Forgotten => Ok(()),
            _ => Err(self.process.garbled()),
        }
    }

    pub fn is_leaking(&mut self) -> bool {
        self.process
            .resident_bytes()
            .is_some_and(|size| size > *self.first_size.get_or_insert(size) + MOST_GROWTH)
    }
}

pub fn finding_of(error: RequestError, phase: Phase) -> Finding {
    match error {
        RequestError::Skip(reason) => Finding::Skipped { reason },
        RequestError::Api { error, subject, line } => {
            Finding::Api(ApiFailure { error, subject, line, phase })
        }
        RequestError::OutOfMemory => out_of_memory(),
        RequestError::Binding { problem, line } => Finding::Binding { problem, line },
        RequestError::NotRefused { expected, error, subject, launch } => {
            Finding::NotRefused { subject, launch, line: expected.line, expected: expected.names(), error }
        }
    }
}

pub fn out_of_memory() -> Finding {
    Finding::NotJudged { cause: "this machine has too little memory for the case's data".to_owned() }
}
