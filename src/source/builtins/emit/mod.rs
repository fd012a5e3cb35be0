//! Makes an ordinary plan from a few rows of a sweep, with the same kernel, and has it written as a `.cl` test.

mod cases;
mod steps;

pub use cases::{FailedCall, PartSize, cut_down, sample};
