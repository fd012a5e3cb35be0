//! All that a run is told, once flags, `runner.toml` and the defaults have been merged.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::error::SessionError;
use super::rerun::Failures;
use crate::config::{Config, Configuration, DeviceChoice};
use crate::execute::Deadlines;
use crate::format::Strictness;
use crate::host::{self, Board, Environment, Launcher, Stop, Watch};
use crate::outcome::{Options, ShortName};
use crate::plan::Pattern;
use crate::source::{Digests, Selection, Suite, TestRequest};

pub struct Settings {
    pub tests: TestRequest,
    pub selection: Selection,
    pub failures: Option<Failures>,
    pub choice: DeviceChoice,
    pub require_driver: Option<Pattern>,
    /// For what depends on the target.
    pub config: Config,
    /// The configurations that were asked for; none means all.
    pub configurations: Vec<ShortName>,
    pub lists: ListFlags,
    pub build_options: String,
    /// Whether OpenCL C goes to the driver as SPIR-V, unless a configuration says.
    pub spirv: bool,
    pub spirv_command: Option<Vec<String>>,
    pub options: Options,
    pub deadlines: Deadlines,
    /// After this, no further block of random kernels is begun.
    pub time_limit: Option<Duration>,
    pub reduces: bool,
    pub watch: Watch,
    pub board: Option<Arc<Board>>,
    pub jobs: Option<NonZeroUsize>,
    /// How many of the slowest cases the summary names.
    pub slowest_cases: usize,
    pub max_fails: Option<NonZeroUsize>,
    pub junit: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub resume: bool,
    pub sync_record: bool,
    /// The command that repeats this run's conditions, less its paths, filters and target.
    pub rerun: Vec<String>,
}

/// Lists that replace those of `runner.toml` or of a record, for every target.
#[derive(Default)]
pub struct ListFlags {
    pub baseline: Option<PathBuf>,
    pub update_baseline: bool,
    pub skips: Vec<PathBuf>,
    pub flakes: Vec<PathBuf>,
}

impl ListFlags {
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.baseline.iter().chain(&self.skips).chain(&self.flakes).map(PathBuf::as_path)
    }
}

impl Settings {
    /// The files that it reads, other than tests.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let named = self
            .config
            .origin
            .iter()
            .chain(&self.tests.program)
            .chain(self.failures.iter().map(|it| &it.record));
        named.map(PathBuf::as_path).chain(self.lists.paths()).chain(self.config.lists())
    }

    /// A board's cores are known once it has been reached.
    pub(super) fn most_workers(&self) -> usize {
        let cores = || self.board.as_ref().map_or_else(host::cores, |board| board.cores());
        self.jobs.map_or_else(cores, NonZeroUsize::get)
    }

    pub(super) fn launcher(&self, environment: Environment, watch: Watch, stop: Stop) -> Launcher {
        Launcher { environment, watch, stop, board: self.board.clone() }
    }

    pub(super) fn is_narrowed_by_flags(&self) -> bool {
        let Selection { filter, exclude, tags, shard, .. } = &self.selection;
        shard.is_some()
            || !self.tests.picks.is_empty()
            || *tags != self.config.tag.0
            || *filter != self.config.filter
            || *exclude != self.config.exclude
    }

    /// At least one. A file that names none has one without a name.
    pub(super) fn configurations(&self) -> Vec<Option<&Configuration>> {
        let is_wanted =
            |it: &&Configuration| self.configurations.is_empty() || self.configurations.contains(&it.name);
        let named: Vec<_> = self.config.configuration.iter().filter(is_wanted).map(Some).collect();
        if named.is_empty() { vec![None] } else { named }
    }

    /// The variables of the first configuration, before any device is known.
    pub(super) fn first_environment(&self) -> Environment {
        self.config.profile(self.configurations()[0], None).env
    }

    /// Of every configuration, for finding the headers that they may name.
    pub(super) fn all_build_options(&self) -> String {
        self.configurations().into_iter().map(|it| self.build_options(it) + " ").collect()
    }

    pub(super) fn takes_spirv_route(&self, configuration: Option<&Configuration>) -> bool {
        configuration.and_then(|it| it.spirv).unwrap_or(self.spirv)
    }

    pub(super) fn build_options(&self, configuration: Option<&Configuration>) -> String {
        let own = configuration.map_or("", |it| &it.build_options);
        format!("{} {own}", self.build_options).trim().to_owned()
    }
}

/// At least one file is selected, though it may fall to another shard.
pub fn open_suite(
    tests: &TestRequest,
    selection: &Selection,
    strictness: Strictness,
    digests: Digests,
) -> Result<Suite, SessionError> {
    let suite = Suite::open(tests, selection, strictness, digests)?;
    log::info!("loaded {} files", suite.files.len());
    match (suite.selected_files == 0, selection.takes_everything()) {
        (false, _) => check_each_selects(tests, selection, &suite).map(|()| suite),
        (true, true) => Err(SessionError::NothingSelected("there are no test files in these paths")),
        (true, false) => {
            Err(SessionError::NothingSelected("no id gets through the filters; `clcheck list` shows the ids"))
        }
    }
}

/// A path or a filter that gives nothing must not hide behind one that does.
fn check_each_selects(tests: &TestRequest, selection: &Selection, suite: &Suite) -> Result<(), SessionError> {
    let listings = || suite.files.iter().map(|it| &it.listing).chain(suite.others.iter().map(|it| &it.0));
    for path in tests.paths.iter().filter(|path| path.is_dir()) {
        // Its files may have been listed under another path that leads to them.
        if !listings().any(|it| it.path.starts_with(path)) && Suite::of_file(path, None)?.files.is_empty() {
            return Err(SessionError::NoTestsIn(path.clone()));
        }
    }
    let cases = || {
        let selected = suite.files.iter().flat_map(|file| {
            let names = file.cases.iter().map(|case| &case.name).chain(&file.left_out);
            names.map(|name| (&file.listing, name))
        });
        selected
            .chain(suite.others.iter().flat_map(|(file, names)| names.iter().map(move |name| (file, name))))
    };
    for pattern in selection.filter.iter().filter(|_| selection.filter.len() > 1) {
        if !cases().any(|(file, case)| Selection::matches(pattern, file, case)) {
            log::warn!("the filter `{pattern}` matches no case");
        }
    }
    Ok(())
}
