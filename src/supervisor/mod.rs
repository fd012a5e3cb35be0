//! Runs plans in a pool of worker processes, and keeps going whatever a driver does to them.
//! It never loads a driver itself.

mod attempt;
mod canary;
mod capture;
mod combined;
mod discovery;
mod growth;
mod lane;
mod pool;
mod process;
mod sweep;
mod worker;

pub use discovery::{DiscoveryError, Standby};
pub use pool::{Deadlines, Event, Job, Run};
pub use process::{Launcher, Stop};
