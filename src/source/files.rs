//! The test files under some paths.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::find::{FindError, Found, find};
use super::formula::calculate;
use super::listing::{Listing, Source, SuiteName};
use super::piglit_name::{PIGLIT_FOLDERS, piglit_name};
use super::root::{Placement, Roots, distinct_ids};
use crate::format::{self, Format, Parsed, Strictness, TestLocation};
use crate::plan::FileId;

pub struct Files {
    found: Vec<Found>,
    placements: Vec<Placement>,
    ids: Vec<FileId>,
    piglit_names: Vec<Option<String>>,
    /// The ids and Piglit names of the files that were found.
    names: HashSet<String>,
    roots: BTreeSet<PathBuf>,
    /// Those of all files below the roots.
    all_piglit_names: OnceLock<HashSet<String>>,
    /// The folder of the bundled suite, if it takes part.
    pub bundled: Option<PathBuf>,
    /// The program for configuration-only files.
    pub paired_program: Option<PathBuf>,
    pub strictness: Strictness,
}

impl Files {
    pub fn under(paths: &[PathBuf]) -> Result<Self, FindError> {
        let (found, mut roots) = (find(paths)?, Roots::default());
        let placements: Vec<Placement> = found.iter().map(|found| roots.place(&found.path)).collect();
        let ids = distinct_ids(&placements);
        let mut names: HashSet<String> = ids.iter().map(FileId::to_string).collect();
        // Where two files would share a Piglit name, the first has it.
        let piglit_names =
            placements.iter().map(|it| it.piglit_name().filter(|name| names.insert(name.clone()))).collect();
        Ok(Self {
            roots: placements.iter().map(|it| it.root.clone()).collect(),
            found,
            placements,
            ids,
            piglit_names,
            names,
            all_piglit_names: OnceLock::new(),
            bundled: None,
            paired_program: None,
            strictness: Strictness::Normal,
        })
    }

    fn all_piglit_names(&self) -> &HashSet<String> {
        let names_below = |root: &PathBuf| {
            let folders = PIGLIT_FOLDERS.iter().map(|folder| root.join(folder));
            let found = folders.flat_map(|folder| find(&[folder]).unwrap_or_default());
            found.filter_map(|file| piglit_name(file.path.strip_prefix(root).ok()?)).collect::<Vec<_>>()
        };
        self.all_piglit_names.get_or_init(|| self.roots.iter().flat_map(names_below).collect())
    }
}

impl Source for Files {
    fn list(&self) -> Vec<Listing> {
        let listing = |(index, found): (usize, &Found)| Listing {
            id: self.ids[index].clone(),
            path: found.path.clone(),
            piglit_name: self.piglit_names[index].clone(),
            suite: self
                .bundled
                .as_ref()
                .filter(|top| found.path.starts_with(top))
                .map(|_| SuiteName::Language),
            external: None,
        };
        self.found.iter().enumerate().map(listing).collect()
    }

    fn load(&self, index: usize) -> Parsed {
        let (Found { path, format }, suite_root) = (&self.found[index], &self.placements[index].root);
        let location = TestLocation {
            path,
            suite_root,
            paired_program: self.paired_program.as_deref(),
            calculator: calculate,
        };
        format
            .clone()
            .map_or_else(Parsed::unreadable, |format| format::load(format, location, self.strictness))
    }

    fn holds(&self, name: &str) -> bool {
        let is_on_disk = |root: &PathBuf| {
            let mut paths = Format::EXTENSIONS.iter().map(|row| root.join(format!("{name}.{}", row.0)));
            paths.any(|path| path.is_file()) || root.join(name).is_file()
        };
        self.names.contains(name)
            || self.roots.iter().any(is_on_disk)
            || (name.contains('@') && self.all_piglit_names().contains(name))
    }

    fn has_root(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else { return false };
        self.roots.iter().any(|root| root.canonicalize().is_ok_and(|root| root == folder))
    }
}
