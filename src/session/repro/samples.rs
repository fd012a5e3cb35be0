//! `builtins --emit`: a sample of each selected case, written as a `.cl` test.

use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;

use crate::builtins::{self, ID_PREFIX};
use crate::source::{CONFIG_FILE, Suite};

/// Returns how many tests were written.
pub fn write_samples(suite: &Suite, folder: &Path) -> io::Result<usize> {
    let cases: Vec<_> = suite
        .files
        .iter()
        .flat_map(|file| file.cases.iter().map(|case| (&file.listing.id, &case.name)))
        .collect();
    let write = |path: &Path, text: &str| {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
        written.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    };
    let written = cases.into_par_iter().map(|(id, case)| {
        let path = folder.join(format!("{}-{case}.cl", id.as_str().trim_start_matches(ID_PREFIX)));
        builtins::sample(id, case).map_or(Ok(0), |text| write(&path, &text).map(|()| 1))
    });
    let count = written.sum::<io::Result<usize>>()?;
    if !folder.join(CONFIG_FILE).exists() {
        write(&folder.join(CONFIG_FILE), "# Marks the suite's root.\n")?;
    }
    Ok(count)
}
