//! The folder that a reproducer goes into. It never writes over files that it did not make.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::c::{HEAD, PROGRAM_FILE};
use super::headers::INCLUDE_FOLDER;
use super::note::NOTE_FILE;
use super::regression::TEST_FILE;

/// One of a reproducer's files.
pub struct ReproFile {
    /// From the folder, and never out of it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl ReproFile {
    pub(super) fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

pub struct Folder(PathBuf);

impl Folder {
    /// Accepts a folder that is missing, is empty or holds an earlier reproducer, and changes nothing yet.
    pub fn claim(path: &Path) -> io::Result<Self> {
        let folder = Self(path.to_owned());
        let is_empty = match fs::read_dir(path) {
            Ok(mut entries) => entries.next().is_none(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => true,
            Err(error) => return Err(folder.named("", error)),
        };
        let mark = HEAD.split('.').next().unwrap_or(HEAD);
        if is_empty || fs::read(path.join(PROGRAM_FILE)).is_ok_and(|it| it.starts_with(mark.as_bytes())) {
            return Ok(folder);
        }
        Err(folder.named("", io::Error::other("it holds other files than a reproducer; name a new folder")))
    }

    /// Takes away what an earlier reproducer left, which must not pass for a part of this one.
    pub fn clear(&self) -> io::Result<()> {
        fs::create_dir_all(&self.0).map_err(|error| self.named("", error))?;
        for entry in fs::read_dir(&self.0)? {
            let (entry, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            if name.to_str().is_some_and(is_ours) {
                if entry.is_dir() { fs::remove_dir_all(&entry) } else { fs::remove_file(&entry) }
                    .map_err(|error| self.named(name, error))?;
            }
        }
        Ok(())
    }

    pub fn write(&self, file: &ReproFile) -> io::Result<PathBuf> {
        let path = self.0.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))
            .and_then(|()| fs::write(&path, &file.bytes))
            .map_err(|error| self.named(&file.path, error))?;
        Ok(path)
    }

    fn named(&self, name: impl AsRef<Path>, error: io::Error) -> io::Error {
        let path: PathBuf = self.0.join(name).components().collect();
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    }
}

fn is_ours(name: &str) -> bool {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    [PROGRAM_FILE, NOTE_FILE, TEST_FILE].contains(&name)
        || matches!(
            (stem, extension),
            ("kernel", "cl" | "bin" | "spv")
                | ("unit" | "library", "cl")
                | ("header", "h")
                | ("data", "bin")
                | (INCLUDE_FOLDER, "")
        )
}
