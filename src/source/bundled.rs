//! The suite that is embedded in the binary, with its `runner.toml` and baselines, laid out as in
//! the repository. It runs from a copy in the user's cache, so that the compiler finds its headers
//! and a failure names a file that can be opened.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use xxhash_rust::xxh3::Xxh3Default;

use super::CONFIG_FILE;

pub const CONFIG: &str = include_str!("../../runner.toml");
pub const FIRST_TEST: &str = "tests/first.cl";
const TESTS: &str = "tests/cl";

static FOLDERS: [(&str, Dir); 2] = [
    (TESTS, include_dir!("$CARGO_MANIFEST_DIR/tests/cl")),
    ("tests/baselines", include_dir!("$CARGO_MANIFEST_DIR/tests/baselines")),
];

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} exists and is not the bundled file, so nothing was written", .0.display())]
    InTheWay(PathBuf),
}

/// Each file's path from the top, and its contents.
fn files() -> Vec<(PathBuf, &'static [u8])> {
    fn below(folder: &'static Dir) -> Vec<&'static include_dir::File<'static>> {
        let of_entry = |entry: &'static DirEntry| match entry {
            DirEntry::Dir(inner) => below(inner),
            DirEntry::File(file) => vec![file],
        };
        folder.entries().iter().flat_map(of_entry).collect()
    }
    let embedded = FOLDERS.iter().flat_map(|(top, folder)| {
        below(folder).into_iter().map(move |file| (Path::new(top).join(file.path()), file.contents()))
    });
    iter::once((PathBuf::from(CONFIG_FILE), CONFIG.as_bytes())).chain(embedded).collect()
}

pub fn unpack(folder: &Path) -> Result<usize, UnpackError> {
    write_missing(folder, files())
}

/// The start of a tree of the user's own.
pub fn init(folder: &Path) -> Result<usize, UnpackError> {
    let files = [
        (CONFIG_FILE, include_str!("starter/runner.toml.txt")),
        (FIRST_TEST, include_str!("starter/first.cl")),
    ];
    write_missing(folder, files.map(|(path, text)| (path.into(), text.as_bytes())).into())
}

/// Writes the files that `folder` lacks, and counts them. It never replaces one.
fn write_missing(folder: &Path, files: Vec<(PathBuf, &[u8])>) -> Result<usize, UnpackError> {
    let mut missing = Vec::new();
    for (path, contents) in files {
        let path = folder.join(path);
        match path.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => missing.push((path, contents)),
            Err(cause) => return Err(UnpackError::Unwritable { path, cause }),
            Ok(_) if holds(&path, contents) => {}
            Ok(_) => return Err(UnpackError::InTheWay(path)),
        }
    }
    for (path, contents) in &missing {
        create(path, contents).map_err(|cause| UnpackError::Unwritable { path: path.clone(), cause })?;
    }
    Ok(missing.len())
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.len() == contents.len() as u64)
        && fs::read(path).is_ok_and(|found| found == contents)
}

fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Half a file would later pass for the user's own.
    File::create_new(path)?.write_all(contents).inspect_err(|_| drop(fs::remove_file(path)))
}

/// The folder that holds the copies of all releases.
fn cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("clcheck"))
}

/// Where this release's copy is, or will be.
pub fn cached_copy() -> Option<PathBuf> {
    let mut digest = Xxh3Default::new();
    for (path, contents) in files() {
        digest.update(path.as_os_str().as_encoded_bytes());
        digest.update(contents);
    }
    Some(cache()?.join(format!("suite-{:016x}", digest.digest())))
}

/// The folder of the tests in this release's copy. A cache may be cleaned or edited, so each file
/// that is missing or differs is written again.
pub fn cached_tests() -> io::Result<PathBuf> {
    let folder = cached_copy().ok_or(io::ErrorKind::NotFound)?;
    for (path, contents) in files() {
        let path = folder.join(path);
        if !holds(&path, contents) {
            let parent = path.parent().unwrap_or(&folder);
            fs::create_dir_all(parent)?;
            // Another run may be reading it. The draft is hidden, so none takes it for a test.
            let mut draft = tempfile::NamedTempFile::new_in(parent)?;
            draft.write_all(contents)?;
            draft.persist(&path)?;
        }
    }
    Ok(folder.join(TESTS))
}
