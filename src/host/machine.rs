//! Facts about the machine that this process runs on.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{self, Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// It changes with each reboot.
pub fn boot_id() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned()
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The absolute path of the program that a shell would find.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let folders = if name.contains('/') { ".".into() } else { env::var_os("PATH")? };
    path::absolute(env::split_paths(&folders).map(|folder| folder.join(name)).find(|it| it.is_file())?).ok()
}

pub fn digests(paths: &BTreeSet<PathBuf>) -> BTreeSet<u64> {
    paths.par_iter().filter_map(|path| file_digest(path)).collect()
}

/// Of a program or a library. One that is rebuilt keeps its version, and one that is copied has a new date.
pub fn file_digest(path: &Path) -> Option<u64> {
    let (mut file, mut digest) = (BufReader::with_capacity(256 << 10, File::open(path).ok()?), 0);
    while let piece @ [_, ..] = file.fill_buf().ok()? {
        digest = xxh3_64_with_seed(piece, digest);
        file.consume(file.buffer().len());
    }
    Some(digest)
}
