//! Merges flags, `runner.toml` and the defaults, in that order, into plain settings.

use std::path::Path;
use std::time::Duration;

use super::board::board;
use super::run_arguments::{JudgingFiles, RunArguments};
use super::selection::{PathsName, select, tests};
use crate::compare::Mode;
use crate::config::{ClcVersion, Config, DeviceChoice, Seconds, Selector};
use crate::execute::Deadlines;
use crate::host::{KeptBuffers, Watch};
use crate::outcome::{Options, ShortName, shown_command, shown_login};
use crate::plan::limits::NO_DEADLINE;
use crate::plan::{Depth, Pattern};
use crate::session::{Failures, ListFlags, SessionError, Settings};
use crate::source::Seeds;
use crate::value::literal;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_CTS_TIMEOUT: Duration = Duration::from_secs(3600);
pub const DEFAULT_START_TIMEOUT: Duration = Duration::from_secs(30);
/// A short `--timeout` shortens a worker's start too, but a healthy driver may need this long.
const LEAST_START_TIMEOUT: Duration = Duration::from_secs(5);
/// About what valgrind costs a compiler.
const WRAPPER_SLOWDOWN: u32 = 30;
const OUTPUT_FOLDER: &str = "driver-output";

/// `named_config` is the value of `--config`.
pub fn settings(
    mut arguments: RunArguments,
    paths_name: PathsName,
    named_config: Option<&Path>,
) -> Result<Settings, SessionError> {
    let config = Config::load(named_config)?;
    let failures = arguments.selection.rerun_failed.as_deref().map(Failures::load).transpose()?;
    let is_device_named = arguments.platform.is_some() || !arguments.device.is_empty();
    let recorded = failures
        .iter()
        .filter(|_| !is_device_named)
        .flat_map(|it| &it.targets)
        .map(|it| it.device.clone())
        .collect();
    if let Some(failures) = &failures {
        require_untrusted_flags(&arguments, failures, &config, named_config)?;
        repeat_conditions(&mut arguments, failures, &config);
    }
    refuse_slips(&arguments, &config)?;
    let deadlines = deadlines(&arguments, &config);
    let rerun = rerun_command(&arguments, paths_name, named_config);
    let clc_version = arguments.selection.clc_version.or(config.clc_version).map(|version| version.0);
    let time_limit = arguments.time_limit.map(|it| it.0);
    if time_limit.is_some() {
        let seeds = arguments.tests.seeds.take().unwrap_or(Seeds::From(0));
        let shards = arguments.selection.shard.map_or(1, |it| it.count);
        arguments.tests.seeds =
            Some(Seeds::Listed(seeds.closed(time_limit.map(|it| it.saturating_mul(shards)))));
    }
    let selection = select(arguments.selection, failures.as_ref(), &config)?;
    let tests = tests((arguments.tests, arguments.trees), paths_name, failures.as_ref(), &config)?;
    let is_known = |name: &&ShortName| config.configuration.iter().any(|it| it.name == **name);
    if let Some(name) = arguments.configuration.iter().find(|name| !is_known(name)) {
        return Err(SessionError::UnknownConfiguration(name.clone()));
    }
    let output = arguments.output.or_else(|| config.output.clone());
    if arguments.resume && output.is_none() {
        return Err(SessionError::NothingToResume);
    }
    let output_folder = (arguments.keep_output)
        .map(|named| named.unwrap_or_else(|| output.clone().unwrap_or_default().join(OUTPUT_FOLDER)));
    let texts = |patterns: &[Pattern]| patterns.iter().map(Pattern::to_string).collect();
    Ok(Settings {
        options: Options {
            compare: arguments.compare.or(config.compare).unwrap_or_default(),
            clc_version,
            timeout_ms: deadlines.case.as_millis() as u64,
            build_timeout_ms: deadlines.build.as_millis() as u64,
            isolate: arguments.isolate || config.isolate,
            retries: arguments.retries.or(config.retries).unwrap_or(0),
            deny_warnings: arguments.deny_warnings || config.deny_warnings,
            filter: texts(&selection.filter),
            exclude: texts(&selection.exclude),
            tags: selection.tags.iter().map(ToString::to_string).collect(),
            depth: tests.has_depth().then_some(tests.depth),
            cts_timeout_ms: tests.trees.cts.as_ref().map(|_| deadlines.cts_test.as_millis() as u64),
            cts_wimpy: tests.trees.cts.as_ref().is_some_and(|tree| tree.is_wimpy),
            remote: arguments.board.remote.is_some() || config.remote.is_some(),
            rules: arguments.rules.or(config.rules).unwrap_or_default(),
        },
        tests,
        selection,
        failures,
        choice: DeviceChoice {
            platform: arguments.platform.or_else(|| config.platform.clone()),
            devices: if arguments.device.is_empty() { config.device.0.clone() } else { arguments.device },
            recorded,
        },
        require_driver: arguments.require_driver.or_else(|| config.require_driver.clone()),
        configurations: arguments.configuration,
        lists: ListFlags { skips: arguments.lists.skips, ..arguments.lists.judging.into() },
        build_options: arguments.build_options.unwrap_or_else(|| config.build_options.clone()),
        spirv: arguments.route.spirv || arguments.route.spirv_command.is_some() || config.spirv,
        spirv_command: arguments.route.spirv_command.or_else(|| config.spirv_command.clone()).map(|it| it.0),
        deadlines,
        time_limit,
        reduces: !arguments.no_reduce,
        watch: Watch {
            shows_output: arguments.show_output || arguments.wrap.is_some(),
            buffers: arguments.save_actual.map_or(KeptBuffers::None, KeptBuffers::WrongOnesIn),
            wrapper: arguments.wrap.map_or(Vec::new(), |words| words.0),
            log_folder: output_folder.clone().or_else(|| output.as_ref().map(|it| it.join(OUTPUT_FOLDER))),
            output_folder,
        },
        board: board(arguments.board, &config, deadlines.start)?,
        jobs: arguments.jobs.or(config.jobs),
        slowest_cases: arguments.slowest.unwrap_or(0),
        max_fails: arguments.max_fails.or(config.max_fails),
        junit: arguments.junit.or_else(|| config.junit.clone()),
        output,
        resume: arguments.resume,
        sync_record: config.sync_record.unwrap_or(true),
        rerun,
        config,
    })
}

