//! Which files a reproducer may hold. It goes to outsiders, and an include or a link can lead anywhere.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::plan::{Plan, SourceText};

pub struct SuiteBoundary {
    /// As a source's origin names it. The user asked for this file, wherever a link puts it.
    test_file: String,
    /// With no links in them.
    folders: Vec<PathBuf>,
    /// The user has asked for files from anywhere.
    is_lifted: bool,
}

/// A file that a reproducer may need and does not hold.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct MissingFile {
    /// As the test names it.
    pub name: String,
    /// Where the program looks for it. No `-I` can redirect an absolute path, so such a header has no place.
    pub place: Option<PathBuf>,
    pub is_outside: bool,
}

impl SuiteBoundary {
    /// The suite root, and the test's own folder, which may be linked into the suite.
    pub fn around(test_file: &Path, plan: &Plan, is_lifted: bool) -> Self {
        let root = plan.programs.first().and_then(|program| program.recipe.include_folders.last());
        let folders = root.cloned().into_iter().chain([test_file.with_file_name(".")]);
        // A file in no suite has `/` as its root.
        let folders = folders.filter_map(|it| it.canonicalize().ok()).filter(|it| it.parent().is_some());
        Self { test_file: test_file.display().to_string(), folders: folders.collect(), is_lifted }
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.is_lifted
            || path
                .canonicalize()
                .is_ok_and(|path| self.folders.iter().any(|folder| path.starts_with(folder)))
    }

    /// A binary or a file of data from outside. Unlike a source, it is too much a part of the plan to leave out.
    pub(super) fn outside_data<'a>(&self, plan: &'a Plan) -> Option<&'a PathBuf> {
        let sources = plan.programs.iter().flat_map(|program| program.recipe.code.sources());
        let origins: HashSet<&Path> = sources.map(|source| Path::new(&source.origin)).collect();
        plan.named_files.iter().find(|path| !origins.contains(path.as_path()) && !self.holds(path))
    }

    pub(super) fn holds_source(&self, source: &SourceText) -> bool {
        source.origin == self.test_file || self.holds(Path::new(&source.origin))
    }
}
