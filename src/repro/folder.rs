//! A folder of generated files: a reproducer, or samples of the built-ins' tests. A manifest in it has
//! the digest of each file as clcheck wrote it, and only a file that still has that digest is replaced.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::format::text;

pub struct GeneratedFile {
    /// From the folder, and never out of it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl GeneratedFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error(
        "{} holds other files than a reproducer, or a reproducer with no manifest to tell your changes by; \
         delete it or name a new folder", .0.display()
    )]
    NoManifest(PathBuf),
    #[error("{} is damaged; delete its folder or name a new one", .0.display())]
    DamagedManifest(PathBuf),
    #[error("{} has changed since clcheck wrote it; move it away or name a new folder", .0.display())]
    Changed(PathBuf),
    #[error("{} is in the way, and no manifest says that clcheck wrote it; move it away or name a new folder", .0.display())]
    Foreign(PathBuf),
    #[error("{} is an input of this command; name a new folder", .0.display())]
    Input(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl From<FolderError> for io::Error {
    fn from(error: FolderError) -> Self {
        Self::other(error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FolderUse {
    /// It has the folder to itself, and takes the place of an earlier one.
    Reproducer,
    /// They join whatever is there.
    Samples,
}

pub struct GeneratedFolder {
    path: PathBuf,
    purpose: FolderUse,
    /// The manifest.
    digests: BTreeMap<PathBuf, String>,
}

impl GeneratedFolder {
    /// Changes nothing, and refuses at once what is sure to be refused later.
    pub fn open(path: &Path, purpose: FolderUse) -> Result<Self, FolderError> {
        let mut folder = Self { path: path.to_owned(), purpose, digests: BTreeMap::new() };
        let is_empty = match fs::read_dir(path) {
            Ok(mut entries) => entries.next().is_none(),
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            Err(error) => return Err(cannot_write(path)(error)),
        };
        if folder.has_file(folder.manifest())? {
            let manifest = path.join(folder.manifest());
            let bytes = text::read_bytes(&manifest).map_err(cannot_write(&manifest))?;
            // The folder may come from somebody else, and its manifest must not reach out of it.
            let is_inside = |name: &PathBuf| name.components().all(|it| matches!(it, Component::Normal(_)));
            let digests = serde_json::from_slice::<BTreeMap<_, _>>(&bytes).ok();
            folder.digests = digests
                .filter(|it| it.keys().all(is_inside))
                .ok_or(FolderError::DamagedManifest(manifest))?;
        } else if purpose == FolderUse::Reproducer && !is_empty {
            return Err(FolderError::NoManifest(folder.path));
        }
        folder.superseded().try_for_each(|name| folder.check(name, None))?;
        Ok(folder)
    }

    /// Writes nothing unless every file may be written. `inputs` are the files that the command has read.
    pub fn write(mut self, files: &[GeneratedFile], inputs: &[PathBuf]) -> Result<(), FolderError> {
        let inputs: HashSet<PathBuf> = inputs.iter().filter_map(|it| it.canonicalize().ok()).collect();
        let superseded: Vec<PathBuf> = self.superseded().cloned().collect();
        let new = files.iter().map(|file| (&file.path, Some(&file.bytes[..])));
        for (name, bytes) in superseded.iter().map(|name| (name, None)).chain(new) {
            self.check(name, bytes)?;
            if self.path.join(name).canonicalize().is_ok_and(|path| inputs.contains(&path)) {
                return Err(FolderError::Input(self.path.join(name)));
            }
        }

        for name in superseded {
            let path = self.path.join(&name);
            remove(&path).map_err(cannot_write(&path))?;
            // This stops at the first folder that still holds something.
            let mut parents = name.ancestors().skip(1).filter(|parent| parent.file_name().is_some());
            parents.all(|parent| fs::remove_dir(self.path.join(parent)).is_ok());
            self.digests.remove(&name);
        }
        // The manifest is written after an error too, so that the next attempt knows what this one left.
        let written = files.iter().try_for_each(|file| {
            self.put(&file.path, &file.bytes)?;
            self.digests.insert(file.path.clone(), digest(&file.bytes));
            Ok(())
        });
        let manifest =
            serde_json::to_vec_pretty(&self.digests).map_err(|it| cannot_write(&self.path)(it.into()))?;
        written.and(self.put(self.manifest(), &manifest))
    }

    fn manifest(&self) -> &'static Path {
        Path::new(match self.purpose {
            FolderUse::Reproducer => ".clcheck-repro.json",
            FolderUse::Samples => ".clcheck-emit.json",
        })
    }

    /// An earlier reproducer's files all go, or they would pass for parts of the new one.
    fn superseded(&self) -> impl Iterator<Item = &PathBuf> {
        self.digests.keys().filter(|_| self.purpose == FolderUse::Reproducer)
    }

    /// Refuses a file that is neither as clcheck left it nor already the same as `new`.
    fn check(&self, name: &Path, new: Option<&[u8]>) -> Result<(), FolderError> {
        if !self.has_file(name)? {
            return Ok(());
        }
        let path = self.path.join(name);
        let bytes = fs::read(&path).map_err(cannot_write(&path))?;
        match self.digests.get(name) {
            _ if new == Some(&bytes) => Ok(()),
            Some(known) if *known == digest(&bytes) => Ok(()),
            Some(_) => Err(FolderError::Changed(path)),
            None => Err(FolderError::Foreign(path)),
        }
    }

    /// clcheck makes only plain files and folders, so a link on the way is the user's.
    fn has_file(&self, name: &Path) -> Result<bool, FolderError> {
        let (mut path, mut parts) = (self.path.clone(), name.components().peekable());
        while let Some(part) = parts.next() {
            path.push(part);
            match path.symlink_metadata() {
                Ok(found) if found.is_dir() && parts.peek().is_some() => {}
                Ok(found) if found.is_file() && parts.peek().is_none() => {}
                Ok(_) => return Err(FolderError::Foreign(path)),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
                Err(error) => return Err(cannot_write(&path)(error)),
            }
        }
        Ok(true)
    }

    /// Makes a new file, so that a hard link to the old one keeps its contents. It leaves no half of one.
    fn put(&self, name: &Path, bytes: &[u8]) -> Result<(), FolderError> {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.path))
            .and_then(|()| remove(&path))
            .and_then(|()| File::create_new(&path)?.write_all(bytes).inspect_err(|_| drop(remove(&path))))
            .map_err(cannot_write(&path))
    }
}

fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> FolderError {
    |cause| FolderError::Io { path: path.to_owned(), cause }
}