/// A flag holds as it is given. Any other deadline grows under a wrapper, and goes with `--timeout 0`.
fn deadlines(arguments: &RunArguments, config: &Config) -> Deadlines {
    let slowdown = if arguments.wrap.is_some() { WRAPPER_SLOWDOWN } else { 1 };
    let slowed = |limit: Duration| limit.saturating_mul(slowdown).min(NO_DEADLINE);
    let is_lifted = arguments.timeout == Some(Seconds(NO_DEADLINE));
    let given = |flag: Option<Seconds>, key: Option<Seconds>| {
        flag.map(|it| it.0).or(key.filter(|_| !is_lifted).map(|it| slowed(it.0)))
    };
    let case = given(arguments.timeout, config.timeout).unwrap_or(slowed(DEFAULT_TIMEOUT));
    let build = given(arguments.build_timeout, config.build_timeout).unwrap_or(case);
    let start = given(arguments.start_timeout, config.start_timeout).unwrap_or(match case {
        NO_DEADLINE => case,
        _ => case.clamp(slowed(LEAST_START_TIMEOUT), slowed(DEFAULT_START_TIMEOUT)),
    });
    let cts_test = given(arguments.cts_timeout.or(arguments.timeout), config.cts_timeout)
        .unwrap_or(slowed(DEFAULT_CTS_TIMEOUT));
    Deadlines { start, build, case, cts_test, slowdown, is_firm: arguments.timeout.is_some() }
}

impl From<JudgingFiles> for ListFlags {
    fn from(JudgingFiles { baseline, update_baseline, flakes }: JudgingFiles) -> Self {
        Self { baseline, update_baseline, flakes, skips: Vec::new() }
    }
}

fn rerun_command(
    arguments: &RunArguments,
    paths_name: PathsName,
    named_config: Option<&Path>,
) -> Vec<String> {
    let flags = [
        ("--config", named_config.map(|path| path.display().to_string())),
        ("--program", arguments.tests.program.as_ref().map(|path| path.display().to_string())),
        ("--depth", arguments.tests.depth.map(|it: Depth| it.to_string())),
        ("--rules", arguments.rules.map(|rules| rules.to_string())),
        ("--platform", arguments.platform.as_ref().map(ToString::to_string)),
        ("--build-options", arguments.build_options.clone()),
        ("--clc-version", arguments.selection.clc_version.map(|version| version.0.to_string())),
        ("--timeout", arguments.timeout.map(|seconds| seconds.to_string())),
        ("--build-timeout", arguments.build_timeout.map(|seconds| seconds.to_string())),
        ("--start-timeout", arguments.start_timeout.map(|seconds| seconds.to_string())),
        ("--cts-timeout", arguments.cts_timeout.map(|seconds| seconds.to_string())),
        ("--spirv-command", arguments.route.spirv_command.as_ref().and_then(|words| shown_command(&words.0))),
        ("--remote", arguments.board.remote.as_ref().and_then(|words| shown_login(&words.0))),
        ("--remote-clcheck", arguments.board.remote_clcheck.clone()),
        ("--wrap", arguments.wrap.as_ref().and_then(|words| shown_command(&words.0))),
        ("--baseline", arguments.lists.judging.baseline.as_ref().map(|path| path.display().to_string())),
        (
            "--compare",
            arguments.compare.map(|mode| if mode == Mode::Piglit { "piglit" } else { "strict" }.to_owned()),
        ),
    ];
    let program =
        std::env::args_os().next().map_or("clcheck".to_owned(), |name| name.to_string_lossy().into_owned());
    let command = match paths_name {
        PathsName::Files => "run",
        PathsName::Builtins => "builtins",
        PathsName::Api => "api",
        PathsName::Seeds => "fuzz",
    };
    let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
    let switches = [("--deny-warnings", arguments.deny_warnings), ("--spirv", arguments.route.spirv)];
    let switches = switches.into_iter().filter(|it| it.1).map(|it| it.0.to_owned());
    [program, command.to_owned()].into_iter().chain(given.flatten()).chain(switches).collect()
}

