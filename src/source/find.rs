//! Walks the paths that the user named. Each file is found once, however many ways lead to its folder. A
//! link to a file is a test of its own, since it has its own id and the headers beside it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::format::Format;

const ID_HELP: &str =
    "\nhelp: if that is an id, name the folder of its tests beside it; `clcheck list` shows the ids";

#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error("cannot find {}: {cause}{}", path.display(), if path.to_string_lossy().contains("::") { ID_HELP } else { "" })]
    Missing { path: PathBuf, cause: io::Error },
    #[error("{} is not a test: the extensions are .{}", .0.display(), Format::EXTENSIONS.map(|row| row.0).join(", ."))]
    NotATest(PathBuf),
}

pub struct Found {
    pub path: PathBuf,
    /// A folder that cannot be read may hold tests, so it is reported like a file with errors.
    pub format: Result<Format, String>,
}

pub fn find(paths: &[PathBuf]) -> Result<Vec<Found>, FindError> {
    let mut finder = Finder::default();
    for path in paths {
        fs::symlink_metadata(path).map_err(|cause| FindError::Missing { path: path.clone(), cause })?;
        if path.is_dir() {
            finder.walk(path);
        } else {
            finder.add(path, Ok(Format::of(path).ok_or_else(|| FindError::NotATest(path.clone()))?));
        }
    }
    Ok(finder.found)
}

#[derive(Default)]
struct Finder {
    seen: HashSet<PathBuf>,
    found: Vec<Found>,
}

impl Finder {
    fn is_new(&mut self, path: &Path) -> bool {
        let place = match path.file_name().filter(|_| !path.is_dir()) {
            Some(name) => path.with_file_name(".").canonicalize().map(|folder| folder.join(name)),
            None => path.canonicalize(),
        };
        self.seen.insert(place.unwrap_or_else(|_| path.to_owned()))
    }

    fn add(&mut self, path: &Path, format: Result<Format, String>) {
        if self.is_new(path) || format.is_err() {
            self.found.push(Found { path: path.to_owned(), format });
        }
    }

    /// Links come after everything else, so that what has a real name inside the folder goes by it.
    fn walk(&mut self, folder: &Path) {
        let mut links = Vec::new();
        let mut entries = WalkDir::new(folder).sort_by(|a, b| a.file_name().cmp(b.file_name())).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let cause = error.io_error().map_or(error.to_string(), io::Error::to_string);
                    self.add(path, Err(format!("cannot read {}: {cause}", path.display())));
                    continue;
                }
            };
            let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_dir() {
                if is_hidden || !self.is_new(entry.path()) {
                    entries.skip_current_dir();
                }
            } else if is_hidden || entry.depth() == 0 {
                continue;
            } else if entry.path_is_symlink() {
                links.push(entry.into_path());
            } else if let Some(format) = Format::of(entry.path()) {
                self.add(entry.path(), Ok(format));
            }
        }
        let here = folder.canonicalize().ok();
        for link in links {
            match (link.canonicalize(), Format::of(&link)) {
                (Ok(target), _)
                    if here.as_ref().is_some_and(|here| here.starts_with(&target))
                        || (target.is_dir() && self.seen.contains(&target)) =>
                {
                    log::debug!("not following {}: it leads back", link.display());
                }
                (Ok(target), _) if target.is_dir() => self.walk(&link.join("")),
                (_, Some(format)) => self.add(&link, Ok(format)),
                (Err(cause), None) if cause.raw_os_error() == Some(libc::ELOOP) => {}
                // It may have led to a folder of tests that is not built or mounted.
                (Err(cause), None)
                    if link.extension().is_none_or(|it| !matches!(it.to_str(), Some("h" | "inc"))) =>
                {
                    self.add(&link, Err(format!("cannot follow the link {}: {cause}", link.display())));
                }
                (_, None) => {}
            }
        }
    }
}
