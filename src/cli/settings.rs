//! Merges flags, `runner.toml` and the defaults, in that order.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::arguments::{ListFiles, RunArguments, SelectionArguments, SuiteArguments};
use super::error::Error;
use super::failures::Failures;
use crate::compare::Mode;
use crate::config::{Config, Configuration, DeviceChoice, Selector};
use crate::device::Version;
use crate::format::Strictness;
use crate::outcome::{Options, ShortName};
use crate::plan::{Depth, Pattern};
use crate::suite::{self, Selection, Suite};
use crate::supervisor::Deadlines;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
pub const DEFAULT_START_TIMEOUT: Duration = Duration::from_secs(30);
/// A short `--timeout` shortens a worker's start too, but a healthy driver may need this long.
const LEAST_START_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Settings {
    pub suite: SuiteArguments,
    pub selection: Selection,
    pub failures: Option<Failures>,
    pub choice: DeviceChoice,
    pub require_driver: Option<Pattern>,
    /// The configurations that were asked for; none means all.
    configurations: Vec<ShortName>,
    pub lists: ListFiles,
    pub build_options: String,
    pub options: Options,
    pub deadlines: Deadlines,
    pub jobs: usize,
    pub max_fails: Option<NonZeroUsize>,
    pub junit: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub resume: bool,
    pub sync_record: bool,
    /// The command that repeats this run's conditions, less its paths, filters and choice among targets.
    pub rerun: Vec<String>,
}

impl Settings {
    /// `named_config` is the value of `--config`.
    pub fn new(
        mut arguments: RunArguments,
        config: &Config,
        named_config: Option<&Path>,
    ) -> Result<Self, Error> {
        let rerun = rerun_command(&arguments, named_config);
        let (selection, clc_version, failures) = select(arguments.selection, &mut arguments.suite, config)?;
        let is_known = |name: &&ShortName| config.configuration.iter().any(|it| it.name == **name);
        if let Some(name) = arguments.configuration.iter().find(|name| !is_known(name)) {
            return Err(Error::Usage(format!("runner.toml has no configuration named `{name}`")));
        }
        let case = arguments.timeout.or(config.timeout).map_or(DEFAULT_TIMEOUT, |seconds| seconds.0);
        let build = arguments.build_timeout.or(config.build_timeout).map_or(case, |seconds| seconds.0);
        let start = config
            .start_timeout
            .map_or(case.clamp(LEAST_START_TIMEOUT, DEFAULT_START_TIMEOUT), |seconds| seconds.0);
        let output = arguments.output.or_else(|| config.output.clone());
        if arguments.resume && output.is_none() {
            return Err(Error::Usage(
                "--resume needs the folder of the run to continue: add --output DIR".to_owned(),
            ));
        }
        let texts = |patterns: &[Pattern]| patterns.iter().map(Pattern::to_string).collect();
        Ok(Self {
            options: Options {
                compare: arguments.compare.or(config.compare).unwrap_or_default(),
                clc_version,
                timeout_ms: case.as_millis() as u64,
                build_timeout_ms: build.as_millis() as u64,
                isolate: arguments.isolate || config.isolate,
                retries: arguments.retries.or(config.retries).unwrap_or(0),
                deny_warnings: arguments.deny_warnings || config.deny_warnings,
                filter: texts(&selection.filter),
                exclude: texts(&selection.exclude),
                depth: arguments.suite.builtins,
            },
            suite: arguments.suite,
            selection,
            failures,
            choice: DeviceChoice {
                platform: arguments.platform.or_else(|| config.platform.clone()),
                devices: if arguments.device.is_empty() { config.device.0.clone() } else { arguments.device },
            },
            require_driver: arguments.require_driver.or_else(|| config.require_driver.clone()),
            configurations: arguments.configuration,
            lists: arguments.lists,
            build_options: arguments.build_options.unwrap_or_else(|| config.build_options.clone()),
            deadlines: Deadlines { start, build, case },
            jobs: arguments
                .jobs
                .or(config.jobs)
                .or(std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
            max_fails: arguments.max_fails.or(config.max_fails),
            junit: arguments.junit.or_else(|| config.junit.clone()),
            output,
            resume: arguments.resume,
            sync_record: config.sync_record.unwrap_or(true),
            rerun,
        })
    }

    /// At least one. A file that names none has one without a name.
    pub fn configurations<'c>(&self, config: &'c Config) -> Vec<Option<&'c Configuration>> {
        let is_wanted =
            |it: &&Configuration| self.configurations.is_empty() || self.configurations.contains(&it.name);
        let named: Vec<_> = config.configuration.iter().filter(is_wanted).map(Some).collect();
        if named.is_empty() { vec![None] } else { named }
    }
}

