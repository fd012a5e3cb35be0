//! `--rerun-failed`: what was unexpected in a record, and whether a new run really repeats it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::error::SessionError;
use crate::baseline::Assessment;
use crate::outcome::{FileEntry, Journal, RunHeader, Target};
use crate::plan::{CaseName, FileId};
use crate::source::SuiteName;

pub struct Failures {
    pub cases: HashMap<FileId, HashSet<CaseName>>,
    /// All the record's files that remain, because a file's id can depend on which suites take part.
    pub paths: Vec<PathBuf>,
    pub suites: Vec<SuiteName>,
    /// Those that had an unexpected outcome.
    targets: Vec<Target>,
}

impl Failures {
    pub fn load(path: &Path) -> Result<Self, SessionError> {
        let record = Journal::load(path)?;
        if let Some(cause) = record.incompleteness() {
            log::warn!("the run in {} is incomplete: {cause}", path.display());
        }
        let mut cases: HashMap<FileId, HashSet<CaseName>> = HashMap::new();
        let mut targets = HashSet::new();
        for case in Assessment::of(&record).cases().filter(|case| case.verdict.is_unexpected()) {
            cases.entry(case.file.id.clone()).or_default().insert(case.result.case.clone());
            targets.insert(case.result.target);
        }
        if cases.is_empty() {
            return Err(SessionError::NothingSelected("no case has an unexpected outcome in that record"));
        }
        let header = &record.header;
        let remains = |file: &&FileEntry| cases.contains_key(&file.id) || Path::new(&file.path).exists();
        let own_files = header.files.iter().filter(|file| file.suite.is_none());
        let paths = own_files.filter(remains).map(|file| PathBuf::from(&file.path)).collect();
        let took_part = |suite: &SuiteName| {
            header.files.iter().flat_map(|it| &it.suite).any(|it| it.as_str() == suite.to_string())
        };
        let suites = SuiteName::EACH.into_iter().filter(took_part).collect();
        let targets =
            header.target_ids().filter(|id| targets.contains(id)).map(|id| header.target(id).clone());
        Ok(Self { cases, paths, suites, targets: targets.collect() })
    }

    /// Trying another device or other options is a fair use, but a pass there must not be taken for a fix.
    pub fn warn_of_differences(&self, now: &RunHeader) {
        for before in &self.targets {
            let is_same = |target: &Target| {
                (&target.device.name, &target.device.platform.name, &target.build_options)
                    == (&before.device.name, &before.device.platform.name, &before.build_options)
            };
            if !now.targets.iter().any(is_same) {
                let command = shlex::try_join(before.rerun.iter().map(String::as_str)).unwrap_or_default();
                log::warn!(
                    "this run leaves out the device or the build options of failures on {}; for those, \
                     add --rerun-failed to: {command}",
                    before.device
                );
            }
        }
        let selected: HashSet<_> =
            now.files.iter().flat_map(|file| file.cases.iter().map(|case| (&file.id, case))).collect();
        let wanted = self.cases.iter().flat_map(|(file, cases)| cases.iter().map(move |case| (file, case)));
        let missing = wanted.filter(|wanted| *wanted.1 != CaseName::invalid() && !selected.contains(wanted));
        let missing: Vec<String> = missing.map(|(file, case)| file.case(case)).collect();
        if let Some(first) = missing.iter().min() {
            log::warn!("{} of the failed cases are gone or not selected, such as {first}", missing.len());
        }
    }
}
