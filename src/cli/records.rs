//! `report` and `diff`, which read records and need neither a driver nor the tests.

use std::path::{Path, PathBuf};

use super::arguments::{DiffArguments, JudgingFiles, ReportArguments};
use super::error::{Error, Status};
use super::lists::{Updates, read_baseline};
use super::outputs::{Outputs, unless_reader_left};
use super::start::print;
use crate::baseline::{Assessment, Diff, ListError, read_patterns};
use crate::outcome::{self, Journal, Lists, LoadedRecord, Record};
use crate::report::{Console, describe_diff};

pub fn report(arguments: &ReportArguments) -> Result<Status, Error> {
    let output = arguments.output.as_deref();
    let is_output = |input: &PathBuf| output.is_some_and(|output| holds_record(output, input));
    let is_in_place = arguments.records.iter().any(is_output);
    if is_in_place && arguments.records.len() > 1 {
        return Err(Error::Usage("--output would overwrite one of the records that are merged".to_owned()));
    }
    let outputs = Outputs::prepare(arguments.junit.as_deref(), output)?;
    let is_written = !is_in_place || arguments.judging.update_baseline;
    let journal = output.filter(|_| is_written).map(Journal::open).transpose()?;
    let replaced = journal.as_ref().filter(|_| !is_in_place);
    let (mut record, updates) = match merge(&arguments.records, &arguments.judging) {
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
    let status = updated.and(outputs.finish(&record, console))?;
    // This command was not interrupted, whatever became of the runs.
    Ok(if record.incompleteness().is_some() { Status::Unexpected } else { status })
}

fn holds_record(folder: &Path, input: &Path) -> bool {
    let Ok(input) = input.canonicalize() else { return false };
    [folder, &Journal::path_in(folder)].iter().any(|path| path.canonicalize().is_ok_and(|path| path == input))
}

fn merge(paths: &[PathBuf], judging: &JudgingFiles) -> Result<(Record, Updates), Error> {
    let mut parts = Vec::new();
    for path in paths {
        let mut record = Journal::load(path)?;
        // Before the merge, which refuses shards whose lists differ.
        record.header.targets.iter_mut().try_for_each(|target| replace_lists(&mut target.lists, judging))?;
        parts.push(LoadedRecord { path: path.clone(), record });
    }
    let record = outcome::merge(parts)?;
    let updates =
        if judging.update_baseline { Updates::prepare(&record.header.targets)? } else { Updates::default() };
    Ok((record, updates))
}

/// The lists on the command line take the place of those in a record.
fn replace_lists(lists: &mut Lists, judging: &JudgingFiles) -> Result<(), ListError> {
    let recorded =
        lists.baseline.as_ref().filter(|_| judging.update_baseline).map(|it| PathBuf::from(&it.path));
    if let Some(path) = judging.baseline.clone().or(recorded) {
        // A path that only the record names is never created.
        let mut baseline = read_baseline(&path, judging.update_baseline && judging.baseline.is_some())?;
        baseline.gone = lists.baseline.take().map(|earlier| earlier.gone).unwrap_or_default();
        lists.baseline = Some(baseline);
    }
    if !judging.flakes.is_empty() {
        lists.flakes = read_patterns(&judging.flakes)?;
    }
    Ok(())
}

pub fn diff(arguments: &DiffArguments) -> Result<Status, Error> {
    let (old, new) = (Journal::load(&arguments.old)?, Journal::load(&arguments.new)?);
    let diff = Diff::between(&old, &new);
    print(&describe_diff(&diff, &old, &new))?;
    Ok(match diff.compared {
        _ if diff.has_regressions() || new.incompleteness().is_some() => Status::Unexpected,
        0 => Status::NothingRan,
        _ => Status::AsExpected,
    })
}
