//! The programs of the trees that a command names, as files of cases.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cts::CtsTree;
use super::piglit::PiglitProfile;
use crate::format::Parsed;
use crate::host::file_digest;
use crate::plan::{
    Body, Case, CaseName, ExternalOrigin, ExternalSuite, ExternalTest, FileId, Line, Plan, Requirement,
};
use crate::source::listing::{Listing, Source};

#[derive(Debug, thiserror::Error)]
pub enum TreeError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}\nhelp: --piglit takes the root of an installed Piglit that was built with its OpenCL tests", path.display())]
    NoProfile { path: PathBuf, cause: String },
    #[error("{} holds no program of the CTS; --cts takes the folder in which it was built", .0.display())]
    NoPrograms(PathBuf),
    #[error("{} and {} have one name; give --cts the folder of one build", .0.display(), .1.display())]
    TwoBuilds(PathBuf, PathBuf),
    /// Rendered diagnostics.
    #[error("{}", .0.trim_start_matches("error: ").trim_end())]
    BadList(String),
    #[error("these trees have no program with the id {0}; `clcheck list` shows the ids")]
    NoSuchProgram(FileId),
}

#[derive(Clone, Debug, Default)]
pub struct ExternalTrees {
    pub piglit: Option<PathBuf>,
    pub cts: Option<CtsTree>,
    /// With any, the trees only say where these lie.
    pub only: BTreeSet<FileId>,
}

impl ExternalTrees {
    pub fn has(&self, suite: ExternalSuite) -> bool {
        match suite {
            ExternalSuite::Piglit => self.piglit.is_some(),
            ExternalSuite::Cts => self.cts.is_some(),
        }
    }

    /// Takes `usual`'s tree of this suite, unless it has its own. Returns whether it then has one.
    pub fn fall_back_on(&mut self, usual: &Self, suite: ExternalSuite) -> bool {
        match suite {
            _ if self.has(suite) => {}
            ExternalSuite::Piglit => self.piglit.clone_from(&usual.piglit),
            ExternalSuite::Cts => self.cts.clone_from(&usual.cts),
        }
        self.has(suite)
    }
}

pub(super) struct ProgramFile {
    pub listing: Listing,
    /// Or why they cannot be known.
    cases: Result<Vec<Case>, String>,
    digest: u64,
}

/// One test of a program, before it is a case.
pub(super) struct ProgramTest {
    pub name: CaseName,
    pub arguments: Vec<String>,
    pub needs_whole_device: bool,
    pub requirement: Option<Requirement>,
}

impl ProgramFile {
    pub fn new(
        id: FileId,
        origin: ExternalOrigin,
        program: &Path,
        tests: Result<Vec<ProgramTest>, String>,
    ) -> Self {
        let (suite, mut digest) = (origin.suite, file_digest(program).unwrap_or(0));
        let mut case = |ProgramTest { name, arguments, needs_whole_device, requirement }| {
            digest = xxh3_64_with_seed(arguments.join("\0").as_bytes(), digest);
            let test = ExternalTest { suite, program: program.to_owned(), arguments, needs_whole_device };
            let requirements = Vec::from_iter(requirement);
            Case { requirements, ..Case::new(name, Line::NONE, Vec::new(), Body::External(test)) }
        };
        let cases = tests.map(|tests| tests.into_iter().map(&mut case).collect());
        Self { listing: Listing { external: Some(origin), ..Listing::generated(id, None) }, cases, digest }
    }
}

#[derive(Default)]
pub struct ExternalPrograms {
    files: Vec<ProgramFile>,
    /// The ids and Piglit names of all that the trees hold, and of each of the CTS's programs alone.
    names: HashSet<String>,
    /// Piglit's program tests, which are ordinary files.
    pub kernel_files: Vec<PathBuf>,
}

impl ExternalPrograms {
    pub fn open(ExternalTrees { piglit, cts, only }: &ExternalTrees) -> Result<Self, TreeError> {
        let (mut all, is_wanted) = (Self::default(), |id: &FileId| only.is_empty() || only.contains(id));
        if let Some(root) = piglit {
            let PiglitProfile { kernel_files, programs } = PiglitProfile::read(root)?;
            all.kernel_files.extend(kernel_files.into_iter().filter(|_| only.is_empty()));
            for program in programs {
                all.names.extend(
                    program.listing.piglit_name.iter().cloned().chain([program.listing.id.to_string()]),
                );
                all.files.extend(Some(program).filter(|it| is_wanted(&it.listing.id)));
            }
        }
        if let Some(tree) = cts {
            let programs = tree.programs()?;
            all.names.extend(programs.keys().map(|name| format!("{}{name}", ExternalSuite::Cts.prefix())));
            all.files.extend(tree.files(&programs, is_wanted)?);
        }
        match only.iter().find(|&id| !all.files.iter().any(|file| file.listing.id == *id)) {
            Some(id) => Err(TreeError::NoSuchProgram(id.clone())),
            None => Ok(all),
        }
    }
}

impl Source for ExternalPrograms {
    fn list(&self) -> Vec<Listing> {
        self.files.iter().map(|file| file.listing.clone()).collect()
    }

    fn load(&self, index: usize) -> Parsed {
        let ProgramFile { cases, digest, .. } = &self.files[index];
        cases.clone().map_or_else(Parsed::unreadable, |cases| {
            Parsed::generated(Plan { cases, ..Plan::default() }, *digest)
        })
    }

    /// Another list may run one of the CTS's programs with other options.
    fn holds(&self, name: &str) -> bool {
        let without_options = name.rsplit_once('/').filter(|_| name.starts_with(ExternalSuite::Cts.prefix()));
        self.names.contains(name) || without_options.is_some_and(|(program, _)| self.names.contains(program))
    }
}
