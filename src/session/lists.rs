//! A target's baseline, skips and flakes on disk: reading them, and `--update-baseline`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::error::SessionError;
use super::settings::ListFlags;
use crate::baseline::{self, Edits, ListError, gone_names, parse_baseline, read_patterns};
use crate::config::Profile;
use crate::format::text;
use crate::outcome::{Baseline, Ending, Entry, Journal, Lists, Record, Target, TargetId};
use crate::report::{Console, ReportFile};
use crate::source::{Suite, bundled};

pub fn read(flags: &ListFlags, profile: &Profile, suite: &Suite) -> Result<Lists, ListError> {
    let either =
        |flags: &[PathBuf], file: &[PathBuf]| read_patterns(if flags.is_empty() { file } else { flags });
    let path = flags.baseline.as_ref().or(profile.baseline.as_ref());
    let mut baseline = path.map(|path| read_baseline(path, flags.update_baseline)).transpose()?;
    if let Some(baseline) = &mut baseline {
        baseline.gone = gone_names(&baseline.rows, |name| suite.may_hold(name));
    }
    let (skips, flakes) = (either(&flags.skips, &profile.skips)?, either(&flags.flakes, &profile.flakes)?);
    Ok(Lists { baseline, skips, flakes })
}

pub fn read_baseline(path: &Path, may_be_absent: bool) -> Result<Baseline, ListError> {
    let rows = parse_baseline(path, &text::decode(&read_bytes(path, may_be_absent)?))?;
    Ok(Baseline { path: path.display().to_string(), rows, gone: Default::default() })
}

fn read_bytes(path: &Path, may_be_absent: bool) -> Result<Vec<u8>, ListError> {
    match text::read_bytes(path) {
        Err(cause) if may_be_absent && cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        read => read.map_err(|cause| ListError::Unreadable { path: path.to_owned(), cause }),
    }
}

fn read_for_update(path: &Path) -> Result<String, SessionError> {
    let bytes = read_bytes(path, true)?;
    let (.., had_errors) = encoding_rs::UTF_8.decode(&bytes);
    if had_errors {
        Err(SessionError::UndecodableBaseline(path.to_owned()))
    } else {
        Ok(text::decode(&bytes))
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
            if bundled::cached_copy().is_some_and(|copy| path.starts_with(copy)) {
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
        if !self.0.is_empty() && !record.anything_ran() {
            log::warn!("the baseline is not updated, because nothing ran");
            return Ok(());
        }
        for (target, (path, file)) in record.header.target_ids().zip(&self.0) {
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
    let (new, edits) = baseline::update(path, &read_for_update(path)?, record, target)?;
    if edits != Edits::default() || !path.exists() {
        file.replace(|sink| sink.write_all(new.as_bytes()))?;
    }
    let gone = record.header.target(target).lists.baseline.iter().flat_map(|it| it.gone.clone()).collect();
    Ok((Baseline { path: path.display().to_string(), rows: parse_baseline(path, &new)?, gone }, edits))
}
