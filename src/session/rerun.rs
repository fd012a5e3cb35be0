//! `--rerun-failed`: what was unexpected in a record, and whether a new run really repeats it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::error::SessionError;
use super::header::all_entries;
use crate::baseline::Assessment;
use crate::device::Device;
use crate::outcome::{CaseResult, FileEntry, Journal, Options, Record, RunHeader, ShortName, Target};
use crate::plan::{CaseName, ExternalOrigin, FileId, SkipReason};
use crate::source::{RandomKernels, Suite, SuiteName};

pub struct Failures {
    pub cases: HashMap<FileId, HashSet<CaseName>>,
    /// All the record's files that remain, because a file's id can depend on which suites take part.
    pub paths: Vec<PathBuf>,
    pub suites: Vec<SuiteName>,
    /// Those of other suites' programs that failed.
    pub trees: Vec<ExternalOrigin>,
    /// The record's file.
    pub record: PathBuf,
    pub options: Options,
    /// Those that had an unexpected outcome.
    pub targets: Vec<Target>,
    /// The cases that had run and gone wrong, and where.
    went_wrong: HashMap<String, Vec<TargetKey>>,
}

/// What stays the same of a target when its driver is mended, or other targets are left out.
#[derive(PartialEq)]
struct TargetKey {
    platform: String,
    device: String,
    configuration: Option<ShortName>,
}

impl From<&Target> for TargetKey {
    fn from(Target { device, configuration, .. }: &Target) -> Self {
        let (platform, device) = (device.platform.name.clone(), device.name.clone());
        Self { platform, device, configuration: configuration.clone() }
    }
}

impl Failures {
    pub fn load(path: &Path) -> Result<Self, SessionError> {
        let record = Journal::load(path)?;
        if let Some(cause) = record.incompleteness() {
            log::warn!("the run in {} is incomplete: {cause}", path.display());
        }
        let mut cases: HashMap<FileId, HashSet<CaseName>> = HashMap::new();
        let (mut targets, mut went_wrong) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
        for case in Assessment::of(&record).cases().filter(|case| case.verdict.is_unexpected()) {
            cases.entry(case.file.id.clone()).or_default().insert(case.result.case.clone());
            targets.insert(case.result.target);
            if case.result.outcome().is_bad() {
                let target = record.header.target(case.result.target);
                went_wrong.entry(case.result.id()).or_default().push(target.into());
            }
        }
        if cases.is_empty() {
            return Err(SessionError::NothingSelected("no case has an unexpected outcome in that record"));
        }
        let header = &record.header;
        let remains =
            |file: &&FileEntry| cases.contains_key(&file.id) || Path::new(file.typeable_path()).exists();
        let own_files = header.files.iter().filter(|file| file.suite.is_none() && file.external.is_none());
        let failed = header.files.iter().filter(|file| cases.contains_key(&file.id));
        let mut trees = Vec::from_iter(failed.filter_map(|file| file.external.clone()));
        trees.dedup();
        let paths = own_files.filter(remains).map(|file| PathBuf::from(file.typeable_path())).collect();
        let took_part = |suite: &SuiteName| {
            header.files.iter().flat_map(|it| &it.suite).any(|it| it.as_str() == suite.to_string())
        };
        let suites =
            SuiteName::EACH.into_iter().filter(took_part).filter(|it| *it != SuiteName::Fuzz).collect();
        let targets =
            header.target_ids().filter(|id| targets.contains(id)).map(|id| header.target(id).clone());
        let (options, record) = (header.options.clone(), Journal::file_at(path));
        Ok(Self { cases, paths, suites, trees, record, options, targets: targets.collect(), went_wrong })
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
    }

    pub fn seeds(&self) -> BTreeSet<u32> {
        let ids = self.cases.iter().flat_map(|(file, cases)| cases.iter().map(|case| file.case(case)));
        ids.filter_map(|id| RandomKernels::seed_of(&id)).collect()
    }

    /// The value that the record's run was given for `flag`.
    pub fn flag(&self, flag: &str) -> Option<&str> {
        self.targets
            .iter()
            .flat_map(|target| target.rerun.windows(2))
            .find(|pair| pair[0] == flag)
            .map(|pair| pair[1].as_str())
    }

    pub(super) fn were_on(&self, device: &Device, configuration: Option<&ShortName>) -> bool {
        self.targets
            .iter()
            .any(|target| target.device == *device && target.configuration.as_ref() == configuration)
    }

    /// Why a green rerun would not show that the failures are mended: one is gone, is now skipped, or
    /// is left out though the flags did not narrow the selection.
    pub(super) fn shortfall(&self, suite: &Suite, record: &Record, is_narrowed: bool) -> Option<String> {
        let read: HashMap<FileId, FileEntry> =
            all_entries(suite).into_iter().map(|file| (file.id.clone(), file)).collect();
        let mut lost = HashSet::new();
        for (id, cases) in &self.cases {
            let names: HashSet<_> = read.get(id).into_iter().flat_map(FileEntry::all_cases).collect();
            let is_gone = |case: &&CaseName| match read.contains_key(id) {
                true => {
                    !names.contains(case)
                        && !names.contains(&CaseName::invalid())
                        && **case != CaseName::invalid()
                }
                false => !suite.may_hold(id.as_str()),
            };
            let is_left_out = |case: &CaseName| {
                !is_narrowed
                    && read.get(id).is_some_and(|it| it.cases.is_empty() || it.left_out.contains(case))
            };
            lost.extend(cases.iter().filter(|case| is_gone(case) || is_left_out(case)).map(|it| id.case(it)));
        }
        let (ran, skipped): (Vec<_>, Vec<_>) = record
            .results()
            .partition(|it| it.attempt.skip_reason().is_none_or(|it| *it == SkipReason::Listed));
        let ran: HashSet<String> = ran.into_iter().map(CaseResult::id).collect();
        for result in skipped {
            let (id, here) = (result.id(), record.header.target(result.target).into());
            if self.went_wrong.get(&id).is_some_and(|there| there.contains(&here) || !ran.contains(&id)) {
                lost.insert(id);
            }
        }
        Some(format!("{} of the failed cases did not run again, such as {}", lost.len(), lost.iter().min()?))
    }
}
