//! The one definition of the command line. Doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgAction, Args, CommandFactory, Parser, Subcommand};

use crate::compare::Mode;
use crate::config::{ClcVersion, CommandWords, Seconds, Selector};
use crate::outcome::ShortName;
use crate::plan::{Depth, Pattern, Rules};
use crate::source::{Seeds, Shard, SuiteName, TagChoice};

const EXIT_STATUSES: &str = "Exit status: 0 all as expected, 1 an unexpected outcome, 2 bad usage or configuration, \
                             3 nothing could run, 130 interrupted.";

const API_NAMES: &str = "Groups and subjects, such as events or clWaitForEvents [default: all of them]";
const BUILTIN_NAMES: &str = "Groups and functions, such as math, math/sin or sin [default: all of them]";

/// Run OpenCL conformance tests on a real driver
#[derive(Debug, Parser)]
#[command(name = "clcheck", version, after_help = EXIT_STATUSES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Read this file, and not the nearest runner.toml
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Log what clcheck does; repeat for more. RUST_LOG works too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run tests
    #[command(after_help = EXIT_STATUSES)]
    Run(Box<RunArguments>),
    /// Check the built-in functions against the specification
    #[command(after_help = EXIT_STATUSES)]
    Builtins(Box<BuiltinsArguments>),
    /// Check the host API against the specification
    #[command(after_help = EXIT_STATUSES)]
    Api(Box<ApiArguments>),
    /// Check the compiler with random kernels, and reduce those that fail
    #[command(after_help = EXIT_STATUSES)]
    Fuzz(Box<FuzzArguments>),
    /// Reduce one random kernel to a small test that fails in the same way
    Reduce(Box<ReduceArguments>),
    /// Print one case id a line; needs no driver
    List(ListArguments),
    /// Look for mistakes in test files; needs no driver
    Check(CheckArguments),
    /// Fill in the expected values that a test leaves as `?`, from a device
    Bless(Box<BlessArguments>),
    /// Start a tree of tests, with a runner.toml and a first test
    Init {
        /// It is created if need be; no file in it is replaced
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
    },
    /// List the OpenCL platforms and devices
    Devices,
    /// Merge the records of shards or runs, and write their reports; needs no driver
    Report(ReportArguments),
    /// Compare two runs, and exit with 1 on a regression; needs no driver
    Diff(DiffArguments),
    /// Write out the bundled suite, with its runner.toml and baselines, for editing
    Unpack {
        /// It is created if need be; no file in it is replaced
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write a case as a stand-alone C program, with a note for a bug report
    Repro(Box<ReproArguments>),
    /// Run one case under gdb or lldb, with no deadlines
    Debug(Box<DebugArguments>),
    /// Print a shell's completion script
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
    /// Stand in for Piglit's tester, as clcheck also does when started under this name
    ClProgramTester {
        /// [-platform NAME] [-device NAME] [-version X.Y] [-config FILE.program_test] FILE
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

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

#[derive(Debug, Args)]
#[command(mut_arg("paths", |it| it.hide(true)), mut_arg("program", |it| it.hide(true)))]
#[command(mut_arg("suite", |it| it.hide(true)), mut_arg("depth", |it| it.hide(true)))]
#[command(mut_arg("watch", |it| it.hide(true)))]
pub struct FuzzArguments {
    /// Run nothing, and write each selected kernel to this folder as a .cl test
    #[arg(long, value_name = "DIR", conflicts_with = "time_limit")]
    pub emit: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunArguments,
}

#[derive(Debug, Args)]
#[command(mut_arg("id", |it| it.help("The random kernel: its id, or its seed")))]
#[command(mut_arg("paths", |it| it.hide(true)), mut_arg("program", |it| it.hide(true)), mut_arg("seeds", |it| it.hide(true)))]
#[command(mut_arg("suite", |it| it.hide(true)), mut_arg("depth", |it| it.hide(true)))]
pub struct ReduceArguments {
    /// The test goes into `findings` in this folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub output: PathBuf,
    #[command(flatten)]
    pub case: CaseArguments,
    /// How long the kernel may take [default: 60]
    #[arg(long, value_name = "SECONDS", help_heading = "Judging")]
    pub timeout: Option<Seconds>,
    /// How long its build may take [default: as --timeout]
    #[arg(long, value_name = "SECONDS", help_heading = "Judging")]
    pub build_timeout: Option<Seconds>,
}

#[derive(Debug, Args)]
#[command(mut_arg("paths", |it| it.value_name("NAME").help(BUILTIN_NAMES)), mut_arg("program", |it| it.hide(true)))]
#[command(mut_arg("suite", |it| it.hide(true)))]
#[command(mut_arg("watch", |it| it.hide(true)))]
pub struct BuiltinsArguments {
    /// Run nothing, and write a sample of each selected case to this folder as a .cl test
    #[arg(long, value_name = "DIR")]
    pub emit: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunArguments,
}

#[derive(Debug, Args)]
#[command(mut_arg("paths", |it| it.value_name("NAME").help(API_NAMES)), mut_arg("program", |it| it.hide(true)))]
#[command(mut_arg("suite", |it| it.hide(true)))]
#[command(mut_arg("watch", |it| it.hide(true)))]
pub struct ApiArguments {
    /// Run nothing, and write the selected cases to this folder, as one C program for each subject
    #[arg(long, value_name = "DIR")]
    pub emit: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunArguments,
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
    /// Take only the cases that had an unexpected outcome in this record
    #[arg(long, value_name = "DIR")]
    pub rerun_failed: Option<PathBuf>,
}

/// A pattern may start with `-`, so after a shell variable that is not set it would be the next flag.
fn id_pattern(text: &str) -> Result<Pattern, String> {
    if let Some(name) = text.strip_prefix("--").and_then(|rest| rest.split('=').next()) {
        let top = Arguments::command();
        let mut flags = top.get_subcommands().chain([&top]).flat_map(clap::Command::get_arguments);
        if flags.any(|flag| flag.get_long() == Some(name)) {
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

#[derive(Debug, Args)]
pub struct ReportArguments {
    /// The folders that runs were given as --output
    #[arg(value_name = "DIR", required = true)]
    pub records: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: JudgingFiles,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub junit: Option<PathBuf>,
    /// Write the merged record and all its reports to this folder
    #[arg(long, value_name = "DIR", help_heading = "Results")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct DiffArguments {
    /// The output folder of the earlier run
    pub old: PathBuf,
    /// The output folder of the later run
    pub new: PathBuf,
}

#[derive(Debug, Args)]
pub struct ListArguments {
    /// List the cases of `clcheck builtins`; each PATH then names a group or a function
    #[arg(long = "builtins")]
    pub lists_builtins: bool,
    #[command(flatten)]
    pub tests: TestArguments,
    #[command(flatten)]
    pub selection: SelectionArguments,
}

#[derive(Debug, Args)]
pub struct CheckArguments {
    #[command(flatten)]
    pub tests: TestArguments,
    /// Also fail on whatever Piglit's own tester would refuse
    #[arg(long)]
    pub portable: bool,
    /// Also fail on warnings
    #[arg(long)]
    pub deny_warnings: bool,
    /// Print JSON, for an editor
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct BlessArguments {
    /// The test
    pub file: PathBuf,
    /// Show the change, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// The platform: its index, or part of its name
    #[arg(long, help_heading = "Device")]
    pub platform: Option<Selector>,
    /// The device: its index, part of its name, or `all`; if it is repeated, they must agree
    #[arg(long, help_heading = "Device")]
    pub device: Vec<Selector>,
    /// Only this one of the configurations in runner.toml; may be repeated [default: all of them]
    #[arg(long, value_name = "NAME", help_heading = "Device")]
    pub configuration: Vec<ShortName>,
}

#[derive(Debug, Default, Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub tests: TestArguments,
    #[command(flatten)]
    pub selection: SelectionArguments,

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
    #[arg(conflicts_with_all = ["output", "junit", "resume", "update_baseline", "rerun_failed", "shard", "max_fails", "time_limit"])]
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

/// What `repro` and `debug` share.
#[derive(Debug, Args)]
pub struct CaseArguments {
    /// The case, as `clcheck list` and the reports name it
    #[arg(value_name = "ID")]
    pub id: String,
    #[command(flatten)]
    pub tests: TestArguments,

    /// The platform: its index, or part of its name
    #[arg(long, help_heading = "Device")]
    pub platform: Option<Selector>,
    /// The device: its index, or part of its name; `repro` takes `all` for the first on which the case fails
    #[arg(long, help_heading = "Device")]
    pub device: Option<Selector>,
    /// This one of the configurations in runner.toml [default: the first; for `repro`, the first that fails]
    #[arg(long, value_name = "NAME", help_heading = "Device")]
    pub configuration: Option<ShortName>,
    /// Add these to every program's build options
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, help_heading = "Device")]
    pub build_options: Option<String>,
    /// Use no later version of OpenCL C
    #[arg(long, value_name = "X.Y", help_heading = "Device")]
    pub clc_version: Option<ClcVersion>,
    /// How to compare floating-point results [default: strict]
    #[arg(long, value_name = "MODE", help_heading = "Judging")]
    pub compare: Option<Mode>,
}

impl From<CaseArguments> for RunArguments {
    fn from(case: CaseArguments) -> Self {
        Self {
            tests: case.tests,
            selection: SelectionArguments { clc_version: case.clc_version, ..Default::default() },
            platform: case.platform,
            device: Vec::from_iter(case.device),
            configuration: Vec::from_iter(case.configuration),
            build_options: case.build_options,
            compare: case.compare,
            ..Default::default()
        }
    }
}

#[derive(Debug, Args)]
pub struct DebugArguments {
    /// The debugger, with any arguments of its own [default: gdb, or else lldb]
    #[arg(long, value_name = "COMMAND")]
    pub debugger: Option<CommandWords>,
    #[command(flatten)]
    pub case: CaseArguments,
}

#[derive(Debug, Args)]
pub struct ReproArguments {
    /// The folder to write: a new one, an empty one, or that of an earlier reproducer
    #[arg(long, value_name = "DIR")]
    pub output: PathBuf,
    /// Also copy the files that the case needs from outside the suite
    #[arg(long)]
    pub copy_outside_files: bool,
    /// Run nothing, and take the failure, the device and the options from this record
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["build_options", "clc_version", "compare", "depth", "timeout", "build_timeout", "deny_warnings"])]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub case: CaseArguments,

    /// How long the case may take, in the reproducer too [default: 60]
    #[arg(long, value_name = "SECONDS", help_heading = "Judging")]
    pub timeout: Option<Seconds>,
    /// How long one build may take [default: as --timeout]
    #[arg(long, value_name = "SECONDS", help_heading = "Judging")]
    pub build_timeout: Option<Seconds>,
    /// Count a write past the end of a buffer as the fault under `--compare piglit` too
    #[arg(long, help_heading = "Judging")]
    pub deny_warnings: bool,
}
