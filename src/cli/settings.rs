//! Merges flags, `runner.toml` and the defaults, in that order.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::arguments::{RunArguments, SelectionArguments, SuiteArguments};
use super::error::Error;
use crate::compare::Mode;
use crate::config::{Config, DeviceChoice};
use crate::format::Strictness;
use crate::outcome::Options;
use crate::plan::{Pattern, Version};
use crate::suite::{self, Selection, TestFile};
use crate::supervisor::Deadlines;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
pub const DEFAULT_START_TIMEOUT: Duration = Duration::from_secs(30);
/// A short `--timeout` shortens a worker's start too, but a healthy driver may need this long.
const LEAST_START_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Settings {
    pub suite: SuiteArguments,
    pub selection: Selection,
    pub choice: DeviceChoice,
    pub build_options: String,
    pub options: Options,
    pub deadlines: Deadlines,
    pub jobs: usize,
    pub max_fails: Option<NonZeroUsize>,
    pub junit: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub resume: bool,
    pub sync_record: bool,
    /// The command that repeats this run's conditions, less its paths and filters.
    pub rerun: Vec<String>,
}

impl Settings {
    /// `named_config` is the value of `--config`.
    pub fn new(arguments: RunArguments, config: &Config, named_config: Option<&Path>) -> Result<Self, Error> {
        let rerun = rerun_command(&arguments, named_config);
        let (selection, clc_version) = select(arguments.selection, config);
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
            },
            suite: arguments.suite,
            selection,
            choice: DeviceChoice {
                platform: arguments.platform.or_else(|| config.platform.clone()),
                device: arguments.device.or_else(|| config.device.clone()),
            },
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
}

fn rerun_command(arguments: &RunArguments, named_config: Option<&Path>) -> Vec<String> {
    let flags = [
        ("--config", named_config.map(|path| path.display().to_string())),
        ("--program", arguments.suite.program.as_ref().map(|path| path.display().to_string())),
        ("--platform", arguments.platform.as_ref().map(ToString::to_string)),
        ("--device", arguments.device.as_ref().map(ToString::to_string)),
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
    [program, "run".to_owned()].into_iter().chain(given.flatten()).collect()
}

/// The selection by id, and the cap on the language version.
pub fn select(arguments: SelectionArguments, config: &Config) -> (Selection, Option<Version>) {
    let either = |flags: Vec<Pattern>, file: &[Pattern]| if flags.is_empty() { file.to_vec() } else { flags };
    let selection = Selection {
        filter: either(arguments.filter, &config.filter),
        exclude: either(arguments.exclude, &config.exclude),
    };
    (selection, arguments.clc_version.or(config.clc_version).map(|version| version.0))
}

/// The selected files; at least one.
pub fn load_suite(
    arguments: &SuiteArguments,
    config: &Config,
    selection: &Selection,
    strictness: Strictness,
) -> Result<Vec<TestFile>, Error> {
    let paths = match [&arguments.paths, &config.paths].into_iter().find(|paths| !paths.is_empty()) {
        Some(paths) => paths.clone(),
        None => vec![suite::unpack_bundled().map_err(|error| {
            Error::Usage(format!(
                "cannot unpack the bundled suite: {error}; set XDG_CACHE_HOME to a writable folder"
            ))
        })?],
    };
    let files = suite::load(&paths, arguments.program.as_deref(), selection, strictness)?;
    log::info!("loaded {} files", files.len());
    match (files.is_empty(), selection.filter.is_empty() && selection.exclude.is_empty()) {
        (false, _) => Ok(files),
        (true, true) => Err(Error::NothingSelected("there are no test files in these paths")),
        (true, false) => {
            Err(Error::NothingSelected("no id gets through the filters; `clcheck list` shows the ids"))
        }
    }
}
