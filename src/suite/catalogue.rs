//! Which test files exist, selected or not. It tells a baseline row that has gone stale from one
//! whose file was only left out of this run.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::OnceLock;

use super::find::find;
use super::piglit_name::{PIGLIT_FOLDERS, piglit_name};
use crate::builtins;
use crate::format::Format;

#[derive(Default)]
pub struct Catalogue {
    /// The ids and Piglit names of the files that were loaded.
    loaded: HashSet<String>,
    roots: BTreeSet<PathBuf>,
    piglit_names: OnceLock<HashSet<String>>,
    is_generated: bool,
}

impl Catalogue {
    pub(super) fn new(loaded: HashSet<String>, roots: BTreeSet<PathBuf>) -> Self {
        Self { loaded, roots, ..Self::default() }
    }

    pub(super) fn of_builtins() -> Self {
        Self { is_generated: true, ..Self::default() }
    }

    /// Whether a built-in, or a file below one of the suite's roots, has this id or Piglit name.
    /// One baseline may serve both, and a run of the built-ins knows nothing of files.
    pub fn holds(&self, name: &str) -> bool {
        let is_on_disk = |root: &PathBuf| {
            let mut paths = Format::EXTENSIONS.iter().map(|row| root.join(format!("{name}.{}", row.0)));
            paths.any(|path| path.is_file()) || root.join(name).is_file()
        };
        let is_builtin = name.starts_with(builtins::ID_PREFIX);
        self.loaded.contains(name)
            || if is_builtin { builtins::ids().any(|id| id.as_str() == name) } else { self.is_generated }
            || self.roots.iter().any(is_on_disk)
            || (name.contains('@') && self.piglit_names().contains(name))
    }

    fn piglit_names(&self) -> &HashSet<String> {
        let names_below = |root: &PathBuf| {
            let folders = PIGLIT_FOLDERS.iter().map(|folder| root.join(folder));
            let found = folders.flat_map(|folder| find(&[folder]).unwrap_or_default());
            found.filter_map(|file| piglit_name(file.path.strip_prefix(root).ok()?)).collect::<Vec<_>>()
        };
        self.piglit_names.get_or_init(|| self.roots.iter().flat_map(names_below).collect())
    }
}
