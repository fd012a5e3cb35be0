//! Why a command could not do its work, and the exit statuses. A failing test is not an error.

use std::io;

use crate::baseline::ListError;
use crate::config::{ConfigError, NoDevice};
use crate::device::NoDriver;
use crate::outcome::{JournalError, MergeError, Output, ResumeError};
use crate::plan::Pattern;
use crate::report::describe_output;
use crate::suite::FindError;
use crate::supervisor::DiscoveryError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    AsExpected = 0,
    Unexpected = 1,
    /// Bad usage or configuration, an output that cannot be written included.
    Usage = 2,
    NothingRan = 3,
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Find(#[from] FindError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    List(#[from] ListError),
    #[error("cannot merge: {0}")]
    Merge(#[from] MergeError),
    #[error("cannot resume: {0}")]
    Resume(#[from] ResumeError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no case is selected: {0}")]
    NothingSelected(&'static str),
    #[error(transparent)]
    Discovery(#[from] DiscoveryError),
    #[error("{cause}")]
    NoDevice { cause: NoDevice, inventory: String, output: Output },
    #[error("the driver must match `{wanted}`, and this is {found}")]
    WrongDriver { wanted: Pattern, found: String },
    #[error("{0} is no longer offered under the variables that its [[driver]] section sets")]
    HiddenDevice(String),
}

const INSTALL_HINT: &str = "install an OpenCL driver. PoCL runs on any CPU: `apt install pocl-opencl-icd` on Debian and \
                            Ubuntu, the package `pocl` on Fedora and Arch";

impl Error {
    pub fn status(&self) -> Status {
        match self {
            Self::Discovery(DiscoveryError::Stopped) => Status::Interrupted,
            Self::NothingSelected(_)
            | Self::Discovery(_)
            | Self::NoDevice { .. }
            | Self::WrongDriver { .. }
            | Self::HiddenDevice(_) => Status::NothingRan,
            _ => Status::Usage,
        }
    }

    /// The message, with its evidence and what to do about it.
    pub fn explain(&self) -> String {
        let mut lines = vec![self.to_string()];
        match self {
            Self::Discovery(DiscoveryError::Lost { output, .. }) => lines.extend(describe_output(output)),
            Self::Discovery(DiscoveryError::NoDriver(NoDriver::Loader(_))) => {
                lines.push(format!("help: {INSTALL_HINT}"))
            }
            Self::Discovery(DiscoveryError::NoDriver(NoDriver::NoPlatform)) => {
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
                if let NoDevice::EmptyPlatforms(names) = cause {
                    lines.extend(
                        names
                            .iter()
                            .filter_map(|name| crate::device::quirks::why_no_device(name))
                            .map(|hint| format!("help: {hint}")),
                    );
                    lines.push(format!("help: or {INSTALL_HINT}"));
                }
            }
            Self::Resume(_) => lines.push("help: leave out --resume to start afresh".to_owned()),
            _ => {}
        }
        lines.join("\n")
    }
}
