//! The suite that is embedded in the binary. It is unpacked into the user's cache, so that the
//! compiler finds its headers and a failure names a file that can be opened.

use std::path::PathBuf;
use std::{env, fs, io};

use include_dir::{Dir, DirEntry, include_dir};
use xxhash_rust::xxh3::Xxh3Default;

use super::CONFIG_FILE;

static SUITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/cl");

/// The folder that holds this release's suite.
pub fn unpack_bundled() -> io::Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = cache
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .ok_or(io::ErrorKind::NotFound)?
        .join("clcheck");
    let mut digest = Xxh3Default::new();
    add_to_digest(&SUITE, &mut digest);
    let folder = cache.join(format!("suite-{:016x}", digest.digest()));
    if !folder.is_dir() {
        fs::create_dir_all(&cache)?;
        let fresh = tempfile::tempdir_in(&cache)?;
        SUITE.extract(fresh.path())?;
        fs::write(fresh.path().join(CONFIG_FILE), "# Marks the suite's root.\n")?;
        // Another run may have got there first.
        fs::rename(fresh.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
    }
    Ok(folder)
}

fn add_to_digest(folder: &Dir, digest: &mut Xxh3Default) {
    for entry in folder.entries() {
        digest.update(entry.path().as_os_str().as_encoded_bytes());
        match entry {
            DirEntry::Dir(inner) => add_to_digest(inner, digest),
            DirEntry::File(file) => digest.update(file.contents()),
        }
    }
}
