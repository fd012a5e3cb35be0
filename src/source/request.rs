//! Which tests a command is about, and the sources that this comes to.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use super::api::{API_PREFIX, HostApi, UnknownSubject};
use super::builtins::{Builtins, UnknownBuiltin};
use super::bundled;
use super::external::{ExternalPrograms, ExternalTrees, TreeError};
use super::files::Files;
use super::find::FindError;
use super::fuzz::{RandomKernels, Seeds};
use super::generated::Generated;
use super::listing::{Source, SuiteName};
use super::pick::Pick;
use super::smoke::Ladder;
use crate::format::Strictness;
use crate::plan::{CaseName, Depth, FileId};
use crate::source::builtins::ID_PREFIX;

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Find(#[from] FindError),
    #[error(transparent)]
    UnknownBuiltin(#[from] UnknownBuiltin),
    #[error(transparent)]
    UnknownSubject(#[from] UnknownSubject),
    #[error(transparent)]
    Tree(#[from] TreeError),
    #[error("cannot unpack the bundled suite: {0}; set XDG_CACHE_HOME to a writable folder")]
    Unpack(io::Error),
    #[error("{} has the id {id}, which one of clcheck's own tests has too; move it, or run it apart", path.display())]
    TakenId { id: FileId, path: PathBuf },
    #[error("{file} has no case named `{name}`{}", suggestion(nearest))]
    NoSuchCase { file: FileId, name: CaseName, nearest: Option<String> },
    #[error("no case has the tag `{name}`{}", suggestion(nearest))]
    NoSuchTag { name: String, nearest: Option<String> },
}

fn suggestion(nearest: &Option<String>) -> String {
    nearest.as_ref().map_or(String::new(), |name| format!("; did you mean `{name}`?"))
}

#[derive(Clone, Debug, Default)]
pub struct TestRequest {
    /// Test files and folders.
    pub paths: Vec<PathBuf>,
    pub suites: Vec<SuiteName>,
    /// Files in the cached copy of the bundled suite, besides those that `suites` takes in.
    pub bundled_files: Vec<PathBuf>,
    pub picks: Vec<Pick>,
    /// Groups and functions of the built-ins, besides those that `suites` takes in.
    pub builtins: Vec<PathBuf>,
    /// Likewise, groups and subjects of the API's tests.
    pub api: Vec<PathBuf>,
    /// Likewise, files of the `generated` suite.
    pub generated: Vec<FileId>,
    /// Random kernels. With any, `suites` does not bring in the default set.
    pub seeds: BTreeSet<u32>,
    pub trees: ExternalTrees,
    pub depth: Depth,
    /// The program for configuration-only files.
    pub program: Option<PathBuf>,
}

impl TestRequest {
    pub fn is_empty(&self) -> bool {
        self.takes_only_trees() && self.trees.piglit.is_none() && self.trees.cts.is_none()
    }

    pub fn takes_only_trees(&self) -> bool {
        self.paths.is_empty()
            && self.suites.is_empty()
            && self.bundled_files.is_empty()
            && self.builtins.is_empty()
            && self.api.is_empty()
            && self.generated.is_empty()
            && self.seeds.is_empty()
    }

    pub fn takes_whole(&self, suite: SuiteName) -> bool {
        self.suites.iter().any(|&named| named == suite || named == SuiteName::All)
    }

    pub fn takes_files(&self) -> bool {
        !self.paths.is_empty()
            || self.takes_part_of(SuiteName::Language)
            || (self.trees.piglit.is_some() && self.trees.only.is_empty())
    }

    /// The suite, or some of it.
    pub fn takes_part_of(&self, suite: SuiteName) -> bool {
        self.takes_whole(suite)
            || match suite {
                SuiteName::Language => !self.bundled_files.is_empty(),
                SuiteName::Builtins => !self.builtins.is_empty(),
                SuiteName::Api => !self.api.is_empty(),
                SuiteName::Fuzz => !self.seeds.is_empty(),
                SuiteName::Generated => !self.generated.is_empty(),
                SuiteName::Smoke | SuiteName::All => false,
            }
    }

    pub fn has_depth(&self) -> bool {
        self.takes_part_of(SuiteName::Builtins) || self.takes_part_of(SuiteName::Generated)
    }

    /// Every kind of source is there, even one that lists nothing, since a baseline may serve them all.
    pub(super) fn open(&self, strictness: Strictness) -> Result<Vec<Box<dyn Source>>, SourceError> {
        let is_whole = self.takes_whole(SuiteName::Language);
        let bundled = (is_whole || !self.bundled_files.is_empty()).then(bundled::cached_tests).transpose();
        let bundled = bundled.map_err(SourceError::Unpack)?;
        let paths = bundled.iter().filter(|_| is_whole).chain(&self.bundled_files).chain(&self.paths);
        let external = ExternalPrograms::open(&self.trees)?;
        let mut files = Files::under(&Vec::from_iter(paths.chain(&external.kernel_files).cloned()))?;
        (files.bundled, files.paired_program, files.strictness) = (bundled, self.program.clone(), strictness);
        let names = |suite, prefix: &str, named: &[PathBuf]| {
            if self.takes_whole(suite) { vec![prefix.into()] } else { named.to_vec() }
        };
        let builtins = Builtins::named(&names(SuiteName::Builtins, ID_PREFIX, &self.builtins), self.depth)?;
        let api = HostApi::named(&names(SuiteName::Api, API_PREFIX, &self.api))?;
        let is_wanted = |id: &FileId| self.takes_whole(SuiteName::Generated) || self.generated.contains(id);
        let ladder = Ladder { is_wanted: self.takes_whole(SuiteName::Smoke) };
        let is_default_set = self.seeds.is_empty() && self.takes_whole(SuiteName::Fuzz);
        let random = RandomKernels::new(if is_default_set {
            Seeds::default().closed(None)
        } else {
            self.seeds.clone()
        });
        Ok(vec![
            Box::new(ladder),
            Box::new(files),
            Box::new(builtins),
            Box::new(Generated::new(is_wanted, self.depth)),
            Box::new(api),
            Box::new(random),
            Box::new(external),
        ])
    }
}
