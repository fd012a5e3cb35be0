//! The first line of a record: what was to run, on what, and how.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Lists, Outcome, ShortName, SpirvTools};
use crate::compare::Mode;
use crate::device::{Device, Version};
use crate::plan::{CaseName, Depth, ExternalOrigin, ExternalSuite, FileId, Rules, printable};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunHeader {
    pub format: u32,
    /// The release of clcheck that wrote it.
    pub clcheck: String,
    /// Seconds since 1970.
    pub started: u64,
    pub host: String,
    pub options: Options,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardEntry>,
    pub targets: Vec<Target>,
    pub files: Vec<FileEntry>,
    /// Each target's own files, in a merge of runs whose tests differ. `files` then holds them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub target_files: Vec<Vec<FileEntry>>,
    /// The whole runs that this one was merged from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub origins: Vec<MergedFrom>,
}

impl RunHeader {
    /// Raised only by a change that older releases would misread.
    pub const FORMAT: u32 = 1;

    /// Release 0.1 named no suites: only its built-ins had their id for a path. Nor did its commands
    /// name a device that was the default.
    pub(super) fn migrate(&mut self) {
        for target in self.targets.iter_mut().filter(|it| !it.rerun.iter().any(|word| word == "--device")) {
            target.rerun.extend(["--device".to_owned(), target.device.name.clone()]);
        }
        let files = self.files.iter_mut().chain(self.target_files.iter_mut().flatten());
        for file in files.filter(|file| file.path == file.id.as_str() && file.path.starts_with("builtins/")) {
            file.suite.get_or_insert_with(|| ShortName::from_words("builtins"));
        }
    }

    pub fn target(&self, id: TargetId) -> &Target {
        &self.targets[id.0]
    }

    pub fn target_ids(&self) -> impl Iterator<Item = TargetId> + use<> {
        (0..self.targets.len()).map(TargetId)
    }

    /// The files that were to run on `target`.
    pub fn files_of(&self, target: TargetId) -> &[FileEntry] {
        self.target_files.get(target.0).unwrap_or(&self.files)
    }

    pub fn case_count(&self) -> usize {
        self.target_ids().flat_map(|target| self.files_of(target)).map(|file| file.cases.len()).sum()
    }

    /// The runs that it was merged from, or else itself under `name`.
    pub fn origins_or_own(&self, name: &str) -> Vec<MergedFrom> {
        if !self.origins.is_empty() {
            return self.origins.clone();
        }
        vec![MergedFrom {
            name: name.to_owned(),
            started: self.started,
            host: self.host.clone(),
            depth: self.options.depth,
            targets: self.target_ids().collect(),
            files: self.files.iter().map(|file| file.id.clone()).collect(),
        }]
    }
}

/// One of the runs in a merged record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MergedFrom {
    /// The path of its record, as the user named it.
    pub name: String,
    pub started: u64,
    pub host: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<Depth>,
    pub targets: Vec<TargetId>,
    pub files: Vec<FileId>,
}

/// The options that can change an outcome, or what it means.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub compare: Mode,
    pub clc_version: Option<Version>,
    pub timeout_ms: u64,
    pub build_timeout_ms: u64,
    pub isolate: bool,
    pub retries: u32,
    pub deny_warnings: bool,
    pub filter: Vec<String>,
    pub exclude: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Only a run that takes in the built-ins has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<Depth>,
    /// Only a run that takes in the CTS has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cts_timeout_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cts_wimpy: bool,
    /// The workers ran on a board, so the record's boot ids are the board's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub remote: bool,
    /// Release 0.1 knew only the specification's.
    #[serde(default)]
    pub rules: Rules,
}

impl Options {
    /// Whether `outcome` makes the run fail.
    pub fn objects_to(&self, outcome: Outcome) -> bool {
        outcome.is_bad() || (self.deny_warnings && outcome == Outcome::Warn)
    }
}

/// Which part of a split run this is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardEntry {
    /// From 1.
    pub index: u32,
    pub count: u32,
    /// A digest of all that was split. Shards belong together only if they agree on it.
    pub suite: String,
    /// For each of the header's files, its place in the whole run.
    pub positions: Vec<usize>,
}

impl fmt::Display for ShardEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// An index into a header's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TargetId(pub usize);

/// A device, and the way that it is driven.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target {
    /// Distinct within a run. It leaves out versions, so that a CI server's history outlasts them.
    pub name: ShortName,
    pub device: Device,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub configuration: Option<ShortName>,
    /// Added to every program's options.
    pub build_options: String,
    /// With these, its OpenCL C goes to the driver as SPIR-V.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spirv: Option<SpirvTools>,
    #[serde(serialize_with = "super::environment::serialize")]
    pub environment: BTreeMap<String, String>,
    /// A digest of each program and library that a worker had loaded, clcheck itself among them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub binaries: BTreeSet<String>,
    #[serde(default)]
    pub lists: Lists,
    /// The command that runs one case on this target again, less the file and the filter.
    pub rerun: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileEntry {
    pub id: FileId,
    /// As the user named it.
    pub path: String,
    /// The suite that comes with clcheck and holds it, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suite: Option<ShortName>,
    /// Of the file and all that it names, then `-` and that of its headers.
    pub digest: String,
    /// The selected cases, in file order.
    pub cases: Vec<CaseName>,
    /// The file's other cases.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<CaseName>,
    /// Its one case only builds the program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub build_only: bool,
    /// What Piglit calls it, such as `program@execute@loop`, if it lies in a Piglit tree.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piglit_name: Option<String>,
    /// For a program of another suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub external: Option<ExternalOrigin>,
}

impl FileEntry {
    /// Selected or not.
    pub fn all_cases(&self) -> impl DoubleEndedIterator<Item = &CaseName> {
        self.cases.iter().chain(&self.left_out)
    }

    /// Its id, and Piglit's name for it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.id.as_str()].into_iter().chain(self.piglit_name.as_deref())
    }

    /// Such a file and its one case share a name, in Piglit and so in baselines.
    pub fn is_piglit_program(&self) -> bool {
        self.external.as_ref().is_some_and(|it| it.suite == ExternalSuite::Piglit)
    }

    /// Its path or, where that is not plain text, the nearest folder above it that is.
    pub fn typeable_path(&self) -> &str {
        let is_plain = |path: &&str| !path.contains(['\u{fffd}', '\t', '\n']) && printable(path) == *path;
        let folders = Path::new(&self.path).ancestors().filter_map(Path::to_str);
        folders.filter(|path| !path.is_empty()).find(is_plain).unwrap_or(".")
    }
}
