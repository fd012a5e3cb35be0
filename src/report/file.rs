//! A report's place on disk. A reader sees the old report or the new one, and never a part.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

#[derive(PartialEq, Eq)]
pub struct ReportFile {
    path: PathBuf,
}

impl ReportFile {
    /// Creates the folder and proves that it can be written to, before any work is done.
    pub fn prepare(path: &Path) -> io::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|it| !it.is_file()) || path.starts_with("/dev");
        let resolved = path.canonicalize().ok().filter(|_| !is_stream);
        let file = Self { path: resolved.unwrap_or(path.to_owned()) };
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(file.named(io::ErrorKind::IsADirectory.into()));
        }
        if !file.is_stream() {
            fs::create_dir_all(file.folder())
                .and_then(|()| file.draft())
                .map_err(|error| file.named(error))?;
        }
        Ok(file)
    }

    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &File| {
            let mut writer = BufWriter::new(file);
            write(&mut writer)?;
            writer.flush()
        };
        let replace = || {
            if self.is_stream() {
                return fill(&File::options().append(true).open(&self.path)?);
            }
            let draft = self.draft()?;
            fill(draft.as_file())?;
            if let Ok(old) = self.path.metadata() {
                // Some file systems have no permissions to keep.
                let _ = draft.as_file().set_permissions(old.permissions());
            }
            draft.as_file().sync_data()?;
            draft.persist(&self.path).map(drop).map_err(|error| error.error)
        };
        replace().map_err(|error| self.named(error))
    }

    /// Takes away an older report, which must not pass for this run's.
    pub fn remove(path: &Path) -> io::Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Self { path: path.to_owned() }.named(error))
            }
            _ => Ok(()),
        }
    }

    /// What it holds now; nothing for a stream.
    pub fn contents(&self) -> String {
        let bytes = if self.is_stream() { Vec::new() } else { fs::read(&self.path).unwrap_or_default() };
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Such as `/dev/stdout`, which must be written to and not replaced.
    pub fn is_stream(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|it| !it.is_file()) && self.path.exists()
    }

    pub fn folder(&self) -> PathBuf {
        self.path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
            .to_owned()
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new()
            .prefix(".clcheck-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(self.folder())
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.path.display()))
    }
}
