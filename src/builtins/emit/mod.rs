//! Writes a few rows of a sweep as an ordinary `.cl` test, with the same kernel.

mod cases;
mod section;

pub use cases::{Failure, Reach, cut_down, sample};
