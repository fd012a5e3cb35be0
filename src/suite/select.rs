//! Loads the files under some paths, and selects the cases that the user asked for.

use std::path::PathBuf;

use rayon::prelude::*;

use super::digest::digest;
use super::find::{FindError, find};
use super::root::{Placement, Roots, distinct_ids};
use crate::format::{self, Origin, Parsed, Strictness};
use crate::plan::{Case, CaseName, FileId, Pattern};

#[derive(Default)]
pub struct Selection {
    /// A case is selected if its id matches any of these, or if there are none.
    pub filter: Vec<Pattern>,
    pub exclude: Vec<Pattern>,
}

impl Selection {
    fn takes(&self, file: &FileId, case: &CaseName) -> bool {
        let id = file.case(case);
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.is_match(&id));
        (self.filter.is_empty() || any(&self.filter)) && !any(&self.exclude)
    }
}

pub struct TestFile {
    pub id: FileId,
    /// As the user named it.
    pub path: PathBuf,
    /// Its plan holds the selected cases only.
    pub parsed: Parsed,
}

impl TestFile {
    /// None for a file with errors.
    pub fn cases(&self) -> &[Case] {
        self.parsed.plan.as_ref().map_or(&[], |plan| &plan.cases)
    }

    pub fn digest(&self) -> String {
        digest(&self.parsed)
    }

    /// Its diagnostics, or only those that `wanted` picks.
    pub fn render(&self, wanted: impl Fn(format::Severity) -> bool) -> String {
        let diagnostics = self.parsed.diagnostics.iter().filter(|diagnostic| wanted(diagnostic.severity));
        format::render(&self.path.display().to_string(), &self.parsed.text, diagnostics)
    }
}

/// The files that have a selected case. One with errors stays if any case in it may be selected.
/// `paired_program` is the program for configuration-only files.
pub fn load(
    paths: &[PathBuf],
    paired_program: Option<&std::path::Path>,
    selection: &Selection,
    strictness: Strictness,
) -> Result<Vec<TestFile>, FindError> {
    let found = find(paths)?;
    let mut roots = Roots::default();
    let placements: Vec<Placement> = found.iter().map(|found| roots.place(&found.path)).collect();
    let ids = distinct_ids(&placements.iter().collect::<Vec<_>>());
    let files = (found, placements, ids).into_par_iter().filter_map(|(found, placement, id)| {
        let origin = Origin { path: &found.path, suite_root: &placement.root, paired_program };
        let mut parsed =
            found.format.map_or_else(Parsed::unreadable, |format| format::load(format, origin, strictness));
        let is_selected = match &mut parsed.plan {
            Ok(plan) => {
                plan.cases.retain(|case| selection.takes(&id, &case.name));
                !plan.cases.is_empty()
            }
            Err(names) => {
                // With no names to go by, only an exclusion can rule the file out.
                let unfiltered = Selection { filter: Vec::new(), exclude: selection.exclude.clone() };
                let selection = if names.is_empty() { &unfiltered } else { selection };
                names.iter().chain([&CaseName::invalid()]).any(|name| selection.takes(&id, name))
            }
        };
        is_selected.then_some(TestFile { id, path: found.path, parsed })
    });
    Ok(files.collect())
}
