//! Single cases on the command line, in the place of a path: an id as `list` prints it, or `FILE:LINE`.

use std::env;
use std::path::{Path, PathBuf};

use super::api::HostApi;
use super::external::ExternalTrees;
use super::fuzz::RandomKernels;
use super::generated::Generated;
use super::listing::{Listing, SuiteName};
use super::request::TestRequest;
use super::root::{Roots, distinct_ids};
use super::smoke::LADDER_ID;
use super::{builtins, bundled};
use crate::format::Format;
use crate::plan::{Case, CaseName, ExternalSuite, FileId, Line};

/// A file that has picks is narrowed to them.
#[derive(Clone, Debug)]
pub struct Pick {
    /// As its listing has it.
    pub path: PathBuf,
    pub case: PickedCase,
}

#[derive(Clone, Debug)]
pub enum PickedCase {
    Named(CaseName),
    /// Those of the test that holds the line. A line outside every test means them all.
    At(Line),
}

/// Which of a file's cases get through `picks`.
pub fn narrowing<'a>(picks: &'a [Pick], file: &Listing, cases: &[Case]) -> impl Fn(&Case) -> bool + use<'a> {
    let holds = |case: &Case, line: &Line| (case.line..=case.last_line).contains(line);
    let own = Vec::from_iter(picks.iter().filter(|pick| pick.path == file.path).map(|pick| &pick.case));
    let is_outside =
        |pick: &&PickedCase| matches!(pick, PickedCase::At(line) if !cases.iter().any(|it| holds(it, line)));
    let takes_all = own.is_empty() || own.iter().any(is_outside);
    move |case| {
        takes_all
            || own.iter().any(|pick| match pick {
                PickedCase::Named(name) => *name == case.name,
                PickedCase::At(line) => holds(case, line),
            })
    }
}

impl TestRequest {
    /// Takes each path that names nothing on the disk for a pick, if it can be one. `usual` and `usual_trees`
    /// are those of `runner.toml`. A folder or a tree that is named beside an id, and holds it, only says where to look.
    pub fn find_picks(&mut self, usual: &[PathBuf], usual_trees: &ExternalTrees) {
        let (mut whole, words): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.paths).into_iter().partition(|path| path.symlink_metadata().is_ok());
        let places = Vec::from_iter(whole.iter().chain(usual).cloned().chain(env::current_dir()));
        for word in words {
            let text = word.to_string_lossy();
            if let Some(pick) = at_line(&text).or_else(|| in_file(&text)) {
                if !whole.iter().any(|path| pick.path.starts_with(path)) {
                    self.paths.push(pick.path.clone());
                    self.picks.push(pick);
                }
            } else if let Some(pick) = self.add_source_of(&text, &places) {
                let real = |path: &Path| path.canonicalize().unwrap_or_default();
                whole.retain(|path| !real(&pick.path).starts_with(real(path)));
                self.picks.push(pick);
            } else if let Some(pick) = self.add_program_of(&text, usual_trees) {
                self.picks.push(pick);
            } else {
                self.paths.push(word);
            }
        }
        whole.append(&mut self.paths);
        self.paths = whole;
    }

    fn add_program_of(&mut self, id: &str, usual: &ExternalTrees) -> Option<Pick> {
        let (file, case) = id.split_once("::")?;
        self.trees.fall_back_on(usual, ExternalSuite::of_name(file)?).then(|| {
            self.trees.only.insert(FileId::new(file));
            Pick { path: file.into(), case: PickedCase::Named(CaseName::new(case)) }
        })
    }

    /// Adds the file that holds the case with this id. A file's own id may hold `::` too.
    pub fn add_source_of(&mut self, id: &str, places: &[PathBuf]) -> Option<Pick> {
        id.match_indices("::").find_map(|(at, _)| {
            let (file, case) = (&id[..at], PickedCase::Named(CaseName::new(&id[at + 2..])));
            let mut path = PathBuf::from(file);
            if builtins::ids().any(|it| it.as_str() == file) {
                self.builtins.push(path.clone());
            } else if HostApi::has_subject(file) {
                self.api.push(path.clone());
            } else if Generated::has_file(file) {
                self.generated.push(FileId::new(file));
            } else if let Some(seed) = RandomKernels::seed_of(id) {
                self.seeds.insert(seed);
            } else if file == LADDER_ID {
                self.suites.push(SuiteName::Smoke);
            } else if let Some(found) = file_with_id(file, places) {
                path = found;
                self.paths.push(path.clone());
            } else {
                path = file_with_id(file, &[bundled::cached_tests().ok().filter(|_| !places.is_empty())?])?;
                self.bundled_files.push(path.clone());
            }
            Some(Pick { path, case })
        })
    }
}

/// `FILE:LINE`, with or without a column after it, as compilers and clcheck print places.
fn at_line(text: &str) -> Option<Pick> {
    let mut rest = text.trim_end_matches(':');
    loop {
        let (file, line) = rest.rsplit_once(':')?;
        let line = Line(line.parse().ok()?);
        if Path::new(file).is_file() {
            return Some(Pick { path: file.into(), case: PickedCase::At(line) });
        }
        rest = file;
    }
}

/// `FILE::CASE`, with a path in the place of the file's id.
fn in_file(text: &str) -> Option<Pick> {
    let (file, case) = text.split_once("::").filter(|it| Path::new(it.0).is_file())?;
    Some(Pick { path: file.into(), case: PickedCase::Named(CaseName::new(case)) })
}

/// An id starts from a suite root, which may be any of `places` or lie above one.
fn file_with_id(id: &str, places: &[PathBuf]) -> Option<PathBuf> {
    let places = Vec::from_iter(places.iter().filter_map(|place| std::path::absolute(place).ok()));
    let names =
        Vec::from_iter(Format::EXTENSIONS.iter().map(|row| format!("{id}.{}", row.0)).chain([id.to_owned()]));
    let mut paths = places
        .iter()
        .flat_map(|place| place.ancestors())
        .flat_map(|root| names.iter().map(|name| root.join(name)));
    let found = paths
        .find(|path| path.is_file() && distinct_ids(&[Roots::default().place(path)])[0].as_str() == id)?;
    let here = env::current_dir().unwrap_or_default();
    Some(found.strip_prefix(here).unwrap_or(&found).to_owned())
}
