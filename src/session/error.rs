//! How a piece of work ended, or why it could not be done. A failing test is not an error.

use std::io;
use std::path::PathBuf;

use crate::baseline::ListError;
use crate::config::{ConfigError, NoDevice};
use crate::device::NoDriver;
use crate::device::quirks::why_no_device;
use crate::format::BlankError;
use crate::host::{DebuggerError, DiscoveryError};
use crate::outcome::{JournalError, Loss, MergeError, Output, ResumeError, ShortName};
use crate::plan::{CaseName, Line, Pattern};
use crate::report::describe_output;
use crate::source::SourceError;
use crate::source::bundled::UnpackError;
use crate::spirv::ToolError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    AsExpected,
    Unexpected,
    /// Bad usage or input, or an output that cannot be written.
    Refused,
    NothingRan,
    Interrupted,
}

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("runner.toml has no configuration named `{0}`")]
    UnknownConfiguration(ShortName),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Unpack(#[from] UnpackError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    List(#[from] ListError),
    #[error("{0} has no baseline to update: add --baseline FILE, or name one in runner.toml")]
    NoBaseline(ShortName),
    #[error(
        "a bundled baseline cannot be updated: add --baseline FILE, or work on a copy from `clcheck unpack`"
    )]
    BundledBaseline,
    #[error("{first} and {second} cannot both update {}: give each its own in runner.toml, or run one at a time", path.display())]
    SharedBaseline { first: ShortName, second: ShortName, path: PathBuf },
    #[error("{} is not UTF-8, so an update would damage it; save it as UTF-8", .0.display())]
    UndecodableBaseline(PathBuf),
    #[error("{} is compressed, and cannot be updated; unpack it first", .0.display())]
    CompressedBaseline(PathBuf),
    #[error("{} is not a report that clcheck wrote, so it is not replaced; name another, or remove it", .0.display())]
    NotOurs(PathBuf),
    #[error("{} is an input or another output of this command, and cannot be a report too", .0.display())]
    OutputOverInput(PathBuf),
    /// Found before any work was done. Its message names the file.
    #[error(transparent)]
    UnwritableReport(io::Error),
    #[error("bad {option}: {cause}")]
    BadOption { option: &'static str, cause: String },
    #[error("{} is not blessed: {cause}", path.display())]
    NotBlessed { path: PathBuf, cause: Box<BlessRefusal> },
    #[error("cannot merge: {0}")]
    Merge(#[from] MergeError),
    #[error("--output would overwrite one of the records that are merged")]
    MergeOverInput,
    #[error("cannot resume: {0}")]
    Resume(#[from] ResumeError),
    #[error("--resume needs the folder of the run to continue: add --output DIR")]
    NothingToResume,
    /// Its message names the file.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The run was ended by this failure to write, as its record says.
    #[error("{0}")]
    WriteFailed(String),
    /// With the diagnostics.
    #[error("the case's file has errors\n{}", .0.trim_end())]
    InvalidCase(String),
    #[error("cannot write a reproducer of {id}, because {cause}")]
    Unreproducible { id: String, cause: Box<dyn std::error::Error + Send> },
    #[error(
        "{0} is a program of another suite; the report of its failure has the command that runs it without clcheck"
    )]
    OwnProgram(String),
    #[error("no case is selected: {0}")]
    NothingSelected(&'static str),
    #[error("there are no test files in {}", .0.display())]
    NoTestsIn(PathBuf),
    #[error(transparent)]
    Discovery(#[from] DiscoveryError),
    #[error("{cause}")]
    NoDevice { cause: NoDevice, inventory: String, output: Box<Output> },
    #[error("the driver must match `{wanted}`, and this is {found}")]
    WrongDriver { wanted: Pattern, found: String },
    #[error("{0} is no longer offered under the variables that its [[driver]] section sets")]
    HiddenDevice(String),
    #[error("{0} takes no SPIR-V, so --spirv has nothing to test")]
    NoSpirv(String),
    #[error(
        "no case in the record says what it covers; an earlier release wrote it, or it has only random kernels and other suites' programs"
    )]
    NoCoverage,
    #[error(transparent)]
    SpirvTools(#[from] ToolError),
    /// There is no device for the smoke suite.
    #[error(transparent)]
    FirstRung(Box<Self>),
    #[error(transparent)]
    Debugger(#[from] DebuggerError),
    #[error("{} has changed since the record was made, so its failure may not be this test's", .0.display())]
    ChangedSinceRecord(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum BlessRefusal {
    #[error("no expected value in it is `?`")]
    NoBlanks,
    #[error("every device skips the test with the `?` on line {0}")]
    Skipped(Line),
    #[error("the output on line {0} still equals its input, so the kernel may never have written it")]
    Unchanged(Line),
    #[error("`{case}` does not pass on {device}\n{explanation}")]
    Fails { case: CaseName, device: String, explanation: String },
    #[error(
        "with the values from {first}, `{case}` fails on {device}: a value was never written, needs an `arg_in` to start from, or differs between runs, devices or the cases of one test\n{explanation}"
    )]
    Disagrees { first: String, case: CaseName, device: String, explanation: String },
    #[error("it changed while its tests ran")]
    Edited,
    #[error(transparent)]
    Blank(#[from] BlankError),
}

const INSTALL_HINT: &str = "install an OpenCL driver. PoCL runs on any CPU: `apt install pocl-opencl-icd` on Debian and \
                            Ubuntu, the package `pocl` on Fedora and Arch";

impl SessionError {
    pub fn conclusion(&self) -> Conclusion {
        match self {
            Self::Discovery(DiscoveryError::Stopped) => Conclusion::Interrupted,
            Self::NothingSelected(_)
            | Self::NoTestsIn(_)
            | Self::Discovery(_)
            | Self::NoDevice { .. }
            | Self::WrongDriver { .. }
            | Self::FirstRung(_)
            | Self::NoSpirv(_)
            | Self::HiddenDevice(_) => Conclusion::NothingRan,
            Self::NotBlessed { .. } => Conclusion::Unexpected,
            _ => Conclusion::Refused,
        }
    }

    /// Whether it can have ended a command before that had replaced its earlier reports.
    pub fn came_before_outputs(&self) -> bool {
        match self {
            Self::Journal(error) => !matches!(error, JournalError::Busy { .. }),
            _ => matches!(
                self,
                Self::Config(_)
                    | Self::UnknownConfiguration(_)
                    | Self::BadOption { .. }
                    | Self::NothingToResume
                    | Self::NothingSelected(_)
                    | Self::MergeOverInput
                    | Self::NotOurs(_)
                    | Self::UnwritableReport(_)
                    | Self::OutputOverInput(_)
            ),
        }
    }

    /// The message, with its evidence and what to do about it.
    pub fn explain(&self) -> String {
        let mut lines = vec![self.to_string()];
        match self {
            Self::FirstRung(error) => return error.explain() + "\nThe first rung to break is `platform`.",
            Self::Discovery(DiscoveryError::Lost { output, loss }) => {
                lines.extend(describe_output(output));
                if let Loss::Deadline { .. } = loss {
                    lines.push("help: --start-timeout allows more time".to_owned());
                }
            }
            Self::Discovery(DiscoveryError::NoDriver(NoDriver::Loader(_))) => {
                lines.push(format!("help: {INSTALL_HINT}"))
            }
            Self::Discovery(DiscoveryError::NoDriver(NoDriver::NoPlatform(failures)))
                if !failures.is_empty() =>
            {
                lines.extend(failures.clone())
            }
            Self::Discovery(DiscoveryError::NoDriver(NoDriver::NoPlatform(_))) => {
                lines.push(format!("help: {INSTALL_HINT}"));
                lines.push("help: if one is installed, check /etc/OpenCL/vendors, OCL_ICD_VENDORS and OCL_ICD_FILENAMES".to_owned());
            }
            Self::NoDevice { cause, inventory, output } => {
                lines.extend(
                    [inventory.clone()]
                        .into_iter()
                        .filter(|text| !text.is_empty())
                        .chain(describe_output(output)),
                );
                if let NoDevice::BrokenDriver = cause {
                    lines.push("help: mend or remove it, or say which one is meant with --platform NAME or --require-driver".to_owned());
                }
                if let NoDevice::EmptyPlatforms(names) = cause {
                    lines.extend(
                        names
                            .iter()
                            .filter_map(|name| why_no_device(name))
                            .map(|hint| format!("help: {hint}")),
                    );
                    lines.push(format!("help: or {INSTALL_HINT}"));
                }
            }
            Self::WrongDriver { wanted, found }
                if format!("(?i){wanted}").parse().is_ok_and(|it: Pattern| it.is_match(found)) =>
            {
                lines.push(format!(
                    "help: it differs only in letter case; to allow for that, write `(?i){wanted}`"
                ));
            }
            Self::Resume(_) => lines.push("help: leave out --resume to start afresh".to_owned()),
            _ => {}
        }
        lines.join("\n")
    }
}
