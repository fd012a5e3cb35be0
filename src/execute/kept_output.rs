//! `--keep-output`: a file for each case, with all that the driver printed and logged for it.
//! `--save-actual`: a file for each wrong buffer.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use xxhash_rust::xxh3::xxh3_64;

use crate::host::TranscriptPart;
use crate::outcome::{Attempt, Finding, Outcome, Target};
use crate::plan::{CaseName, Expectation, FileId, Steps};

/// Each attempt starts with this, which also tells a file that may be replaced.
const HEADING: &str = "# clcheck: ";
const MOST_NAME_CHARACTERS: usize = 80;

/// The files that this run has begun. A further attempt is added to its case's.
static BEGUN: LazyLock<Mutex<HashSet<PathBuf>>> = LazyLock::new(Mutex::default);

pub fn keep(
    folder: &Path,
    (target, file, case): (&Target, &FileId, &CaseName),
    outcome: Outcome,
    parts: &[TranscriptPart],
) -> io::Result<()> {
    let path = folder_of(folder, target, file);
    let write = |path: &Path, name: &Path| {
        fs::create_dir_all(path)?;
        let mut sink = File::options().read(true).append(true).create(true).open(name)?;
        if BEGUN.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned()) {
            let mut start = Vec::new();
            (&sink).take(HEADING.len() as u64).read_to_end(&mut start)?;
            if !start.is_empty() && start != HEADING.as_bytes() {
                BEGUN.lock().unwrap_or_else(PoisonError::into_inner).remove(name);
                return Err(io::Error::other("a file that clcheck did not write is in the way"));
            }
            sink.set_len(0)?;
        }
        writeln!(sink, "{HEADING}{}: {outcome}", file.case(case))?;
        parts.iter().try_for_each(|part| part.copy_to(&mut sink))
    };
    let name = path.join(plain_name(case.as_str()) + ".txt");
    write(&path, &name).map_err(|error| io::Error::other(format!("cannot write {}: {error}", name.display())))
}

/// Moves the attempt's buffers into files, and says where they are.
pub fn save_buffers(
    folder: &Path,
    (target, file, case): (&Target, &FileId, &CaseName),
    steps: &Steps,
    attempt: &mut Attempt,
) -> io::Result<()> {
    let folder = folder_of(folder, target, file);
    for (id, bytes) in std::mem::take(&mut attempt.read_back) {
        let Expectation { subject, line, .. } = &steps.expectations[id.0];
        let path = folder.join(format!("{}.line-{line}.actual.bin", plain_name(case.as_str())));
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))?;
        attempt.add(Finding::Note { text: format!("all of {subject} is in {}", path.display()) });
    }
    Ok(())
}

fn folder_of(top: &Path, target: &Target, file: &FileId) -> PathBuf {
    let mut path = top.join(target.name.as_str());
    path.extend(file.as_str().split('/').map(plain_name));
    path
}

/// A name that any file system takes. One that had to change gets a digest, so that no two meet.
fn plain_name(name: &str) -> String {
    let is_plain =
        |at: usize, c: char| c.is_ascii_alphanumeric() || c == '_' || (at > 0 && "-+.".contains(c));
    let characters = name.char_indices().take(MOST_NAME_CHARACTERS);
    let plain: String = characters.map(|(at, c)| if is_plain(at, c) { c } else { '_' }).collect();
    if plain == name && !name.is_empty() {
        plain
    } else {
        format!("{plain}-{:08x}", xxh3_64(name.as_bytes()) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::plain_name;

    #[test]
    fn no_name_leaves_its_folder_or_meets_another() {
        assert_eq!(plain_name("sin-1.0"), "sin-1.0");
        assert!(plain_name("..").starts_with("_.-") && plain_name("a/b").starts_with("a_b-"));
        assert_ne!(plain_name("a/b"), plain_name("a b"));
    }
}
