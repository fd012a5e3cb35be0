//! The record on disk: JSON Lines, only ever appended to, and readable whenever the writer died.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Baseline, CaseResult, Ending, Incident, Record, RunHeader, TargetId};
use crate::plan::{CaseName, FileId};

const FILE_NAME: &str = "record.jsonl";

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Run(RunHeader),
    /// A process takes up the run: the first one, or one that resumes it.
    Begin {
        boot_id: String,
    },
    Start(Start),
    Case(CaseResult),
    Incident(Incident),
    /// `--for` has ended the run. The random kernels that it did not begin are no part of it.
    TimeUp,
    End(Ending),
    /// `--update-baseline` has replaced a target's baseline.
    Baseline {
        target: TargetId,
        baseline: Baseline,
    },
    /// From a later release.
    #[serde(other)]
    Unknown,
}

/// A driver is about to be given a case or, with no case named, a file's program to build.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Start {
    pub lane: usize,
    pub target: TargetId,
    pub file: FileId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<CaseName>,
}

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{} is being written by another run", path.display())]
    Busy { path: PathBuf },
    #[error("{} holds no run", path.display())]
    Empty { path: PathBuf },
    #[error("{}:{line}: {cause}", path.display())]
    Damaged { path: PathBuf, line: usize, cause: String },
}

/// What a record file holds.
pub struct Stored {
    pub header: RunHeader,
    pub entries: Vec<Entry>,
}

pub struct Journal {
    path: PathBuf,
    file: File,
    /// Held while a line is written. It turns false for good once a write has torn one.
    sound: Mutex<bool>,
}

impl Journal {
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(FILE_NAME)
    }

    /// The record's file, for a `path` that names either it or its folder.
    pub fn file_at(path: &Path) -> PathBuf {
        if path.is_file() { path.to_owned() } else { Self::path_in(path) }
    }

    /// Reads the record in a folder, or in the file that `path` names, and leaves it as it is.
    pub fn load(path: &Path) -> Result<Record, JournalError> {
        let path = Self::file_at(path);
        let stored = read(&path)?.0.ok_or(JournalError::Empty { path })?;
        let mut record = Record::new(stored.header);
        stored.entries.into_iter().for_each(|entry| record.apply(entry));
        Ok(record)
    }

    /// The first line of the record in `folder`.
    pub fn load_header(folder: &Path) -> io::Result<RunHeader> {
        let mut line = String::new();
        BufReader::new(File::open(Self::path_in(folder))?).read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    /// Opens the record in `folder` for this run alone, without changing what it holds.
    pub fn open(folder: &Path) -> Result<Self, JournalError> {
        let path = Self::path_in(folder);
        let opened = fs::create_dir_all(folder)
            .and_then(|()| OpenOptions::new().append(true).create(true).open(&path));
        let file = opened.map_err(|cause| JournalError::Write { path: path.clone(), cause })?;
        // A file system without locks still gets its record.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(JournalError::Busy { path });
        }
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(Self { path, file, sound: Mutex::new(true) })
    }

    /// Empties the record for a new run. What it held is kept beside it, in case `--resume` was forgotten.
    pub fn restart(&self) -> Result<(), JournalError> {
        let restart = || {
            if self.file.metadata()?.len() > 0 {
                let old = self.path.with_extension("jsonl.old");
                if old.exists() && holds_unfinished_work(&old) {
                    let mut names = (1..).map(|number| old.with_extension(format!("old.{number}")));
                    names.find(|name| !name.exists()).map_or(Ok(()), |name| fs::rename(&old, name))?;
                }
                fs::copy(&self.path, old)?;
                self.file.set_len(0)?;
            }
            Ok(())
        };
        restart().map_err(|cause| self.write_error(cause))
    }

    /// Returns whether it was. A finished record would pass for a later run's; an unfinished one passes for nothing.
    pub fn set_aside_if_finished(&self) -> Result<bool, JournalError> {
        let is_finished = Self::load(&self.path).is_ok_and(|record| record.is_finished());
        if is_finished { self.restart().map(|()| true) } else { Ok(false) }
    }

    /// What the record holds, if anything, after cutting off a torn end so that it can be continued.
    pub fn recover(&self) -> Result<Option<Stored>, JournalError> {
        let (stored, whole_bytes) = read(&self.path)?;
        self.file.set_len(whole_bytes).map_err(|cause| self.write_error(cause))?;
        Ok(stored)
    }

    pub fn append(&self, entry: &Entry) -> Result<(), JournalError> {
        let mut line = serde_json::to_vec(entry).map_err(|cause| self.write_error(cause.into()))?;
        line.push(b'\n');
        let mut sound = self.sound.lock().unwrap_or_else(PoisonError::into_inner);
        let written = if *sound {
            (&self.file).write_all(&line)
        } else {
            Err(io::Error::other("an earlier write failed"))
        };
        *sound = written.is_ok();
        written.map_err(|cause| self.write_error(cause))
    }

    /// Replaces what the journal holds with a record that was made elsewhere.
    pub fn store(&self, record: &Record) -> Result<(), JournalError> {
        self.restart()?;
        self.append(&Entry::Run(record.header.clone()))?;
        let cases = record.results().cloned().map(Entry::Case);
        let incidents = record.incidents.iter().cloned().map(Entry::Incident);
        cases
            .chain(incidents)
            .chain(record.ending.clone().map(Entry::End))
            .try_for_each(|it| self.append(&it))?;
        self.sync()
    }

    /// Returns once all that was appended would survive a loss of power.
    pub fn sync(&self) -> Result<(), JournalError> {
        self.file.sync_data().map_err(|cause| self.write_error(cause))
    }

    fn write_error(&self, cause: io::Error) -> JournalError {
        JournalError::Write { path: self.path.clone(), cause }
    }
}

