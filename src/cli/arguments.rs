//! The subcommands, and the flags that each has of its own. Doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, Subcommand};

use super::run_arguments::{
    BoardArguments, JudgingFiles, RouteArguments, RunArguments, SelectionArguments, TestArguments,
    TreeArguments,
};
use crate::compare::Mode;
use crate::config::{ClcVersion, CommandWords, Seconds, Selector};
use crate::outcome::ShortName;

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
    List(Box<ListArguments>),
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
    Devices(BoardArguments),
    /// Merge the records of shards or runs, and write their reports; needs no driver
    Report(ReportArguments),
    /// Set what a device advertises against what its runs tested; needs no driver
    Coverage(CoverageArguments),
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
pub struct CoverageArguments {
    /// The folders that runs were given as --output
    #[arg(value_name = "DIR", required = true)]
    pub records: Vec<PathBuf>,
    /// Print JSON, and not a table
    #[arg(long)]
    pub json: bool,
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
    #[command(flatten)]
    pub trees: TreeArguments,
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
    #[command(flatten)]
    pub board: BoardArguments,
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
    #[command(flatten)]
    pub route: RouteArguments,
    #[command(flatten)]
    pub board: BoardArguments,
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
            route: case.route,
            board: case.board,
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
