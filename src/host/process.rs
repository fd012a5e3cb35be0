//! A worker, as its lane sees it. No call here waits without a deadline, or after the run has been told to stop.

use std::io;
use std::ops::Range;
use std::time::Duration;

use super::capture::Captured;
use super::transcript::TranscriptPart;
use crate::device::Phase;
use crate::outcome::{Loss, Output};
use crate::protocol::{Reply, Request};

/// How often a waiting thread looks at the stop flag.
pub(super) const TICK: Duration = Duration::from_millis(50);
/// A longer gap between two ticks means that the run was suspended, which is not the driver's time.
pub(super) const SUSPENSION: Duration = Duration::from_millis(500);

/// Why there will be no reply. The worker is gone either way.
pub enum NoReply {
    Lost {
        phase: Phase,
        loss: Loss,
    },
    /// It says nothing of the driver: the run is stopping, or the link to the worker has dropped.
    Stopped,
}

pub trait Process: Send {
    /// What the worker last said that it was doing.
    fn phase(&self) -> Phase;

    /// Sends a request that begins in `phase` and must be over within `limit`.
    fn request(&mut self, request: &Request, phase: Phase, limit: Duration) -> Result<(), NoReply>;

    /// The next reply, other than news of a phase.
    fn reply(&mut self) -> Result<Reply, NoReply>;

    /// Keeps time that the supervisor spent itself from counting against the worker.
    fn extend_deadline(&mut self, time: Duration);

    /// These bytes of the memory that requests and replies refer to.
    fn window(&mut self, range: Range<usize>) -> io::Result<&mut [u8]>;

    /// What the worker has left since the last call, with all that was kept of its standard output.
    fn take_output_and_stdout(&mut self) -> (Output, Captured);

    fn take_output(&mut self) -> Output {
        self.take_output_and_stdout().0
    }

    /// Adds a build log, after what was printed so far.
    fn add_to_transcript(&mut self, log: &str);

    fn take_transcript(&mut self) -> Option<TranscriptPart>;

    fn resident_bytes(&self) -> Option<u64>;

    /// Waits for the end of a worker that was asked to exit.
    fn await_exit(&mut self) -> Result<(), NoReply>;

    /// Ends a worker whose reply makes no sense.
    fn garbled(&mut self) -> NoReply;
}
