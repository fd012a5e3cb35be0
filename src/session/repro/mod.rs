//! Writes tests out for others: a case as a reproducer, and the built-ins as `.cl` files.

mod recorded;
mod reduction;
mod samples;
mod trial;
mod write;

pub use samples::write_samples;
pub use write::{ReproSettings, write_reproducer};
