//! The flags that choose, run and judge tests, which several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::compare::Mode;
use crate::config::{ClcVersion, CommandWords, Seconds, Selector};
use crate::outcome::ShortName;
use crate::plan::{Depth, Pattern, Rules};
use crate::source::{Seeds, Shard, SuiteName, TagChoice};

#[derive(Debug, Default, Args)]
pub struct TestArguments {
    /// Test files, folders, ids and FILE:LINE [default: the paths and suites in runner.toml, else the bundled suite]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The program (.cl or .bin) for .program_test files that have none of their own
    #[arg(long, value_name = "FILE")]
    pub program: Option<PathBuf>,
    /// Suites that come with clcheck, beside any paths
    #[arg(long, value_name = "NAME[,NAME...]", value_delimiter = ',', ignore_case = true)]
    pub suite: Vec<SuiteName>,
    /// How many inputs to try on each built-in function [default: quick]
    #[arg(long)]
    pub depth: Option<Depth>,
    /// The random kernels to take, such as 7, 0..5000 or 5000.. [default: a fixed set]
    #[arg(long, value_name = "A..B")]
    pub seeds: Option<Seeds>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Other suites")]
pub struct TreeArguments {
    /// Take all of Piglit's `cl` profile, from the Piglit that is installed here
    #[arg(long, value_name = "ROOT")]
    pub piglit: Option<PathBuf>,
    /// Take the tests of Khronos's CTS, from the programs that are built here
    #[arg(long, value_name = "BUILD_DIR")]
    pub cts: Option<PathBuf>,
    /// Take only what this CSV list of the CTS names: a file, or `quick`, `full` and so on
    #[arg(long, value_name = "LIST")]
    pub cts_list: Option<PathBuf>,
    /// Run the CTS in its wimpy mode, with fewer inputs
    #[arg(long)]
    pub cts_wimpy: bool,
}

#[derive(Debug, Default, Args)]
pub struct RouteArguments {
    /// Compile each OpenCL C case with clang and llvm-spirv, and give the driver the module
    #[arg(long, help_heading = "Device")]
    pub spirv: bool,
    /// The same with this compiler, which takes the arguments of the CTS's cl_offline_compiler
    #[arg(long, value_name = "COMMAND", help_heading = "Device")]
    pub spirv_command: Option<CommandWords>,
}

#[derive(Clone, Debug, Default, Args)]
pub struct BoardArguments {
    /// Run the workers at the far end of this command, such as 'ssh board' or 'adb shell'
    #[arg(long, value_name = "COMMAND", help_heading = "Board")]
    pub remote: Option<CommandWords>,
    /// Where clcheck is there [default: clcheck, on its PATH]
    #[arg(long, value_name = "PATH", help_heading = "Board")]
    pub remote_clcheck: Option<String>,
    /// How long a board may take to come back [default: 180]
    #[arg(long, value_name = "SECONDS", help_heading = "Board")]
    pub remote_timeout: Option<Seconds>,
    /// Run this command if it does not, and wait once more
    #[arg(long, value_name = "COMMAND", help_heading = "Board")]
    pub power_cycle: Option<CommandWords>,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Selection")]
pub struct SelectionArguments {
    /// Take only the cases whose id matches; may be repeated
    #[arg(long, value_name = "RE", allow_hyphen_values = true, value_parser = id_pattern)]
    pub filter: Vec<Pattern>,
    /// Leave out the cases whose id matches; may be repeated
    #[arg(long, value_name = "RE", allow_hyphen_values = true, value_parser = id_pattern)]
    pub exclude: Vec<Pattern>,
    /// Take only the cases with one of these tags; `!NAME` leaves its cases out; may be repeated
    #[arg(long, value_name = "NAME[,NAME...]", value_delimiter = ',')]
    pub tag: Vec<TagChoice>,
    /// Use no later version of OpenCL C; cases that need one are skipped, or not listed
    #[arg(long, value_name = "X.Y")]
    pub clc_version: Option<ClcVersion>,
    /// Split the files into N parts and take part K, counting from 1
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Order the work, and even out the shards, by the times in this earlier record
    #[arg(long, value_name = "DIR")]
    pub times: Option<PathBuf>,
    /// Take only the cases that had an unexpected outcome in this record
    #[arg(long, value_name = "DIR")]
    pub rerun_failed: Option<PathBuf>,
}

/// A pattern may start with `-`, so after a shell variable that is not set it would be the next flag.
fn id_pattern(text: &str) -> Result<Pattern, String> {
    if let Some(name) = text.strip_prefix("--").and_then(|rest| rest.split('=').next()) {
        let run = RunArguments::augment_args(clap::Command::new("run"));
        let flags = run.get_arguments().filter_map(clap::Arg::get_long);
        if flags.chain(["config", "verbose", "emit", "builtins"]).any(|flag| flag == name) {
            return Err(format!("that is a flag, so the pattern is missing; to match it, write '\\{text}'"));
        }
    }
    text.parse()
}

#[derive(Debug, Default, Args)]
pub struct JudgingFiles {
    /// The known failures, as rows of NAME,STATUS; any change fails the run, a fix too
    #[arg(long, value_name = "FILE", help_heading = "Judging")]
    pub baseline: Option<PathBuf>,
    /// Rewrite the baseline to expect these outcomes
    #[arg(long, help_heading = "Judging")]
    pub update_baseline: bool,
    /// Patterns, one a line, for cases that must not fail the run; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Judging")]
    pub flakes: Vec<PathBuf>,
}

#[derive(Debug, Default, Args)]
pub struct ListFiles {
    #[command(flatten)]
    pub judging: JudgingFiles,
    /// Patterns, one a line, for cases to skip; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Selection")]
    pub skips: Vec<PathBuf>,
}

#[derive(Debug, Default, Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub tests: TestArguments,
    #[command(flatten)]
    pub selection: SelectionArguments,
    #[command(flatten)]
    pub trees: TreeArguments,

