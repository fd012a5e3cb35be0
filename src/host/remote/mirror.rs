//! Headers cross to a board as copies, each at its host's path below a temporary folder. So every way
//! of finding one works there as it does here, but for an absolute path in an `#include`.

use std::collections::HashSet;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use path_clean::clean;
use tempfile::TempDir;

use crate::plan::{IncludeSearch, Recipe, build_options};

/// Through links to folders, one header can have ever more paths.
const MOST_HEADERS: usize = 10_000;

/// Each file that a build may read. Drivers differ in their order of search, so every file of a name counts.
pub fn headers_of(recipe: &Recipe, mut send: impl FnMut(PathBuf, Vec<u8>)) {
    let (mut routes, mut followed) = (HashSet::new(), HashSet::new());
    if !recipe.may_include() {
        return;
    }
    IncludeSearch::new(recipe, &recipe.options).walk(|mut headers, _| {
        headers.retain(|header| {
            let Ok(path) = path::absolute(&header.path) else { return false };
            let is_sent = routes.len() < MOST_HEADERS && routes.insert(path.clone());
            is_sent.then(|| send(path.clone(), header.bytes.clone())).is_some()
                && followed.insert(clean(path))
        });
        headers.into_iter().map(|header| (header, ())).collect()
    });
}

pub struct Mirror(TempDir, File);

impl Mirror {
    pub fn new() -> io::Result<Self> {
        Self::within(TempDir::with_prefix("clcheck-")?)
    }

    fn within(folder: TempDir) -> io::Result<Self> {
        File::open(&folder).map(|open| Self(folder, open))
    }

    /// A name for the folder that needs no quotes among options.
    fn alias(&self) -> String {
        format!("/proc/{}/fd/{}", std::process::id(), self.1.as_raw_fd())
    }

    fn place(&self, path: &Path) -> PathBuf {
        self.0.path().join(path.strip_prefix("/").unwrap_or(path))
    }

    /// A test's `#include` can climb with `..`, and must not make the relay write elsewhere.
    fn inside(&self, path: &Path) -> Option<PathBuf> {
        let place = self.place(path);
        let depth = self.0.path().components().count();
        let mut steps = place.ancestors().filter(|it| it.components().count() >= depth);
        steps.all(|step| clean(step).starts_with(clean(self.0.path()))).then_some(place.clone())
    }

    pub fn add_folder(&self, path: &Path) -> io::Result<PathBuf> {
        let place = self.inside(path).ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(&place).map(|()| place)
    }

    pub fn add_header(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let Some((place, folder)) = self.inside(path).zip(path.parent()) else { return Ok(()) };
        self.add_folder(folder).and_then(|_| fs::write(place, bytes))
    }

    /// An option that names nothing of the host's is about the board's own files, and stays.
    pub fn redirect(&self, recipe: &mut Recipe) {
        for folder in recipe.include_folders.iter_mut().filter(|it| it.is_absolute()) {
            *folder = self.place(folder);
        }
        let mut options = recipe.options.clone();
        for option in build_options(&recipe.options) {
            let named = option.folder.or(option.forced_header).filter(|it| it.starts_with('/'));
            if let Some(named) = named.filter(|it| self.place(it.as_ref()).exists()) {
                options = options.replacen(
                    option.written,
                    &option.written.replacen(named, &(self.alias() + named), 1),
                    1,
                );
            }
        }
        recipe.options = options;
    }

    /// Gives the files in a build log the host's names back.
    pub fn without_root(&self, log: &str) -> String {
        log.replace(&*self.0.path().to_string_lossy(), "").replace(&(self.alias() + "/"), "/")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_header_lands_outside_the_mirror() {
        let outer = TempDir::new().unwrap();
        let mirror = Mirror::within(TempDir::new_in(&outer).unwrap()).unwrap();
        for path in ["/a/../../escaped.h", "/../made/../x.h", "/a/b/../kept.h"] {
            mirror.add_header(Path::new(path), b"text").unwrap();
        }
        assert_eq!(outer.path().read_dir().unwrap().count(), 1);
        assert_eq!(fs::read(mirror.0.path().join("a/b/../kept.h")).unwrap(), b"text");
    }
}
