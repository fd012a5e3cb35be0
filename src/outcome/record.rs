//! A run as a whole, in memory. Reports read this and nothing else.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CaseResult, Entry, FileEntry, Loss, Outcome, Output, RunHeader, TargetId};
use crate::device::Phase;
use crate::plan::{CaseName, FileId, SkipReason};

/// A worker that was lost while no case was running in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    pub target: TargetId,
    /// The last file that it served.
    pub file: Option<FileId>,
    pub phase: Phase,
    pub loss: Loss,
    #[serde(flatten)]
    pub output: Output,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Ending {
    Complete,
    Interrupted,
    MaxFails,
    DeviceLost {
        cause: String,
    },
    /// It did not come back, so it is not known whether it rebooted.
    BoardLost {
        cause: String,
    },
    /// A report or the record itself could not be written.
    WriteFailed {
        cause: String,
    },
    /// It lacks something that it was meant to have, such as a shard or a case to run again.
    Partial {
        cause: String,
    },
    /// From a later release.
    #[serde(untagged)]
    Unknown(serde_json::Value),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete => f.write_str("every case has a result"),
            Self::Interrupted => f.write_str("it was interrupted"),
            Self::MaxFails => f.write_str("it reached --max-fails"),
            Self::DeviceLost { cause } => write!(f, "the device stopped working ({cause})"),
            Self::BoardLost { cause } => write!(f, "the board was lost: {cause}"),
            Self::WriteFailed { cause } | Self::Partial { cause } => f.write_str(cause),
            Self::Unknown(ending) => write!(f, "it ended with {ending}"),
        }
    }
}

pub struct Record {
    pub header: RunHeader,
    results: HashMap<(TargetId, FileId), HashMap<CaseName, CaseResult>>,
    pub incidents: Vec<Incident>,
    /// `None` while the run goes on, and for one that was killed.
    pub ending: Option<Ending>,
}

impl Record {
    pub fn new(header: RunHeader) -> Self {
        Self { header, results: HashMap::new(), incidents: Vec::new(), ending: None }
    }

    pub fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Case(result) => {
                self.results
                    .entry((result.target, result.file.clone()))
                    .or_default()
                    .insert(result.case.clone(), result);
            }
            Entry::Incident(incident) => self.incidents.push(incident),
            Entry::TimeUp => {
                let is_kept =
                    Vec::from_iter(self.header.files.iter().map(|file| !self.was_passed_over(file)));
                let (mut files, mut positions) = (is_kept.iter(), is_kept.iter());
                self.header.files.retain(|_| files.next() == Some(&true));
                self.header
                    .shard
                    .iter_mut()
                    .for_each(|it| it.positions.retain(|_| positions.next() == Some(&true)));
            }
            Entry::End(ending) => self.ending = Some(ending),
            Entry::Baseline { target, baseline } => {
                self.header.targets[target.0].lists.baseline = Some(baseline);
            }
            Entry::Begin { .. } => self.ending = None,
            Entry::Run(_) | Entry::Start(_) | Entry::Unknown => {}
        }
    }

    /// Whether it is a block of random kernels that the first target has not begun. Lists skip cases beforehand.
    pub fn was_passed_over(&self, file: &FileEntry) -> bool {
        let is_listed = |it: &CaseResult| it.attempt.skip_reason() == Some(&SkipReason::Listed);
        file.id.is_of_random_kernels() && self.results_in(TargetId(0), file).all(is_listed)
    }

    /// Takes over the results and incidents of `other`, whose targets `renumber` finds here.
    pub(super) fn take_results(&mut self, other: Self, renumber: impl Fn(TargetId) -> TargetId) {
        for result in other.results.into_values().flat_map(HashMap::into_values) {
            self.apply(Entry::Case(CaseResult { target: renumber(result.target), ..result }));
        }
        for incident in other.incidents {
            self.incidents.push(Incident { target: renumber(incident.target), ..incident });
        }
    }

    pub fn result(&self, target: TargetId, file: &FileId, case: &CaseName) -> Option<&CaseResult> {
        self.results.get(&(target, file.clone()))?.get(case)
    }

    /// How many of a file's cases have a result.
    pub fn finished_in(&self, target: TargetId, file: &FileId) -> usize {
        self.results.get(&(target, file.clone())).map_or(0, HashMap::len)
    }

    /// The results of one file, in file order.
    pub fn results_in<'a>(
        &'a self,
        target: TargetId,
        file: &'a FileEntry,
    ) -> impl Iterator<Item = &'a CaseResult> {
        let results = self.results.get(&(target, file.id.clone()));
        file.cases.iter().filter_map(move |case| results?.get(case))
    }

    /// Every file once for each target, in order.
    pub fn files(&self) -> impl Iterator<Item = (TargetId, &FileEntry)> {
        self.header
            .target_ids()
            .flat_map(|target| self.header.files_of(target).iter().map(move |file| (target, file)))
    }

    pub fn results(&self) -> impl Iterator<Item = &CaseResult> {
        self.files().flat_map(|(target, file)| self.results_in(target, file))
    }

    pub fn anything_ran_on(&self, target: TargetId) -> bool {
        // Without a compiler, the ladder passes its lowest rungs and launches nothing.
        let lacks_compiler = self.header.target(target).device.lacks_compiler;
        let counts = |file: &&FileEntry| {
            !(lacks_compiler && file.suite.as_ref().is_some_and(|suite| suite.as_str() == "smoke"))
        };
        let files = self.header.files_of(target).iter().filter(counts);
        files.flat_map(|file| self.results_in(target, file)).any(|result| result.outcome() != Outcome::Skip)
    }

    /// Why a complete run shows nothing of one of its targets, if it does not.
    pub fn idleness(&self) -> Option<String> {
        let idle = self.header.target_ids().find(|&target| !self.anything_ran_on(target))?;
        let on = if self.header.targets.len() > 1 {
            format!(" on {}", self.header.target(idle).name)
        } else {
            String::new()
        };
        let why = if self.header.files.is_empty() {
            "no file fell to this shard"
        } else if self.header.target(idle).device.lacks_compiler {
            "every case that has a kernel was skipped"
        } else {
            "every case was skipped"
        };
        self.incompleteness().is_none().then(|| format!("Nothing ran{on}: {why}."))
    }

    /// Whether a resumed run would have anything left to do.
    pub fn is_finished(&self) -> bool {
        self.cases_not_run() == 0
    }

    pub fn cases_not_run(&self) -> usize {
        self.header.case_count() - self.results().count()
    }

    /// Why the record lacks results, if it does.
    pub fn incompleteness(&self) -> Option<String> {
        match &self.ending {
            Some(Ending::Complete) if self.cases_not_run() == 0 => None,
            Some(Ending::Complete) => Some("some results are missing".to_owned()),
            Some(ending) => Some(ending.to_string()),
            None => Some("it was killed, or is still going".to_owned()),
        }
    }
}
