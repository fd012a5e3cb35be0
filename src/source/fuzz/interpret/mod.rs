//! Runs a kernel for all of its work-items in step, and refuses it at the first thing that the
//! specification leaves open: so what it does give, every device must give.

mod evaluate;
mod execute;
mod fault;
mod memory;
mod operations;

pub use execute::{Execution, LaneEnd, evaluate, interpret, watch};
pub use fault::{FaultKind, ItemSet, Undefined};
