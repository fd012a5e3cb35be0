//! Merges records and writes their reports. It needs neither a driver nor the tests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::error::{Conclusion, SessionError};
use super::lists::{Updates, read_baseline};
use super::outputs::Outputs;
use super::settings::ListFlags;
use crate::baseline::{Assessment, ListError, ListKind, gone_names, read_patterns, survey};
use crate::outcome::{self, FileEntry, Journal, Lists, LoadedRecord, Record, RunHeader};
use crate::report::{Console, unless_reader_left};

pub struct ReportSettings {
    pub records: Vec<PathBuf>,
    pub lists: ListFlags,
    pub junit: Option<PathBuf>,
    pub output: Option<PathBuf>,
}

pub fn report(settings: &ReportSettings) -> Result<Conclusion, SessionError> {
    let output = settings.output.as_deref();
    let is_output = |input: &PathBuf| output.is_some_and(|output| holds_record(output, input));
    let is_in_place = settings.records.iter().any(is_output);
    if is_in_place && settings.records.len() > 1 {
        return Err(SessionError::MergeOverInput);
    }
    let records: Vec<PathBuf> = settings.records.iter().map(|path| Journal::file_at(path)).collect();
    let inputs = records.iter().map(PathBuf::as_path).chain(settings.lists.paths());
    let outputs = Outputs::claim(settings.junit.as_deref(), output, inputs)?;
    let (mut record, updates) = merge(&settings.records, &settings.lists)
        .and_then(|merged| outputs.claim_exports(&merged.0.header).map(|()| merged))
        .inspect_err(|error| outputs.refuse(error))?;
    let is_written = !is_in_place || settings.lists.update_baseline;
    let journal = output.filter(|_| is_written).map(Journal::open).transpose()?;
    if let Some(journal) = journal.as_ref().filter(|_| !is_in_place) {
        journal.store(&record)?;
    }
    let mut console = Console::default();
    unless_reader_left(console.replay(&Assessment::of(&record)))?;
    let updated = updates.apply(&mut record, journal.as_ref(), &console);
    let conclusion = updated.and(outputs.finish(&record, console))?;
    // This command was not interrupted, whatever became of the runs.
    Ok(if record.incompleteness().is_some() { Conclusion::Unexpected } else { conclusion })
}

/// The records as one, with their own lists.
pub fn merged_record(paths: &[PathBuf]) -> Result<Record, SessionError> {
    Ok(merge(paths, &ListFlags::default())?.0)
}

fn holds_record(folder: &Path, input: &Path) -> bool {
    let Ok(input) = input.canonicalize() else { return false };
    [folder, &Journal::path_in(folder)].iter().any(|path| path.canonicalize().is_ok_and(|path| path == input))
}

fn merge(paths: &[PathBuf], flags: &ListFlags) -> Result<(Record, Updates), SessionError> {
    let mut parts = Vec::new();
    for path in paths {
        let mut record = Journal::load(path)?;
        // Before the merge, which refuses shards whose lists differ.
        let RunHeader { targets, files, .. } = &mut record.header;
        targets.iter_mut().try_for_each(|target| replace_lists(&mut target.lists, files, flags))?;
        parts.push(LoadedRecord { path: path.clone(), record });
    }
    let record = outcome::merge(parts)?;
    if let Some(baseline) = record
        .header
        .targets
        .first()
        .and_then(|it| it.lists.baseline.as_ref())
        .filter(|_| flags.baseline.is_some())
    {
        // Without the tests, a row that has gone stale cannot be told from one that was left out.
        let names: HashSet<&str> = record.header.files.iter().flat_map(FileEntry::names).collect();
        let unmatched = gone_names(&baseline.rows, |name| names.contains(name), |_| false);
        let rows = baseline
            .rows
            .iter()
            .filter(|row| unmatched.contains(&row.name) && !baseline.gone.contains(&row.name));
        rows.take(20).for_each(|row| {
            log::warn!("{}:{}: {}: the record has no such file", baseline.path, row.line, row.name)
        });
    }
    let updates =
        if flags.update_baseline { Updates::prepare(&record.header.targets)? } else { Updates::default() };
    Ok((record, updates))
}

/// The lists on the command line take the place of those in a record.
fn replace_lists(lists: &mut Lists, files: &[FileEntry], flags: &ListFlags) -> Result<(), ListError> {
    let recorded =
        lists.baseline.as_ref().filter(|_| flags.update_baseline).map(|it| PathBuf::from(&it.path));
    if let Some(path) = flags.baseline.clone().or(recorded) {
        // A path that only the record names is never created.
        let mut baseline = read_baseline(&path, flags.update_baseline && flags.baseline.is_some())?;
        baseline.gone = lists.baseline.take().map(|earlier| earlier.gone).unwrap_or_default();
        lists.baseline = Some(baseline);
    }
    if !flags.flakes.is_empty() {
        lists.flakes = survey(read_patterns(&flags.flakes)?, ListKind::Flakes, files, |_| false, lists)?;
    }
    Ok(())
}
