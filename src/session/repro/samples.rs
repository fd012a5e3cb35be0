//! `builtins --emit`: a sample of each selected case, written as a `.cl` test.

use std::io;
use std::path::Path;

use rayon::prelude::*;

use crate::repro::{FolderUse, GeneratedFile, GeneratedFolder};
use crate::source::builtins::{self, ID_PREFIX};
use crate::source::{CONFIG_FILE, Suite, TestFile};

/// Returns how many tests were written.
pub fn write_samples(suite: &Suite, path: &Path) -> io::Result<usize> {
    let folder = GeneratedFolder::open(path, FolderUse::Samples)?;
    let samples = suite.files.par_iter().flat_map_iter(|TestFile { listing, cases, .. }| {
        cases.iter().filter_map(|case| {
            let name = format!("{}-{}.cl", listing.id.as_str().trim_start_matches(ID_PREFIX), case.name);
            Some(GeneratedFile::new(name, builtins::sample(&listing.id, &case.name)?))
        })
    });
    let mut files: Vec<_> = samples.collect();
    let count = files.len();
    if !path.join(CONFIG_FILE).exists() {
        files.push(GeneratedFile::new(CONFIG_FILE, "# Marks the suite's root.\n"));
    }
    folder.write(&files, &[])?;
    Ok(count)
}
