//! Takes each result as it comes: into the record on disk, the record in memory and the console.
//! It also decides when a run must end early.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroUsize;

use crate::baseline::BoundBaseline;
use crate::host::Stop;
use crate::outcome::{CaseResult, Ending, Entry, Journal, Record};
use crate::plan::FileId;
use crate::report::{Console, headline};
use crate::schedule::Event;

pub struct Collector<'a> {
    pub record: Record,
    pub console: Console,
    baselines: &'a [BoundBaseline],
    journal: Option<&'a Journal>,
    stop: Stop,
    file_indices: HashMap<FileId, usize>,
    fails_left: Option<usize>,
    /// The first reason to end early, other than a signal.
    early_ending: Option<Ending>,
}

impl<'a> Collector<'a> {
    pub fn new(
        record: Record,
        baselines: &'a [BoundBaseline],
        console: Console,
        journal: Option<&'a Journal>,
        stop: Stop,
        max_fails: Option<NonZeroUsize>,
    ) -> Self {
        let file_indices =
            record.header.files.iter().enumerate().map(|(index, file)| (file.id.clone(), index)).collect();
        Self {
            record,
            console,
            baselines,
            journal,
            stop,
            file_indices,
            fails_left: max_fails.map(NonZeroUsize::get),
            early_ending: None,
        }
    }

    pub fn take(&mut self, event: Event) {
        match event {
            Event::Case(result, _) => self.case(result),
            Event::Incident(incident) => {
                let shown = self.console.incident(&self.record, &incident);
                self.keep(Entry::Incident(incident));
                self.check_console(shown);
            }
            Event::Progress { id, share } => {
                let shown = self.console.progress(&id, share);
                self.check_console(shown);
            }
            Event::DeviceLost(canary) => {
                self.end_early(Ending::DeviceLost {
                    cause: format!("on a trivial kernel, {}", headline(&canary)),
                });
            }
        }
    }

    pub fn case(&mut self, result: CaseResult) {
        self.keep(Entry::Case(result.clone()));
        let Some(&index) = self.file_indices.get(&result.file) else { return };
        let (record, baseline) = (&self.record, &self.baselines[result.target.0]);
        let file = &record.header.files[index];
        let is_last = record.finished_in(result.target, &file.id) == file.cases.len();
        let whole = if is_last { baseline.judge_file(record, file) } else { Vec::new() };
        let alone = [baseline.judge_case(file, &result)];
        let judged = if baseline.judges_as_a_whole(&file.id) { &whole[..] } else { &alone };
        let unexpected = judged.iter().filter(|case| case.verdict.is_unexpected()).count();
        let shown = judged.iter().try_for_each(|case| self.console.case(record, case));
        let shown = shown.and_then(|()| self.console.file(record, &whole));
        self.check_console(shown);
        self.fails_left = self.fails_left.map(|left| left.saturating_sub(unexpected));
        if self.fails_left == Some(0) {
            self.end_early(Ending::MaxFails);
        }
    }

    pub fn keep(&mut self, entry: Entry) {
        if let Some(Err(error)) = self.journal.map(|journal| journal.append(&entry)) {
            self.end_early(Ending::WriteFailed { cause: error.to_string() });
        }
        self.record.apply(entry);
    }

    /// A closed pipe means that the reader has had enough, and ends the run like Ctrl-C.
    pub fn check_console(&mut self, written: io::Result<()>) {
        match written {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.end_early(Ending::Interrupted),
            Err(error) => self.end_early(Ending::WriteFailed {
                cause: format!("cannot write to standard output: {error}"),
            }),
        }
    }

    pub fn end_early(&mut self, ending: Ending) {
        self.early_ending.get_or_insert(ending);
        self.stop.request();
    }

    /// Closes the record.
    pub fn finish(mut self) -> (Record, Console) {
        let ending = match self.early_ending.take() {
            Some(
                failed @ (Ending::WriteFailed { .. }
                | Ending::DeviceLost { .. }
                | Ending::BoardLost { .. }
                | Ending::Partial { .. }),
            ) => failed,
            // A stop cuts short each worker's release and exit, and the last check of the device.
            _ if self.record.cases_not_run() == 0 && !self.stop.is_requested() => Ending::Complete,
            early => early.unwrap_or(Ending::Interrupted),
        };
        self.keep(Entry::End(ending));
        if let Some(Err(error)) = self.journal.map(Journal::sync) {
            self.end_early(Ending::WriteFailed { cause: error.to_string() });
        }
        if !matches!(self.record.ending, Some(Ending::WriteFailed { .. })) {
            self.record.ending = self.early_ending.or(self.record.ending);
        }
        (self.record, self.console)
    }
}
