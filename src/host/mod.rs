//! Workers and other suites' programs as processes, here or on a board: their start, their output, their
//! deadlines and their end. Nothing here loads a driver or judges a result.

mod backtrace;
mod capture;
mod child;
mod debugger;
mod launcher;
mod local;
mod machine;
mod process;
mod program;
mod remote;
mod spares;
mod stop;
mod transcript;

pub use capture::OutputStream;
pub use debugger::{Debugger, DebuggerError};
pub use launcher::{Environment, KeptBuffers, Launcher, Watch};
pub use machine::{cores, file_digest, on_path};
pub use process::{NoReply, Process};
pub use program::{EndedProgram, NOT_STARTED, PROGRAM_ARGUMENT, ProgramCall, become_program};
pub use remote::{Board, BoardAccess, MOST_DROPPED_LINKS, RELAY_ARGUMENT, relay};
pub use spares::{Discovery, DiscoveryError, SpareWorkers};
pub use stop::Stop;
pub use transcript::TranscriptPart;
