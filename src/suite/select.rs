//! Loads the files under some paths, and selects the cases that the user asked for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::digest::digest;
use super::find::{FindError, find};
use super::root::{CONFIG_FILE, Placement, Roots, distinct_ids};
use super::{Catalogue, Shard, shard};
use crate::format::{self, Parsed, Strictness, TestLocation};
use crate::plan::{Body, Case, CaseName, FileId, Pattern};

#[derive(Default)]
pub struct Selection {
    /// A case is selected if its id matches any of these, or if there are none.
    pub filter: Vec<Pattern>,
    pub exclude: Vec<Pattern>,
    /// No other cases than these. The case of a file with errors stands for the whole file.
    pub only: Option<HashMap<FileId, HashSet<CaseName>>>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub fn takes_everything(&self) -> bool {
        self.filter.is_empty() && self.exclude.is_empty() && self.only.is_none()
    }

    /// Drops the cases that are not selected, and says whether any is left. A file with errors
    /// stays if any case in it may be selected.
    fn narrow(&self, file: &mut TestFile) -> bool {
        let listed = match self.only.as_ref().map(|only| only.get(&file.id)) {
            Some(None) => return false,
            listed => listed.flatten().filter(|cases| !cases.contains(&CaseName::invalid())),
        };
        let takes = |filter: &[Pattern], case: &CaseName| {
            let id = file.id.case(case);
            let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.is_match(&id));
            (filter.is_empty() || any(filter)) && !any(&self.exclude)
        };
        match &mut file.parsed.plan {
            Ok(plan) => {
                let is_left_out = |case: &mut Case| {
                    !takes(&self.filter, &case.name) || listed.is_some_and(|it| !it.contains(&case.name))
                };
                file.left_out = plan.cases.extract_if(.., is_left_out).map(|case| case.name).collect();
                !plan.cases.is_empty()
            }
            Err(names) => {
                // With no names to go by, only an exclusion can rule the file out.
                let filter = if names.is_empty() { &[] } else { &self.filter[..] };
                names.iter().chain([&CaseName::invalid()]).any(|name| takes(filter, name))
            }
        }
    }
}

pub struct TestFile {
    pub id: FileId,
    /// As the user named it.
    pub path: PathBuf,
    pub piglit_name: Option<String>,
    /// Its plan holds the selected cases only.
    pub parsed: Parsed,
    pub left_out: Vec<CaseName>,
    /// Its place among the selected files of all shards.
    pub position: usize,
}

impl TestFile {
    /// None for a file with errors.
    pub fn cases(&self) -> &[Case] {
        self.parsed.plan.as_ref().map_or(&[], |plan| &plan.cases)
    }

    pub fn is_build_only(&self) -> bool {
        self.left_out.is_empty()
            && matches!(self.cases(), [only] if only.name == CaseName::build() && matches!(only.body, Body::Build))
    }

    pub fn digest(&self, added_options: &str) -> String {
        format!("{:016x}", digest(&self.parsed, added_options))
    }

    /// Its diagnostics, or only those that `wanted` picks.
    pub fn render(&self, wanted: impl Fn(format::Severity) -> bool) -> String {
        let diagnostics = self.parsed.diagnostics.iter().filter(|diagnostic| wanted(diagnostic.severity));
        format::render(&self.path.display().to_string(), &self.parsed.text, diagnostics)
    }
}

pub struct Suite {
    /// The files that have a selected case and belong to the shard.
    pub files: Vec<TestFile>,
    /// How many there are in all shards together.
    pub selected_files: usize,
    /// Of all that decides which shard runs which case; empty without shards.
    pub digest: String,
    pub catalogue: Catalogue,
}

/// `paired_program` is the program for configuration-only files.
pub fn load(
    paths: &[PathBuf],
    paired_program: Option<&Path>,
    selection: &Selection,
    strictness: Strictness,
) -> Result<Suite, FindError> {
    let found = find(paths)?;
    let mut roots = Roots::default();
    let placements: Vec<Placement> = found.iter().map(|found| roots.place(&found.path)).collect();
    let ids = distinct_ids(&placements.iter().collect::<Vec<_>>());
    let mut names: HashSet<String> = ids.iter().map(FileId::to_string).collect();
    // Where two files would share a Piglit name, the first has it.
    let piglit_names: Vec<_> =
        placements.iter().map(|it| it.piglit_name().filter(|name| names.insert(name.clone()))).collect();
    let is_rootless = placements.iter().any(|it| it.root.parent().is_none());
    let catalogue = Catalogue::new(names, placements.iter().map(|it| it.root.clone()).collect());

    let files = (found, placements, ids, piglit_names).into_par_iter();
    let files = files.map(|(found, placement, id, piglit_name)| {
        let origin = TestLocation { path: &found.path, suite_root: &placement.root, paired_program };
        let parsed =
            found.format.map_or_else(Parsed::unreadable, |format| format::load(format, origin, strictness));
        TestFile { id, path: found.path, piglit_name, parsed, left_out: Vec::new(), position: 0 }
    });
    if selection.shard.is_some() && is_rootless {
        log::warn!(
            "these tests have no suite root, so their ids and shards depend on where they lie; \
             put a {CONFIG_FILE}, even an empty one, in their top folder"
        );
    }
    Ok(assemble(files.collect(), selection, catalogue))
}

/// Keeps the selected cases of the files that fall to the shard.
pub(super) fn assemble(files: Vec<TestFile>, selection: &Selection, catalogue: Catalogue) -> Suite {
    // Weighed before it is narrowed, so that filters move no file to another shard.
    let weigh_and_narrow = |mut file: TestFile| {
        (shard::Load::of(&file.id, &file.parsed), selection.narrow(&mut file).then_some(file))
    };
    let (loads, files): (Vec<_>, Vec<_>) = files.into_par_iter().map(weigh_and_narrow).unzip();
    let digest = selection.shard.map(|_| suite_digest(&loads, &files)).unwrap_or_default();
    let members = selection.shard.map_or(vec![true; loads.len()], |shard| shard.members(&loads));
    let selected: Vec<_> =
        files.into_iter().zip(members).filter_map(|(file, ours)| Some((file?, ours))).collect();
    let selected_files = selected.len();
    let ours = selected.into_iter().enumerate().filter(|(_, (_, ours))| *ours);
    let files = ours.map(|(position, (file, _))| TestFile { position, ..file }).collect();
    Suite { files, selected_files, digest, catalogue }
}

/// A sum, so that the order in which the paths were named does not matter.
fn suite_digest(loads: &[shard::Load], files: &[Option<TestFile>]) -> String {
    let of_file = |(load, file): (&shard::Load, &Option<TestFile>)| {
        let contents = file.as_ref().map_or(0, |file| digest(&file.parsed, ""));
        let mut digest = Xxh3Default::new();
        [load.key, load.weight, contents].iter().for_each(|number| digest.update(&number.to_le_bytes()));
        for case in file.iter().flat_map(TestFile::cases) {
            digest.update(case.name.as_str().as_bytes());
            digest.update(b"\n");
        }
        digest.digest()
    };
    format!("{:016x}", loads.iter().zip(files).map(of_file).fold(0, u64::wrapping_add))
}
