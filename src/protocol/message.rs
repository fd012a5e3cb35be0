//! The messages. A worker serves one request at a time, and ends each with one closing reply.

use std::collections::{BTreeSet, TryReserveError};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::device::{ApiError, Device, Inventory, NoDriver, Phase};
use crate::plan::{
    Batch, ExpectationId, ExpectedError, FormatCodes, KernelDeclaration, Line, Margin, ObjectId, Procedure,
    ProgramId, Recipe, SkipReason,
};
use crate::script::ScriptEnd;

/// The first argument that makes this binary a worker. Its socket is its standard input.
pub const WORKER_ARGUMENT: &str = "--internal-worker";
/// The same for a worker under a debugger. The path of a socket to connect to follows it.
pub const DEBUGGEE_ARGUMENT: &str = "--internal-debuggee";

/// Whether buffers get a tail that shows a write past their end. It would hide reads from a memory checker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guards {
    Placed,
    LeftToChecker,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Discover,
    Open(Box<Device>),
    Build {
        program: ProgramId,
        recipe: Recipe,
    },
    Run(Procedure, Guards),
    /// The batch lies in the window, from `start`.
    Sweep {
        program: ProgramId,
        kernel: String,
        batch: Batch,
        start: usize,
        transfer: Transfer,
    },
    /// The script's log of calls goes to the start of the window.
    Script(String),
    /// Asks for the kernels of a program that is built.
    Describe(ProgramId),
    /// Releases all programs.
    Forget,
    /// The only request with no reply.
    Exit,
}

/// How a batch of a sweep gets to the device and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Transfer {
    /// Every byte is written and read.
    Plain,
    /// Through pinned memory, and without the results of forms that the device finds to be the same.
    Bulk,
    /// As `Bulk`, and the device makes the inputs, which are 32-bit values that count upwards.
    Counting { first: u32 },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The worker is about to start on this, so that a crash can be placed.
    Entering(Phase),
    /// The next piece of the objects that are being read back.
    Chunk(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The chunks since the last check are this expectation's objects, one after the other.
    Check(ExpectationId),
    /// With the program and the libraries that the worker then had.
    Discovered(Result<Inventory, NoDriver>, BTreeSet<PathBuf>),
    Opened(Result<(), NoDriver>),
    Built(BuildReport),
    Ran(RunReport),
    /// For each form, the first that gave the same bytes. Only those are in the window.
    Swept(Result<Vec<usize>, RequestError>),
    ScriptEnded(ScriptEnd),
    Described(Option<Vec<KernelDeclaration>>),
    Forgotten,
    /// The context is gone. Only a worker under a debugger says so, since its exit status cannot be had.
    Released,
}

impl Reply {
    pub fn is_closing(&self) -> bool {
        !matches!(self, Self::Entering(_) | Self::Chunk(_) | Self::Check(_))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BuildReport {
    pub status: Result<(), RequestError>,
    pub log: String,
    /// If the recipe asks for it, and it is within the limit.
    #[serde(with = "serde_bytes")]
    pub binary: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunReport {
    pub status: Result<(), RequestError>,
    /// The one that an error came in.
    pub phase: Phase,
    pub overruns: Vec<Overrun>,
    pub stray_writes: Vec<StrayWrite>,
    /// All that the driver listed for the procedure's kinds of image.
    pub image_formats: Vec<FormatCodes>,
}

/// Why a request was not carried out to its end.
#[derive(Debug, Serialize, Deserialize)]
pub enum RequestError {
    Skip(SkipReason),
    /// The worker itself could not hold a case's data.
    OutOfMemory,
    /// `subject` is what the call was about, in the test's words.
    Api {
        error: ApiError,
        subject: String,
        line: Option<Line>,
    },
    /// The test's arguments do not fit the kernel's parameters.
    Binding {
        problem: String,
        line: Line,
    },
    /// A launch was accepted, or refused with an `error` that is not the expected one.
    NotRefused {
        expected: ExpectedError,
        error: Option<ApiError>,
        subject: String,
        launch: u64,
    },
}

impl From<TryReserveError> for RequestError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl From<SkipReason> for RequestError {
    fn from(reason: SkipReason) -> Self {
        Self::Skip(reason)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Overrun {
    pub object: ObjectId,
    /// How far past the end the last changed byte lies.
    pub bytes: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StrayWrite {
    pub object: ObjectId,
    pub margin: Margin,
    /// How many have changed.
    pub bytes: usize,
}
