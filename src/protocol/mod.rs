//! What a supervisor and a worker say to each other over their socket. A worker's stdout and
//! stderr carry none of it, so nothing that a kernel prints can be taken for a message.

pub mod frame;
mod message;
mod window;

pub use message::{BuildReport, Overrun, Reply, Request, RequestError, RunReport, WORKER_ARGUMENT};
pub use window::Window;
