//! `--emit`: generated cases, written as files.

use std::io;
use std::path::Path;

use rayon::prelude::*;

use crate::format::write_cl;
use crate::repro::{FolderUse, GeneratedFile, GeneratedFolder, subject_program};
use crate::session::single_case::SingleCase;
use crate::source::builtins::{self, ID_PREFIX};
use crate::source::{CONFIG_FILE, Suite, TestFile};

/// Returns how many tests were written.
pub fn write_samples(suite: &Suite, path: &Path) -> io::Result<usize> {
    let samples = suite.files.par_iter().flat_map_iter(|TestFile { listing, cases, .. }| {
        cases.iter().filter_map(|case| {
            let name = format!("{}-{}.cl", listing.id.as_str().trim_start_matches(ID_PREFIX), case.name);
            Some(GeneratedFile::new(name, builtins::sample(&listing.id, &case.name)?))
        })
    });
    write_tests(samples, path)
}

pub fn write_random_kernels(suite: &Suite, path: &Path) -> io::Result<usize> {
    let tests =
        suite.files.par_iter().flat_map_iter(|file| SingleCase::all_in(suite, file).unwrap_or_default());
    let written = tests.filter_map(|it| {
        let name = format!("seed-{}", it.case().name);
        Some(GeneratedFile::new(format!("{name}.cl"), write_cl(&name, &it.plan).ok()?))
    });
    write_tests(written, path)
}

fn write_tests(tests: impl ParallelIterator<Item = GeneratedFile>, path: &Path) -> io::Result<usize> {
    let folder = GeneratedFolder::open(path, FolderUse::Samples)?;
    let mut files: Vec<_> = tests.collect();
    let count = files.len();
    if !path.join(CONFIG_FILE).exists() {
        files.push(GeneratedFile::new(CONFIG_FILE, "# Marks the suite's root.\n"));
    }
    folder.write(&files, &[])?;
    Ok(count)
}

pub fn write_api_programs(suite: &Suite, path: &Path) -> io::Result<usize> {
    let folder = GeneratedFolder::open(path, FolderUse::Samples)?;
    let program = |file: &TestFile| {
        let name = format!("{}.c", file.listing.id.as_str().replace('/', "-"));
        Some(GeneratedFile::new(name, subject_program(&file.listing.id, &suite.plan(file, |_| true)?)))
    };
    folder.write(&Vec::from_iter(suite.files.iter().filter_map(program)), &[])?;
    Ok(suite.files.len())
}
