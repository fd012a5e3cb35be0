//! A record together with the verdict on each of its results. Reports are made from this.

use super::{BoundBaseline, Verdict};
use crate::outcome::{CaseResult, FileEntry, Incident, Record, TargetId};

#[derive(Clone, Copy)]
pub struct Judged<'r> {
    pub file: &'r FileEntry,
    pub result: &'r CaseResult,
    pub verdict: Verdict,
}

pub struct Assessment<'r> {
    pub record: &'r Record,
    bindings: Vec<BoundBaseline>,
    /// By target, and then by file.
    judged: Vec<Vec<Vec<Judged<'r>>>>,
}

impl<'r> Assessment<'r> {
    pub fn of(record: &'r Record) -> Self {
        let bindings = BoundBaseline::all(&record.header);
        let judged = record.header.target_ids().zip(&bindings).map(|(target, binding)| {
            record.header.files_of(target).iter().map(|file| binding.judge_file(record, file)).collect()
        });
        Self { record, judged: judged.collect(), bindings }
    }

    pub fn binding(&self, target: TargetId) -> &BoundBaseline {
        &self.bindings[target.0]
    }

    /// Each file, with the results that it has on `target`.
    pub fn files(&self, target: TargetId) -> impl Iterator<Item = (&'r FileEntry, &[Judged<'r>])> {
        self.record.header.files_of(target).iter().zip(self.judged[target.0].iter().map(Vec::as_slice))
    }

    pub fn cases_on(&self, target: TargetId) -> impl Iterator<Item = &Judged<'r>> {
        self.judged[target.0].iter().flatten()
    }

    pub fn cases(&self) -> impl Iterator<Item = &Judged<'r>> {
        self.judged.iter().flatten().flatten()
    }

    /// Whether the baseline or the flakes list allows for a lost worker.
    pub fn excuses(&self, incident: &Incident) -> bool {
        let file = self.record.header.files.iter().find(|file| incident.file.as_ref() == Some(&file.id));
        file.is_some_and(|file| self.binding(incident.target).excuses(incident, file))
    }

    pub fn unexpected_incidents(&self) -> impl Iterator<Item = &'r Incident> {
        self.record.incidents.iter().filter(|incident| !self.excuses(incident))
    }

    pub fn has_surprises(&self) -> bool {
        self.cases().any(|case| case.verdict.is_unexpected()) || self.unexpected_incidents().next().is_some()
    }
}