/// A record may come from anywhere, so what could run code or replace a file is never taken from it.
fn require_untrusted_flags(
    arguments: &RunArguments,
    failures: &Failures,
    config: &Config,
    named_config: Option<&Path>,
) -> Result<(), SessionError> {
    let real = |path: &Path| path.canonicalize().ok();
    let origin = config.origin.as_deref().and_then(real);
    let is_found_anyway =
        origin.is_some() && origin == failures.flag("--config").and_then(|path| real(path.as_ref()));
    let judging = &arguments.lists.judging;
    let flags = [
        ("--config", named_config.is_some() || is_found_anyway),
        ("--wrap", arguments.wrap.is_some()),
        ("--remote", arguments.board.remote.is_some()),
        ("--spirv-command", arguments.route.spirv_command.is_some()),
        ("--baseline", judging.baseline.is_some() || !judging.update_baseline),
    ];
    for (flag, _) in flags.into_iter().filter(|(_, is_settled)| !is_settled) {
        if let Some(value) = failures.flag(flag) {
            let cause = format!(
                "that run had `{flag} {}`, which is not taken from a record; give {flag} yourself",
                shlex::try_quote(value).unwrap_or_default()
            );
            return Err(SessionError::BadOption { option: "--rerun-failed", cause });
        }
    }
    Ok(())
}

/// A rerun under other conditions could pass with nothing mended, so it takes the record's unless a flag gives others.
fn repeat_conditions(arguments: &mut RunArguments, failures: &Failures, config: &Config) {
    let Options { compare, clc_version, depth, deny_warnings, rules, .. } = failures.options;
    arguments.compare =
        arguments.compare.or(Some(compare).filter(|it| *it != config.compare.unwrap_or_default()));
    arguments.selection.clc_version = arguments.selection.clc_version.or(clc_version.map(ClcVersion));
    arguments.tests.depth =
        arguments.tests.depth.or(depth.filter(|it| *it != config.depth.unwrap_or_default()));
    arguments.rules = arguments.rules.or(Some(rules).filter(|it| *it != config.rules.unwrap_or_default()));
    arguments.deny_warnings |= deny_warnings;
    arguments.route.spirv |= failures.targets.iter().any(|it| it.rerun.iter().any(|word| word == "--spirv"));
    arguments.build_options =
        arguments.build_options.take().or(failures.flag("--build-options").map(str::to_owned));
    arguments.tests.program = arguments.tests.program.take().or(failures.flag("--program").map(Into::into));
    let deadlines = [
        ("--timeout", &mut arguments.timeout),
        ("--build-timeout", &mut arguments.build_timeout),
        ("--start-timeout", &mut arguments.start_timeout),
        ("--cts-timeout", &mut arguments.cts_timeout),
    ];
    for (flag, deadline) in deadlines {
        *deadline = deadline.or_else(|| failures.flag(flag)?.parse().ok());
    }
    let baseline = &mut arguments.lists.judging.baseline;
    *baseline = baseline.take().or(failures.flag("--baseline").map(Into::into));
    if arguments.configuration.is_empty() {
        arguments
            .configuration
            .extend(failures.targets.iter().filter_map(|target| target.configuration.clone()));
    }
}

/// A shell variable that is not set, or a paste from a web page, must not switch a check off.
fn refuse_slips(arguments: &RunArguments, config: &Config) -> Result<(), SessionError> {
    let bad =
        |option, cause: &dyn ToString| Err(SessionError::BadOption { option, cause: cause.to_string() });
    let selectors =
        arguments.device.iter().chain(&arguments.platform).chain(&config.device.0).chain(&config.platform);
    if let Some(slip) = arguments.build_options.as_deref().and_then(literal::typing_slip) {
        bad("--build-options", &slip)
    } else if arguments.time_limit == Some(Seconds(NO_DEADLINE)) {
        bad("--for", &"it needs a time above 0")
    } else if arguments
        .require_driver
        .as_ref()
        .or(config.require_driver.as_ref())
        .is_some_and(|it| it.has_blank_alternative() || (it.is_match("") && it.as_str() != ".*"))
    {
        bad("--require-driver", &"it matches every driver")
    } else if selectors.into_iter().any(|it| matches!(it, Selector::Name(name) if name.trim().is_empty())) {
        bad("--device or --platform", &"the name is empty")
    } else {
        Ok(())
    }
}