    /// The platform: its index, or part of its name
    #[arg(long, help_heading = "Device")]
    pub platform: Option<Selector>,
    /// The device: its index, part of its name, or `all`; may be repeated [default: a GPU if there is one]
    #[arg(long, help_heading = "Device")]
    pub device: Vec<Selector>,
    /// Refuse to run unless each device's name, platform and driver version match
    #[arg(long, value_name = "RE", help_heading = "Device")]
    pub require_driver: Option<Pattern>,
    /// Run only this one of the configurations in runner.toml; may be repeated [default: all of them]
    #[arg(long, value_name = "NAME", help_heading = "Device")]
    pub configuration: Vec<ShortName>,
    /// Add these to every program's build options
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, help_heading = "Device")]
    pub build_options: Option<String>,

    #[command(flatten)]
    pub route: RouteArguments,
    #[command(flatten)]
    pub board: BoardArguments,

    /// Use at most this many worker processes [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    pub jobs: Option<NonZeroUsize>,
    /// How long one case may take; 0 is no limit [default: 60]
    #[arg(long, value_name = "SECONDS", help_heading = "Running")]
    pub timeout: Option<Seconds>,
    /// How long one build may take [default: as --timeout]
    #[arg(long, value_name = "SECONDS", help_heading = "Running")]
    pub build_timeout: Option<Seconds>,
    /// How long a worker's start or exit may take [default: as --timeout, but from 5 to 30]
    #[arg(long, value_name = "SECONDS", help_heading = "Running")]
    pub start_timeout: Option<Seconds>,
    /// How long one of the CTS's tests may take [default: as --timeout if that is given, else 3600]
    #[arg(long, value_name = "SECONDS", help_heading = "Other suites")]
    pub cts_timeout: Option<Seconds>,
    /// Give each file a process of its own
    #[arg(long, help_heading = "Running")]
    pub isolate: bool,
    /// Try a case with a bad outcome again, up to N times; one that then passes is flaky
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub retries: Option<u32>,
    /// Stop after this many unexpected outcomes
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub max_fails: Option<NonZeroUsize>,

    /// Keep running, and run each file again when it or one of its headers changes; writes no reports
    #[arg(long, help_heading = "Running")]
    #[arg(conflicts_with_all = ["output", "junit", "resume", "update_baseline", "rerun_failed", "shard", "max_fails", "time_limit", "piglit", "cts"])]
    pub watch: bool,

    /// Begin no more random kernels after this long; without --seeds, they start at 0
    #[arg(long = "for", value_name = "SECONDS", conflicts_with = "rerun_failed", help_heading = "Running")]
    pub time_limit: Option<Seconds>,
    /// Leave random kernels that fail as they are
    #[arg(long, help_heading = "Running")]
    pub no_reduce: bool,

    /// How to compare floating-point results [default: strict]
    #[arg(long, value_name = "MODE", help_heading = "Judging")]
    pub compare: Option<Mode>,
    /// Which wrong results of the built-in functions fail; the others warn [default: spec]
    #[arg(long, help_heading = "Judging", ignore_case = true)]
    pub rules: Option<Rules>,
    /// Count a warning as an unexpected outcome
    #[arg(long, help_heading = "Judging")]
    pub deny_warnings: bool,
    #[command(flatten)]
    pub lists: ListFiles,

    /// Put this command before each worker, such as 'valgrind -q', and show its output; deadlines grow to suit
    #[arg(long, value_name = "COMMAND", help_heading = "Debugging")]
    pub wrap: Option<CommandWords>,
    /// Show on standard error all that the driver prints and logs, as it comes
    #[arg(long, help_heading = "Debugging")]
    pub show_output: bool,
    /// Write all that the driver prints and logs to a file for each case [default: driver-output, in the output folder]
    #[arg(long, value_name = "DIR", require_equals = true, help_heading = "Debugging")]
    pub keep_output: Option<Option<PathBuf>>,
    /// Save all the bytes of each wrong buffer or image below this folder
    #[arg(long, value_name = "DIR", help_heading = "Debugging")]
    pub save_actual: Option<PathBuf>,

    /// Write a JUnit report
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub junit: Option<PathBuf>,
    /// Keep the run's record and reports in this folder
    #[arg(long, value_name = "DIR", help_heading = "Results")]
    pub output: Option<PathBuf>,
    /// Name the N slowest cases in the summary
    #[arg(long, value_name = "N", help_heading = "Results")]
    pub slowest: Option<usize>,
    /// Continue the run whose record is in the output folder
    #[arg(long, help_heading = "Results")]
    pub resume: bool,
}
