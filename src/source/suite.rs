//! The selected files of all sources together. Each is read once to outline it, and again when it runs.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::api::API_PREFIX;
use super::digest::digest;
use super::external::ExternalTrees;
use super::generated::GENERATED_PREFIX;
use super::listing::{Listing, Source, SuiteName};
use super::pick::{Pick, PickedCase, narrowing};
use super::request::{SourceError, TestRequest};
use super::root::CONFIG_FILE;
use super::select::{Selection, TagChoice};
use super::shard::ShardLoad;
use crate::device::Version;
use crate::format::{self, Diagnostic, Parsed, Severity, Strictness};
use crate::plan::{
    Body, Case, CaseName, Company, ExternalSuite, FUZZ_PREFIX, HeaderFile, IncludeSearch, Line, Plan,
    Program, ProgramId,
};
use crate::source::builtins::ID_PREFIX;

/// A digest reads every included header, so only a record that can be resumed should have them.
#[derive(Clone, Copy)]
pub enum Digests<'a> {
    /// With the user's build options, which may name headers and their folders.
    Wanted(&'a str),
    Unwanted,
}

pub struct TestFile {
    pub listing: Listing,
    /// The selected cases, in file order. A file with errors has none.
    pub cases: Vec<CaseOutline>,
    pub left_out: Vec<CaseName>,
    pub first_error: Option<(Line, String)>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the diagnostics point into; empty if there are none.
    pub text: String,
    pub is_build_only: bool,
    /// A guess at the cost of its selected cases.
    pub weight: u64,
    /// Of the file and all that it names or includes; empty unless it was asked for.
    pub digest: String,
    /// Its place among the selected files of all shards.
    pub position: usize,
    /// Its source's place in the suite, and its own in that source's list.
    place: (usize, usize),
    own_digest: u64,
    is_selected: bool,
    /// Of all its cases, in lower case.
    tags: BTreeSet<String>,
}

pub struct CaseOutline {
    pub name: CaseName,
    pub line: Line,
    pub lowest_language: Version,
    /// The program that it runs.
    pub program: Option<ProgramId>,
    pub company: Company,
    pub earlier_us: Option<u64>,
}

impl TestFile {
    /// Leaves out the cases of other shards. `None` stands for the whole file. Returns whether anything is left.
    fn keep_parts(&mut self, parts: &HashSet<Option<CaseName>>) -> bool {
        if parts.contains(&None) {
            return true;
        }
        let others = self.cases.extract_if(.., |case| !parts.contains(&Some(case.name.clone())));
        self.left_out.extend(others.map(|case| case.name));
        !self.cases.is_empty()
    }

    /// Its diagnostics, or only those that `wanted` picks.
    pub fn render(&self, wanted: impl Fn(Severity) -> bool) -> String {
        let diagnostics = self.diagnostics.iter().filter(|diagnostic| wanted(diagnostic.severity));
        format::render(&self.listing.path.display().to_string(), &self.text, diagnostics)
    }
}

pub struct Suite {
    /// The files that have a selected case and belong to the shard.
    pub files: Vec<TestFile>,
    /// How many there are in all shards together.
    pub selected_files: usize,
    /// Of all that decides which shard runs which case; empty without shards.
    pub digest: String,
    /// The other files that were read, each with all of its cases.
    pub others: Vec<(Listing, Vec<CaseName>)>,
    sources: Vec<Box<dyn Source>>,
    takes_files: bool,
    pub trees: ExternalTrees,
    /// Those that take part, whole or not.
    pub own_suites: Vec<SuiteName>,
}

