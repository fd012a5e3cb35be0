//! The messages. A worker serves one request at a time, and ends each with one closing reply.

use serde::{Deserialize, Serialize};

use crate::device::{ApiError, Device, Inventory, NoDriver, Phase};
use crate::plan::{Batch, ExpectationId, Line, ObjectId, Procedure, ProgramId, Recipe, SkipReason};

/// The first argument that makes this binary a worker. Its socket is its standard input.
pub const WORKER_ARGUMENT: &str = "--internal-worker";

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Discover,
    Open(Box<Device>),
    Build {
        program: ProgramId,
        recipe: Recipe,
    },
    Run(Procedure),
    /// The batch lies in the window, from `start`.
    Sweep {
        program: ProgramId,
        kernel: String,
        batch: Batch,
        start: usize,
    },
    /// Releases all programs.
    Forget,
    /// The only request with no reply.
    Exit,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The worker is about to start on this, so that a crash can be placed.
    Entering(Phase),
    /// The next piece of the objects that are being read back.
    Chunk(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The chunks since the last check are this expectation's objects, one after the other.
    Check(ExpectationId),
    Discovered(Result<Inventory, NoDriver>),
    Opened(Result<(), NoDriver>),
    Built(BuildReport),
    Ran(RunReport),
    /// For each form, the first that gave the same bytes. Only those are in the window.
    Swept(Result<Vec<usize>, RequestError>),
    Forgotten,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BuildReport {
    pub status: Result<(), RequestError>,
    pub log: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunReport {
    pub status: Result<(), RequestError>,
    /// The one that an error came in.
    pub phase: Phase,
    pub overruns: Vec<Overrun>,
}

/// Why a request was not carried out to its end.
#[derive(Debug, Serialize, Deserialize)]
pub enum RequestError {
    Skip(SkipReason),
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