fn rerun_command(arguments: &RunArguments, named_config: Option<&Path>) -> Vec<String> {
    let only_device = Some(&arguments.device).filter(|all| all.len() == 1 && all[0] != Selector::All);
    let flags = [
        ("--config", named_config.map(|path| path.display().to_string())),
        ("--program", arguments.suite.program.as_ref().map(|path| path.display().to_string())),
        ("--depth", arguments.suite.builtins.filter(|&it| it != Depth::Quick).map(|it| it.to_string())),
        ("--platform", arguments.platform.as_ref().map(ToString::to_string)),
        ("--device", only_device.map(|only| only[0].to_string())),
        ("--build-options", arguments.build_options.clone()),
        ("--clc-version", arguments.selection.clc_version.map(|version| version.0.to_string())),
        ("--timeout", arguments.timeout.map(|seconds| seconds.0.as_secs_f64().to_string())),
        ("--build-timeout", arguments.build_timeout.map(|seconds| seconds.0.as_secs_f64().to_string())),
        (
            "--compare",
            arguments.compare.map(|mode| if mode == Mode::Piglit { "piglit" } else { "strict" }.to_owned()),
        ),
    ];
    let program =
        std::env::args_os().next().map_or("clcheck".to_owned(), |name| name.to_string_lossy().into_owned());
    let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
    [program, if arguments.suite.builtins.is_some() { "builtins" } else { "run" }.to_owned()]
        .into_iter()
        .chain(given.flatten())
        .collect()
}

/// The selection of cases, the cap on the language version, and what `--rerun-failed` found. That
/// supplies the paths where none were given.
pub fn select(
    arguments: SelectionArguments,
    suite: &mut SuiteArguments,
    config: &Config,
) -> Result<(Selection, Option<Version>, Option<Failures>), Error> {
    let failures = arguments.rerun_failed.as_deref().map(Failures::load).transpose()?;
    if let Some(failures) = failures.as_ref().filter(|_| suite.paths.is_empty()) {
        suite.paths.clone_from(&failures.paths);
    }
    let either = |flags: Vec<Pattern>, file: &[Pattern]| if flags.is_empty() { file.to_vec() } else { flags };
    let selection = Selection {
        filter: either(arguments.filter, &config.filter),
        exclude: either(arguments.exclude, &config.exclude),
        only: failures.as_ref().map(|failures| failures.cases.clone()),
        shard: arguments.shard,
    };
    Ok((selection, arguments.clc_version.or(config.clc_version).map(|version| version.0), failures))
}

/// At least one file is selected, though it may fall to another shard.
pub fn load_suite(
    arguments: &SuiteArguments,
    config: &Config,
    selection: &Selection,
    strictness: Strictness,
) -> Result<Suite, Error> {
    let suite = match arguments.builtins {
        Some(depth) => suite::load_builtins(&arguments.paths, depth, selection)
            .map_err(|error| Error::Usage(error.to_string()))?,
        None => suite::load(&paths(arguments, config)?, arguments.program.as_deref(), selection, strictness)?,
    };
    log::info!("loaded {} files", suite.files.len());
    match (suite.selected_files == 0, selection.takes_everything()) {
        (false, _) => Ok(suite),
        (true, true) => Err(Error::NothingSelected("there are no test files in these paths")),
        (true, false) => {
            Err(Error::NothingSelected("no id gets through the filters; `clcheck list` shows the ids"))
        }
    }
}

fn paths(arguments: &SuiteArguments, config: &Config) -> Result<Vec<PathBuf>, Error> {
    match [&arguments.paths, &config.paths].into_iter().find(|paths| !paths.is_empty()) {
        Some(paths) => Ok(paths.clone()),
        None => Ok(vec![suite::bundled::cached_tests().map_err(|error| {
            Error::Usage(format!(
                "cannot unpack the bundled suite: {error}; set XDG_CACHE_HOME to a writable folder"
            ))
        })?]),
    }
}
