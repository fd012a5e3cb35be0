//! Makes one record of several: the shards of a run, or whole runs of any tests on any targets.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use super::columns::Columns;
use super::sameness::{self, RunDifference};
use super::{Ending, FileEntry, Record, RunHeader, TargetId};

/// A record, and the path that it was read from.
pub struct LoadedRecord {
    pub path: PathBuf,
    pub record: Record,
}

#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error("there is no record")]
    Nothing,
    #[error("{} does not belong with {}: {cause}", other.display(), first.display())]
    Mismatch { first: PathBuf, other: PathBuf, cause: MergeConflict },
}

#[derive(Debug, thiserror::Error)]
pub enum MergeConflict {
    #[error("shard {0} is repeated")]
    RepeatedShard(String),
    #[error("it is {other}, and that is {first}")]
    Split { first: String, other: String },
    #[error("it is from another driver: {other}, and not {first}")]
    Driver { first: String, other: String },
    #[error("its options differ: {0}")]
    Options(String),
    #[error("it was made from other tests, or another version of them, or split by other --times")]
    Tests,
    #[error("{0} is repeated")]
    RepeatedFile(String),
    #[error("it is the same run")]
    RepeatedRun,
}

impl From<RunDifference> for MergeConflict {
    fn from(difference: RunDifference) -> Self {
        match difference {
            RunDifference::Driver { before, now } => Self::Driver { first: before, other: now },
            RunDifference::Options(changes) => Self::Options(changes),
        }
    }
}

fn mismatch(first: &LoadedRecord, other: &LoadedRecord, cause: MergeConflict) -> MergeError {
    MergeError::Mismatch { first: first.path.clone(), other: other.path.clone(), cause }
}

/// A missing shard is no error: it leaves the merged record incomplete.
pub fn merge(parts: Vec<LoadedRecord>) -> Result<Record, MergeError> {
    if parts.iter().any(|part| part.record.header.shard.is_some()) {
        return merge_shards(parts);
    }
    for (index, part) in parts.iter().enumerate() {
        if let Some(earlier) = parts[..index].iter().find(|it| is_same_run(&it.record, &part.record)) {
            return Err(mismatch(earlier, part, MergeConflict::RepeatedRun));
        }
    }
    let mut parts = parts.into_iter().peekable();
    let mut whole = parts.next().ok_or(MergeError::Nothing)?;
    if parts.peek().is_none() {
        return Ok(whole.record);
    }
    let mut columns = Columns::default();
    columns.add(&whole);
    for part in parts {
        check_judging(&whole, &part)?;
        let places = columns.add(&part);
        absorb(&mut whole, part, |target| places[target.0]);
    }
    columns.describe_in(&mut whole.record.header);
    Ok(whole.record)
}

/// Two runs may start in one second, but their cases will not take the same microseconds.
fn is_same_run(a: &Record, b: &Record) -> bool {
    (a.header.started, &a.header.host) == (b.header.started, &b.header.host)
        && sameness::check_targets(&a.header, &b.header).is_ok()
        && a.results().eq(b.results())
}

fn describe_split(header: &RunHeader) -> String {
    header.shard.as_ref().map_or("a whole run".to_owned(), |shard| format!("shard {shard}"))
}

