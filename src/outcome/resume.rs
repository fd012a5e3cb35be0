//! Takes up a stored run: checks that it is the same run, and finds the cases that ended it.

use std::collections::{BTreeMap, HashMap};

use super::journal::Stored;
use super::sameness::{self, RunDifference};
use super::{CaseResult, Ending, Entry, FileEntry, Finding, Record, RunHeader, Start};
use crate::plan::Line;

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("the driver has changed: the run began on {before}, and this is {now}")]
    Driver { before: String, now: String },
    #[error("the options have changed: {0}")]
    Options(String),
    #[error("the tests have changed: {0}")]
    Tests(String),
}

pub enum Resumption {
    /// With the results to add for cases that must not be run again.
    Continue(Box<Record>, Vec<CaseResult>),
    /// The stored results would be stale, for this reason.
    Afresh(&'static str),
}

pub fn resume(stored: Stored, now: &RunHeader, boot_id: &str) -> Result<Resumption, ResumeError> {
    let mut record = Record::new(stored.header);
    let mut deaths = Deaths::default();
    for entry in stored.entries {
        match &entry {
            Entry::Begin { boot_id } => deaths.begin(boot_id, &record),
            Entry::Start(start) => {
                deaths.last_starts.insert(start.lane, start.clone());
            }
            Entry::End(Ending::BoardLost { .. }) => {}
            Entry::End(_) => deaths.last_starts.clear(),
            _ => {}
        }
        record.apply(entry);
    }
    if record.is_finished() {
        return Ok(Resumption::Afresh("that run is finished"));
    }
    let before = &record.header;
    if before.targets.iter().any(|before| before.binaries.is_empty()) {
        return Ok(Resumption::Afresh("another build of clcheck began that run"));
    }
    check_same_run(before, now)?;
    if sameness::has_other_binaries(before, now) {
        return Ok(Resumption::Afresh(
            "the driver or clcheck has been rebuilt since that run, or loads other libraries",
        ));
    }
    let digests: HashMap<_, _> = before.files.iter().map(|file| (&file.id, &file.digest)).collect();
    if now.files.iter().any(|file| digests.get(&file.id) != Some(&&file.digest)) {
        return Ok(Resumption::Afresh("a header has changed since that run"));
    }
    deaths.begin(boot_id, &record);

    let mut crashes = BTreeMap::new();
    for (start, running) in deaths.guilty {
        for case in unfinished(&start, &record) {
            crashes.entry((start.target, start.file.clone(), case.clone())).or_insert(running);
        }
    }
    let crashes = crashes.into_iter().map(|((target, file, case), running)| {
        CaseResult::new(target, &file, &case, Line(1), Finding::TookMachineDown { running }.into())
    });
    Ok(Resumption::Continue(record.into(), crashes.collect()))
}

/// A case is blamed if the machine rebooted under it. A mere SIGKILL is usually somebody else's
/// doing, so for that it has to have been running at the end of three sittings in a row.
#[derive(Default)]
struct Deaths {
    boot_id: Option<String>,
    last_starts: HashMap<usize, Start>,
    streaks: HashMap<Start, u32>,
    guilty: Vec<(Start, usize)>,
}

impl Deaths {
    const KILLS_TO_BLAME: u32 = 3;

    fn begin(&mut self, boot_id: &str, record: &Record) {
        let rebooted = self.boot_id.replace(boot_id.to_owned()).is_some_and(|earlier| earlier != boot_id);
        let running: Vec<Start> =
            self.last_starts.drain().map(|(_, start)| Start { lane: 0, ..start }).collect();
        let running: Vec<Start> =
            running.into_iter().filter(|start| !unfinished(start, record).is_empty()).collect();
        let streak = |start: &Start| self.streaks.get(start).map_or(1, |streak| streak + 1);
        self.streaks = running.iter().map(|start| (start.clone(), streak(start))).collect();
        let guilty = running.iter().filter(|start| rebooted || self.streaks[start] >= Self::KILLS_TO_BLAME);
        self.guilty.extend(guilty.map(|start| (start.clone(), running.len())));
    }
}

fn unfinished<'r>(start: &Start, record: &'r Record) -> Vec<&'r crate::plan::CaseName> {
    let cases = record.header.files.iter().filter(|file| file.id == start.file).flat_map(|file| &file.cases);
    cases
        .filter(|&case| start.case.as_ref().is_none_or(|started| started == case))
        .filter(|case| record.result(start.target, &start.file, case).is_none())
        .collect()
}

fn check_same_run(before: &RunHeader, now: &RunHeader) -> Result<(), ResumeError> {
    let same = sameness::check_targets(before, now).and_then(|()| sameness::check_options(before, now, &[]));
    same.map_err(|difference| match difference {
        RunDifference::Driver { before, now } => ResumeError::Driver { before, now },
        RunDifference::Options(changes) => ResumeError::Options(changes),
    })?;
    let [shard_before, shard_now] =
        [before, now].map(|header| header.shard.as_ref().map_or("none".to_owned(), ToString::to_string));
    if shard_before != shard_now {
        return Err(ResumeError::Options(format!("shard was {shard_before} and is now {shard_now}")));
    }
    match changed_files(&before.files, &now.files).as_slice() {
        [] => Ok(()),
        changes @ ([_] | [_, _] | [_, _, _]) => Err(ResumeError::Tests(changes.join("; "))),
        [first, rest @ ..] => {
            Err(ResumeError::Tests(format!("{first}, and {} more files differ", rest.len())))
        }
    }
}

fn changed_files(before: &[FileEntry], now: &[FileEntry]) -> Vec<String> {
    let mut earlier: BTreeMap<_, _> = before.iter().map(|file| (&file.id, file)).collect();
    let mut changes: Vec<String> = now
        .iter()
        .filter_map(|file| match earlier.remove(&file.id) {
            None => Some(format!("{} is new", file.path)),
            Some(old)
                if (old.digest.split('-').next(), &old.cases)
                    != (file.digest.split('-').next(), &file.cases) =>
            {
                Some(format!("{} was edited", file.path))
            }
            Some(_) => None,
        })
        .collect();
    changes.extend(earlier.values().map(|file| format!("{} is gone", file.path)));
    changes
}
