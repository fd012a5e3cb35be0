//! Workers and other suites' programs as processes: their start, their output, their deadlines and their end.
//! Nothing here loads a driver or judges a result.

mod backtrace;
mod capture;
mod child;
mod debugger;
mod launcher;
mod process;
mod program;
mod spares;
mod stop;
mod transcript;

pub use debugger::{Debugger, DebuggerError};
pub use launcher::{Environment, KeptBuffers, Launcher, Watch};
pub use process::{NoReply, Process};
pub use program::{EndedProgram, OutputStream, PROGRAM_ARGUMENT, ProgramCall, become_program};
pub use spares::{Discovery, DiscoveryError, SpareWorkers};
pub use stop::Stop;
pub use transcript::TranscriptPart;