fn merge_shards(parts: Vec<LoadedRecord>) -> Result<Record, MergeError> {
    let first = parts.first().ok_or(MergeError::Nothing)?;
    let mut seen = BTreeMap::new();
    let (mut positions, mut count) = (HashMap::new(), 0);
    for part in &parts {
        let (ours, theirs) = (&first.record.header, &part.record.header);
        let refuse = |cause| mismatch(first, part, cause);
        let shards = ours.shard.as_ref().zip(theirs.shard.as_ref()).filter(|(a, b)| a.count == b.count);
        let Some((reference, shard)) = shards else {
            if std::ptr::eq(first, part) {
                continue;
            }
            return Err(refuse(MergeConflict::Split {
                first: describe_split(ours),
                other: describe_split(theirs),
            }));
        };
        sameness::check_targets(ours, theirs)
            .and_then(|()| sameness::check_options(ours, theirs, &["remote"]))
            .map_err(|difference| refuse(difference.into()))?;
        if shard.suite != reference.suite {
            return Err(refuse(MergeConflict::Tests));
        }
        if let Some(earlier) = seen.insert(shard.index, part) {
            return Err(mismatch(earlier, part, MergeConflict::RepeatedShard(shard.to_string())));
        }
        // Not refused, since machines with one build of the driver may differ in a system library.
        if sameness::has_other_binaries(ours, theirs) {
            log::warn!(
                "{} and {} ran on different builds of the driver, of clcheck or of a library that they load",
                first.path.display(),
                part.path.display()
            );
        }
        positions
            .extend(theirs.files.iter().map(|file| file.id.clone()).zip(shard.positions.iter().copied()));
        count = shard.count;
    }
    let missing = (1..=count).filter(|index| !seen.contains_key(index));
    let missing: Vec<String> = missing.take(20).map(|index| format!("{index}/{count}")).collect();

    let mut parts = parts.into_iter();
    let mut whole = parts.next().ok_or(MergeError::Nothing)?;
    parts.try_for_each(|part| add_files(&mut whole, part))?;
    let header = &mut whole.record.header;
    header.files.sort_by_key(|file| positions.get(&file.id).copied().unwrap_or(usize::MAX));
    header.shard = None;
    let cause = match &missing[..] {
        [] => return Ok(whole.record),
        [one] => format!("shard {one} is missing"),
        several => format!("shards {} are missing", several.join(", ")),
    };
    whole.record.ending = Some(Ending::Partial { cause });
    Ok(whole.record)
}

/// Whole runs may differ in how they selected and paced their cases, but not in how they judged them.
fn check_judging(whole: &LoadedRecord, part: &LoadedRecord) -> Result<(), MergeError> {
    let free = [
        "filter",
        "exclude",
        "tags",
        "timeout_ms",
        "build_timeout_ms",
        "isolate",
        "retries",
        "depth",
        "cts_timeout_ms",
        "cts_wimpy",
        "remote",
    ];
    sameness::check_options(&whole.record.header, &part.record.header, &free)
        .map_err(|difference| mismatch(whole, part, difference.into()))
}

fn add_files(whole: &mut LoadedRecord, part: LoadedRecord) -> Result<(), MergeError> {
    let places: HashMap<_, _> =
        whole.record.header.files.iter().map(|file| file.id.clone()).zip(0..).collect();
    for file in &part.record.header.files {
        let files = &mut whole.record.header.files;
        match places.get(&file.id).map(|&place| (place, joined(&files[place], file))) {
            None => files.push(file.clone()),
            Some((place, Some(both))) => files[place] = both,
            Some((_, None)) => {
                return Err(mismatch(whole, &part, MergeConflict::RepeatedFile(file.id.to_string())));
            }
        }
    }
    for (ours, theirs) in whole.record.header.targets.iter_mut().zip(&part.record.header.targets) {
        ours.lists.keep_gone_from_both(&theirs.lists);
    }
    absorb(whole, part, |target| target);
    Ok(())
}

/// Two shards' parts of one of the CTS's programs, whose tests go by the order of their names.
fn joined(a: &FileEntry, b: &FileEntry) -> Option<FileEntry> {
    let added: HashSet<_> = b.cases.iter().collect();
    if a.external.is_none() || a.cases.iter().any(|case| added.contains(case)) {
        return None;
    }
    let mut both = a.clone();
    both.left_out.retain(|case| !added.contains(case));
    both.cases.extend(b.cases.iter().cloned());
    both.cases.sort();
    Some(both)
}

/// Moves the results of `part`, whose targets `renumber` finds in the merged record.
fn absorb(whole: &mut LoadedRecord, part: LoadedRecord, renumber: impl Fn(TargetId) -> TargetId) {
    let cause =
        |part: &LoadedRecord| Some(format!("{}: {}", part.path.display(), part.record.incompleteness()?));
    if !matches!(whole.record.ending, Some(Ending::Partial { .. })) {
        // The header and the results are out of step, so only the ending can say whether `whole` was complete.
        let own = (whole.record.ending != Some(Ending::Complete)).then(|| cause(whole)).flatten();
        if let Some(cause) = own.or_else(|| cause(&part)) {
            whole.record.ending = Some(Ending::Partial { cause });
        }
    }
    whole.record.header.started = whole.record.header.started.min(part.record.header.started);
    whole.record.take_results(part.record, renumber);
}
