//! What a supervisor and a worker say to each other over their socket. A worker's stdout and
//! stderr carry none of it, so nothing that a kernel prints can be taken for a message.

pub mod frame;
mod handover;
mod message;
pub mod trace;
mod window;

pub use handover::SharedFiles;
pub use message::{
    BuildReport, DEBUGGEE_ARGUMENT, Guards, Overrun, Reply, Request, RequestError, RunReport, StrayWrite,
    Transfer, WORKER_ARGUMENT,
};
pub use trace::{Mapping, RawTrace};
pub use window::Window;
