//! What `builtins`, `api` and `fuzz` share: a run or, with `--emit`, their tests written to a folder.

use std::io;
use std::path::{Path, PathBuf};

use crate::format::Strictness;
use crate::report::print;
use crate::session::{self, Conclusion, SessionError, Settings, open_suite};
use crate::source::{Digests, Suite};

/// `write` returns how many `things` it wrote.
pub fn run_or_emit(
    settings: &Settings,
    folder: Option<PathBuf>,
    write: fn(&Suite, &Path) -> io::Result<usize>,
    things: &str,
) -> Result<Conclusion, SessionError> {
    let Some(folder) = folder else { return session::run(settings) };
    let suite = open_suite(&settings.tests, &settings.selection, Strictness::Normal, Digests::Unwanted)?;
    print(&format!("Wrote {} {things} to {}\n", write(&suite, &folder)?, folder.display()))?;
    Ok(Conclusion::AsExpected)
}