impl Suite {
    pub fn open(
        request: &TestRequest,
        selection: &Selection,
        strictness: Strictness,
        digests: Digests,
    ) -> Result<Self, SourceError> {
        let sources = request.open(strictness)?;
        let lists = sources.iter().map(|source| source.list()).enumerate();
        let listed: Vec<_> =
            lists.flat_map(|(source, list)| (0..).map(move |index| (source, index)).zip(list)).collect();
        let mut ids = HashSet::new();
        if let Some((_, Listing { id, path, .. })) = listed.iter().rev().find(|(_, it)| !ids.insert(&it.id)) {
            return Err(SourceError::TakenId { id: id.clone(), path: path.clone() });
        }
        if selection.shard.is_some() && sources.iter().any(|source| source.has_root(Path::new("/"))) {
            log::warn!(
                "these tests have no suite root, so their ids and shards depend on where they lie; \
                 put a {CONFIG_FILE}, even an empty one, in their top folder"
            );
        }

        let read = |(place, listing): ((usize, usize), Listing)| {
            let parsed = sources[place.0].load(place.1);
            // Weighed before it is narrowed, so that filters move no file to another shard.
            let loads = ShardLoad::all_of(&listing, &parsed, selection.times.as_ref());
            let contents = selection.shard.map(|_| digest(&parsed, ""));
            let parts = parts_of(&listing.path, &parsed);
            let bare_path = parsed.is_bare_source.then(|| listing.path.canonicalize().ok()).flatten();
            let file =
                outline((place, &*sources[place.0]), listing, parsed, (selection, &request.picks), digests);
            let selected = Some(&file).filter(|it| it.is_selected);
            let share = contents.map_or(0, |contents| share_of_split(&loads, contents, selected));
            (parts, (bare_path, (loads, (share, file))))
        };
        let (parts, read): (Vec<_>, Vec<_>) = listed.into_par_iter().map(read).unzip();
        let parts: HashSet<PathBuf> = parts.into_iter().flatten().collect();
        let tests = read.into_iter().filter(|(bare, _)| !bare.as_ref().is_some_and(|it| parts.contains(it)));
        let (loads, (shares, files)): (Vec<_>, (Vec<u64>, Vec<_>)) = tests.map(|(_, test)| test).unzip();
        check_names(&files, &request.picks, selection)?;
        // A sum, so that the order in which the paths were named does not matter.
        let sum = shares.into_iter().fold(0, u64::wrapping_add);
        let digest = selection.shard.map(|_| format!("{sum:016x}")).unwrap_or_default();
        let all_loads = Vec::from_iter(loads.iter().flatten().map(|it: &(_, ShardLoad)| it.1));
        let mut members =
            selection.shard.map_or(vec![true; all_loads.len()], |it| it.members(&all_loads)).into_iter();
        let (mut ours, mut others, mut selected_files) = (Vec::new(), Vec::new(), 0);
        for (mut file, parts) in files.into_iter().zip(loads) {
            let own = parts.into_iter().zip(&mut members).filter(|it| it.1).map(|((case, _), _)| case);
            let is_in_shard = file.keep_parts(&own.collect());
            let position = selected_files;
            selected_files += usize::from(file.is_selected);
            if file.is_selected && is_in_shard {
                ours.push(TestFile { position, ..file });
            } else {
                others.push((
                    file.listing,
                    file.cases.into_iter().map(|case| case.name).chain(file.left_out).collect(),
                ));
            }
        }
        Ok(Self {
            files: ours,
            selected_files,
            digest,
            others,
            sources,
            takes_files: request.takes_files(),
            trees: request.trees.clone(),
            own_suites: SuiteName::EACH.into_iter().filter(|&it| request.takes_part_of(it)).collect(),
        })
    }

    /// All the cases of one file.
    pub fn of_file(path: &Path, program: Option<&Path>) -> Result<Self, SourceError> {
        let request = TestRequest {
            paths: vec![path.to_owned()],
            program: program.map(Path::to_owned),
            ..TestRequest::default()
        };
        Self::open(&request, &Selection::default(), Strictness::Normal, Digests::Unwanted)
    }

    /// A file's plan with those of its selected cases that are `wanted`. There is none for a file
    /// that has errors, or that has changed since it was outlined.
    pub fn plan(&self, file: &TestFile, wanted: impl Fn(&CaseName) -> bool) -> Option<Plan> {
        let parsed = self.sources[file.place.0].load(file.place.1);
        let mut plan = parsed.plan.ok().filter(|_| parsed.digest == file.own_digest)?;
        let left_out: HashSet<&CaseName> = file.left_out.iter().collect();
        plan.cases.retain(|case| !left_out.contains(&case.name) && wanted(&case.name));
        Some(self.sources[file.place.0].fill(file.place.1, plan))
    }

    /// Whether a file may have this id or Piglit name, selected or not. It tells a baseline row that
    /// has gone stale from one that was only left out. A run with no files knows nothing of files.
    pub fn may_hold(&self, name: &str) -> bool {
        let is_of_tree = [ExternalSuite::Piglit, ExternalSuite::Cts]
            .iter()
            .any(|&it| self.trees.has(it) && name.starts_with(it.prefix()));
        self.holds(name)
            || !(self.takes_files
                || is_of_tree
                || [ID_PREFIX, GENERATED_PREFIX, API_PREFIX, FUZZ_PREFIX]
                    .iter()
                    .any(|it| name.starts_with(it)))
    }

    pub fn holds(&self, name: &str) -> bool {
        self.sources.iter().any(|source| source.holds(name))
    }

    pub fn has_root(&self, folder: &Path) -> bool {
        self.sources.iter().any(|source| source.has_root(folder))
    }
}

/// A misspelt case or tag must not hide behind one that exists.
fn check_names(files: &[TestFile], picks: &[Pick], selection: &Selection) -> Result<(), SourceError> {
    for Pick { path, case } in picks {
        let file = files.iter().find(|it| it.listing.path == *path && it.first_error.is_none());
        let (Some(file), PickedCase::Named(name)) = (file, case) else { continue };
        let known = || file.cases.iter().map(|it| &it.name).chain(&file.left_out).map(CaseName::as_str);
        if !known().any(|it| it == name.as_str()) {
            let nearest = format::nearest(name.as_str(), known()).map(str::to_owned);
            return Err(SourceError::NoSuchCase {
                file: file.listing.id.clone(),
                name: name.clone(),
                nearest,
            });
        }
    }
    let known = || files.iter().flat_map(|file| &file.tags).map(String::as_str);
    let is_unknown = |it: &&TagChoice| it.is_wanted && !known().any(|tag| tag.eq_ignore_ascii_case(&it.name));
    // A file with errors may be the one that has it.
    match selection.tags.iter().find(is_unknown).filter(|_| files.iter().all(|it| it.first_error.is_none())) {
        Some(TagChoice { name, .. }) => Err(SourceError::NoSuchTag {
            name: name.clone(),
            nearest: format::nearest(name, known()).map(str::to_owned),
        }),
        None => Ok(()),
    }
}

