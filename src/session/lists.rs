//! A target's baseline, skips and flakes on disk: reading them, and `--update-baseline`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::error::SessionError;
use super::header::all_entries;
use super::settings::ListFlags;
use crate::baseline::{
    self, Edits, ListError, ListKind, compressed_form, gone_names, parse_baseline, read_list,
    read_list_bytes, read_patterns, survey,
};
use crate::config::Profile;
use crate::outcome::{Baseline, Ending, Entry, Journal, Lists, Record, Target, TargetId};
use crate::report::{Console, ReportFile};
use crate::source::{SourceError, Suite, bundled};

pub fn read(flags: &ListFlags, profile: &Profile, suite: &Suite) -> Result<Lists, SessionError> {
    if profile.baseline.iter().chain(&profile.skips).chain(&profile.flakes).any(|path| is_shipped(path)) {
        bundled::cached_tests().map_err(SourceError::Unpack)?;
    }
    let path = flags.baseline.as_ref().or(profile.baseline.as_ref());
    let mut lists = Lists {
        baseline: path.map(|path| read_baseline(path, flags.update_baseline)).transpose()?,
        ..Lists::default()
    };
    if let Some(baseline) = lists.baseline.as_mut().filter(|baseline| !baseline.is_shipped) {
        baseline.gone = gone_names(&baseline.rows, |name| suite.may_hold(name), |tree| suite.trees.has(tree));
    }
    let read = |kind, flags: &[PathBuf], file: &[PathBuf], lists: &mut Lists| {
        let mut lines = read_patterns(if flags.is_empty() { file } else { flags })?;
        lines.iter_mut().for_each(|line| line.is_shipped = is_shipped(Path::new(&line.place)));
        let files = if lines.is_empty() { Vec::new() } else { all_entries(suite) };
        let patterns = survey(lines, kind, &files, |name| suite.holds(name), lists);
        lists.idle.retain(|line| !is_shipped(Path::new(line)));
        patterns
    };
    lists.skips = read(ListKind::Skips, &flags.skips, &profile.skips, &mut lists)?;
    // Before the run too, since such a line may have been meant to keep a case from hanging the machine.
    lists.idle.iter().take(5).for_each(|line| log::warn!("{line}: this line skips nothing"));
    lists.flakes = read(ListKind::Flakes, &flags.flakes, &profile.flakes, &mut lists)?;
    Ok(lists)
}

fn is_shipped(path: &Path) -> bool {
    static COPY: LazyLock<Option<PathBuf>> = LazyLock::new(bundled::cached_copy);
    COPY.as_ref().is_some_and(|copy| path.starts_with(copy))
}

pub fn read_baseline(path: &Path, may_be_absent: bool) -> Result<Baseline, ListError> {
    let text = if may_be_absent && is_absent(path) { String::new() } else { read_list(path)? };
    Ok(Baseline { is_shipped: is_shipped(path), ..parse_baseline(path, &text)? })
}

fn is_absent(path: &Path) -> bool {
    path.try_exists().is_ok_and(|exists| !exists) && compressed_form(path).is_none()
}

fn read_for_update(path: &Path) -> Result<String, SessionError> {
    if let Some(compressed) = compressed_form(path) {
        return Err(SessionError::CompressedBaseline(compressed));
    }
    let (.., had_errors) = encoding_rs::UTF_8.decode(&read_list_bytes(path).unwrap_or_default());
    match had_errors {
        true => Err(SessionError::UndecodableBaseline(path.to_owned())),
        false if is_absent(path) => Ok(String::new()),
        false => Ok(read_list(path)?),
    }
}

/// The baselines that are to be rewritten, one for each target.
#[derive(Default)]
pub struct Updates(Vec<(PathBuf, ReportFile)>);

impl Updates {
    pub fn prepare(targets: &[Target]) -> Result<Self, SessionError> {
        let mut updates = Self::default();
        for target in targets {
            let baseline = target.lists.baseline.as_ref();
            let path =
                PathBuf::from(&baseline.ok_or_else(|| SessionError::NoBaseline(target.name.clone()))?.path);
            if is_shipped(&path) {
                return Err(SessionError::BundledBaseline);
            }
            read_for_update(&path)?;
            let file = ReportFile::prepare(&path)?;
            if let Some(other) = updates.0.iter().position(|other| other.1 == file) {
                let (first, second) = (targets[other].name.clone(), target.name.clone());
                return Err(SessionError::SharedBaseline { first, second, path });
            }
            updates.0.push((path, file));
        }
        Ok(updates)
    }

    /// The record takes in each new baseline, so that its reports agree with the file.
    pub fn apply(
        &self,
        record: &mut Record,
        journal: Option<&Journal>,
        console: &Console,
    ) -> Result<(), SessionError> {
        if !self.0.is_empty() && !matches!(record.ending, Some(Ending::Complete | Ending::MaxFails)) {
            log::warn!("the baseline is not updated, because the run is incomplete");
            return Ok(());
        }
        for (target, (path, file)) in record.header.target_ids().zip(&self.0) {
            if !record.anything_ran_on(target) {
                log::warn!("{} is not updated, because nothing ran", path.display());
                continue;
            }
            let (baseline, edits) = rewrite(path, file, record, target)?;
            // A console that is gone will show at the summary.
            let _ = console.baseline_updated(&baseline.path, edits);
            let entry = Entry::Baseline { target, baseline };
            journal.iter().try_for_each(|journal| journal.append(&entry).and_then(|()| journal.sync()))?;
            record.apply(entry);
        }
        Ok(())
    }
}

fn rewrite(
    path: &Path,
    file: &ReportFile,
    record: &Record,
    target: TargetId,
) -> Result<(Baseline, Edits), SessionError> {
    // Shards on one machine may share the file. It is replaced, so the lock is on its folder.
    let _lock = File::open(file.folder()).inspect(|folder| drop(folder.lock()));
    let old = read_for_update(path)?;
    let (new, edits) = baseline::update(path, &old, record, target)?;
    if new != old {
        file.replace(|sink| sink.write_all(new.as_bytes()))?;
    }
    let gone = record.header.target(target).lists.baseline.iter().flat_map(|it| it.gone.clone()).collect();
    Ok((Baseline { gone, ..parse_baseline(path, &new)? }, edits))
}
