//! What every source of tests offers. A *file* is its unit of work, whether or not it lies on a disk.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::format::Parsed;
use crate::plan::{CaseName, ExternalOrigin, FileId, Plan};

pub trait Source: Sync {
    /// The files that were asked for, in order.
    fn list(&self) -> Vec<Listing>;

    /// The plan of the file at this place in the list. It must be the same each time.
    fn load(&self, index: usize) -> Parsed;

    /// Whether the request takes in this one of a listed file's cases.
    fn offers(&self, _case: &CaseName) -> bool {
        true
    }

    /// Makes the cases that are about to run, for a source whose `load` only outlines them.
    fn fill(&self, _index: usize, outline: Plan) -> Plan {
        outline
    }

    /// Whether a file has this id or Piglit name, whether or not it was asked for.
    fn holds(&self, name: &str) -> bool;

    /// Whether `folder` is the suite root of any listed file.
    fn has_root(&self, _folder: &Path) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Listing {
    pub id: FileId,
    /// As the user named it. A generated file has its id here.
    pub path: PathBuf,
    pub piglit_name: Option<String>,
    pub suite: Option<SuiteName>,
    pub external: Option<ExternalOrigin>,
}

impl Listing {
    /// Of a file that does not lie on a disk.
    pub(super) fn generated(id: FileId, suite: Option<SuiteName>) -> Self {
        Self { path: id.as_str().into(), id, piglit_name: None, suite, external: None }
    }
}

/// A suite that comes with clcheck. The comments are the text of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum SuiteName {
    /// A ladder of nine small steps, for a young driver
    Smoke,
    /// The bundled tests of the OpenCL C language
    Language,
    /// The built-in functions, against the specification
    Builtins,
    /// Images, group functions and the memory model, against references
    Generated,
    /// The host API, against the specification
    Api,
    /// Random kernels, against an interpreter
    Fuzz,
    /// All of these
    All,
}

impl SuiteName {
    pub const EACH: [Self; 6] =
        [Self::Smoke, Self::Language, Self::Builtins, Self::Generated, Self::Api, Self::Fuzz];
}

impl fmt::Display for SuiteName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