fn outline(
    (place, source): ((usize, usize), &dyn Source),
    listing: Listing,
    mut parsed: Parsed,
    (selection, picks): (&Selection, &[Pick]),
    digests: Digests,
) -> TestFile {
    let (mut left_out, mut tags) = (Vec::new(), BTreeSet::new());
    let is_selected = match &mut parsed.plan {
        Ok(plan) => {
            tags.extend(plan.cases.iter().flat_map(|case| &case.tags).map(|tag| tag.to_ascii_lowercase()));
            let is_picked = narrowing(picks, &listing, &plan.cases);
            let is_taken = |it: &Case| {
                source.offers(&it.name)
                    && is_picked(it)
                    && selection.takes(&listing, &it.name)
                    && selection.takes_tags(&it.tags)
            };
            left_out.extend(plan.cases.extract_if(.., |it| !is_taken(it)).map(|it| it.name));
            !plan.cases.is_empty()
        }
        Err(names) => selection.takes_invalid(&listing, names),
    };
    let plan = parsed.plan.as_ref().ok();
    let cases = plan.iter().flat_map(|plan| {
        plan.cases.iter().map(|it| CaseOutline {
            name: it.name.clone(),
            line: it.line,
            lowest_language: plan.lowest_language(it),
            program: it.programs.first().copied(),
            company: it.company(),
            earlier_us: selection.times.as_ref().and_then(|times| times.of_case(&listing.id, &it.name)),
        })
    });
    let only_builds = |plan: &Plan| matches!(&plan.cases[..], [Case { body: Body::Build, name, .. }] if *name == CaseName::build());
    TestFile {
        is_selected,
        tags,
        cases: cases.collect(),
        is_build_only: left_out.is_empty() && plan.is_some_and(only_builds),
        left_out,
        first_error: parsed.first_error().map(|(line, message)| (line, message.to_owned())),
        weight: plan.map_or(0, weight),
        digest: match digests {
            Digests::Wanted(added_options) if is_selected => {
                format!("{:016x}-{:016x}", parsed.digest, digest(&parsed, added_options))
            }
            _ => String::new(),
        },
        position: 0,
        own_digest: parsed.digest,
        diagnostics: parsed.diagnostics,
        text: parsed.text,
        listing,
        place,
    }
}

/// The other `.cl` files that a test builds or includes. One with no test of its own is no case.
fn parts_of(path: &Path, parsed: &Parsed) -> Vec<PathBuf> {
    let mut parts = HashSet::new();
    for Program { recipe, .. } in parsed.plan.iter().flat_map(|plan| &plan.programs) {
        let sources = recipe.code.sources();
        parts.extend(
            sources
                .iter()
                .map(|it| Path::new(&it.origin))
                .filter(|it| *it != path)
                .filter_map(|it| it.canonicalize().ok()),
        );
        if recipe.options.contains(".cl")
            || sources.iter().any(|it| it.text.contains(".cl\"") || it.text.contains(".cl>"))
        {
            IncludeSearch::new(recipe, &recipe.options).walk(|headers, _| {
                let is_new =
                    |header: &HeaderFile| header.path.canonicalize().is_ok_and(|it| parts.insert(it));
                headers.into_iter().take(1).filter(is_new).map(|header| (header, ())).collect()
            });
        }
    }
    if !parts.is_empty()
        && let Ok(own) = path.canonicalize()
    {
        parts.remove(&own);
    }
    parts.into_iter().collect()
}

/// In units of one byte of source.
fn weight(plan: &Plan) -> u64 {
    const PER_PROGRAM: u64 = 2000;
    const PER_CASE: u64 = 500;
    let programs: HashSet<_> = plan.cases.iter().flat_map(|case| &case.programs).collect();
    let sources = programs.iter().flat_map(|&&id| plan.program(id).recipe.code.sources());
    let objects = plan.cases.iter().filter_map(Case::steps).flat_map(|steps| &steps.procedure.objects);
    sources.map(|source| source.text.len() as u64).sum::<u64>()
        + objects.map(|object| object.byte_size() / 256).sum::<u64>()
        + PER_PROGRAM * programs.len() as u64
        + PER_CASE * plan.cases.len() as u64
}

fn share_of_split(loads: &[(Option<CaseName>, ShardLoad)], contents: u64, file: Option<&TestFile>) -> u64 {
    let mut digest = Xxh3Default::new();
    for number in loads.iter().flat_map(|(_, it)| [it.key, it.weight]).chain([file.map_or(0, |_| contents)]) {
        digest.update(&number.to_le_bytes());
    }
    for case in file.iter().flat_map(|file| &file.cases) {
        digest.update(case.name.as_str().as_bytes());
        digest.update(b"\n");
    }
    digest.digest()
}
