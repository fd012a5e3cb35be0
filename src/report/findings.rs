//! The reduced random kernels as files, one for each cause.

use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::ReportFile;
use super::causes::Causes;
use crate::baseline::Assessment;
use crate::outcome::{Outcome, ReducedTest};
use crate::plan::printable;

const FOLDER: &str = "findings";

/// Below the output folder. The digest keeps one finding from ever replacing another.
pub(super) fn path_of(outcome: Outcome, test: &ReducedTest) -> PathBuf {
    let words =
        test.ingredients.iter().take(3).map(|it| it.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + "-");
    let digest = xxh3_64(test.text.as_bytes()) as u32;
    Path::new(FOLDER).join(format!("{outcome}-{}{digest:08x}.cl", String::from_iter(words)))
}

/// Returns its path. A file that is there already may have been edited, and stays.
pub fn write_one(outcome: Outcome, test: &ReducedTest, folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join(path_of(outcome, test));
    if !path.exists() {
        ReportFile::prepare(&path)?.replace(|sink| sink.write_all(printable(&test.text).as_bytes()))?;
    }
    Ok(path)
}

pub fn write(assessment: &Assessment, folder: &Path) -> io::Result<()> {
    let causes = Causes::unexpected(assessment);
    let mut tests =
        causes.0.iter().map(|it| &it.simplest().attempt).filter_map(|it| Some((it, it.reduced.as_deref()?)));
    tests.try_for_each(|(attempt, test)| write_one(attempt.outcome, test, folder).map(drop))
}