/// A file that cannot be read as a record is somebody's work too.
fn holds_unfinished_work(path: &Path) -> bool {
    let is_spent =
        |it: Record| it.is_finished() || it.ending == Some(Ending::MaxFails) || it.results().next().is_none();
    !Journal::load(path).is_ok_and(is_spent)
}

/// The record at `path`, and how many of its bytes are whole lines. A torn end is passed over;
/// damage that whole lines follow is an error.
pub fn read(path: &Path) -> Result<(Option<Stored>, u64), JournalError> {
    let read_error = |cause| JournalError::Read { path: path.to_owned(), cause };
    let damaged = |line, cause: String| JournalError::Damaged { path: path.to_owned(), line, cause };
    let mut reader = BufReader::new(File::open(path).map_err(read_error)?);
    let (mut stored, mut whole_bytes, mut torn) = (None::<Stored>, 0, None);
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        if reader.read_until(b'\n', &mut line).map_err(read_error)? == 0 || !line.ends_with(b"\n") {
            break;
        }
        if number == 1 {
            check_format(&line).map_err(|cause| damaged(number, cause))?;
        }
        let entry = match serde_json::from_slice(&line) {
            Ok(entry) => entry,
            Err(error) if error.is_data() => return Err(damaged(number, error.to_string())),
            Err(error) => {
                torn.get_or_insert((number, error.to_string()));
                continue;
            }
        };
        if let Some((number, cause)) = torn {
            return Err(damaged(number, cause));
        }
        match (&mut stored, entry) {
            (None, Entry::Run(mut header)) => {
                header.migrate();
                stored = Some(Stored { header, entries: Vec::new() });
            }
            (Some(stored), entry) if entry.fits(&stored.header) => stored.entries.push(entry),
            _ => return Err(damaged(number, "this line does not belong here".to_owned())),
        }
        whole_bytes += line.len() as u64;
    }
    Ok((stored, whole_bytes))
}

impl Entry {
    fn fits(&self, header: &RunHeader) -> bool {
        match self {
            Self::Start(Start { target, .. })
            | Self::Case(CaseResult { target, .. })
            | Self::Baseline { target, .. }
            | Self::Incident(Incident { target, .. }) => target.0 < header.targets.len(),
            Self::Run(_) => false,
            Self::Begin { .. } | Self::TimeUp | Self::End(_) | Self::Unknown => true,
        }
    }
}

fn check_format(first_line: &[u8]) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    match serde_json::from_slice(first_line) {
        Ok(Versioned { format: 1..=RunHeader::FORMAT }) => Ok(()),
        Ok(Versioned { format }) => Err(format!("record format {format} needs a newer clcheck")),
        Err(_) => Err("this is not a clcheck record".to_owned()),
    }
}
