//! Worker processes on this machine: their start, their output, their deadlines and their end.
//! Nothing here loads a driver or judges a result.

mod capture;
mod launcher;
mod process;
mod spares;
mod stop;

pub use launcher::{Environment, Launcher};
pub use process::{NoReply, Process};
pub use spares::{DiscoveryError, SpareWorkers};
pub use stop::Stop;
