//! Merges records and writes their reports. It needs neither a driver nor the tests.

use std::path::{Path, PathBuf};

use super::error::{Conclusion, SessionError};
use super::lists::{Updates, read_baseline};
use super::outputs::Outputs;
use super::settings::ListFlags;
use crate::baseline::{Assessment, ListError, read_patterns};
use crate::outcome::{self, Journal, Lists, LoadedRecord, Record};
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
    let outputs = Outputs::prepare(settings.junit.as_deref(), output)?;
    let is_written = !is_in_place || settings.lists.update_baseline;
    let journal = output.filter(|_| is_written).map(Journal::open).transpose()?;
    let replaced = journal.as_ref().filter(|_| !is_in_place);
    let (mut record, updates) = match merge(&settings.records, &settings.lists) {
        Ok(merged) => merged,
        Err(error) => return outputs.refuse(&error, replaced).and(Err(error)),
    };
    if let Some(journal) = replaced {
        outputs.clear_exports()?;
        journal.store(&record)?;
    }
    let mut console = Console::default();
    unless_reader_left(console.replay(&Assessment::of(&record)))?;
    let updated = updates.apply(&mut record, journal.as_ref(), &console);
    let conclusion = updated.and(outputs.finish(&record, console))?;
    // This command was not interrupted, whatever became of the runs.
    Ok(if record.incompleteness().is_some() { Conclusion::Unexpected } else { conclusion })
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
        record.header.targets.iter_mut().try_for_each(|target| replace_lists(&mut target.lists, flags))?;
        parts.push(LoadedRecord { path: path.clone(), record });
    }
    let record = outcome::merge(parts)?;
    let updates =
        if flags.update_baseline { Updates::prepare(&record.header.targets)? } else { Updates::default() };
    Ok((record, updates))
}

/// The lists on the command line take the place of those in a record.
fn replace_lists(lists: &mut Lists, flags: &ListFlags) -> Result<(), ListError> {
    let recorded =
        lists.baseline.as_ref().filter(|_| flags.update_baseline).map(|it| PathBuf::from(&it.path));
    if let Some(path) = flags.baseline.clone().or(recorded) {
        // A path that only the record names is never created.
        let mut baseline = read_baseline(&path, flags.update_baseline && flags.baseline.is_some())?;
        baseline.gone = lists.baseline.take().map(|earlier| earlier.gone).unwrap_or_default();
        lists.baseline = Some(baseline);
    }
    if !flags.flakes.is_empty() {
        lists.flakes = read_patterns(&flags.flakes)?;
    }
    Ok(())
}
