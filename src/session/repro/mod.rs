//! Writes tests out for others: a case as a reproducer, and the built-ins as `.cl` files.

mod reduction;
mod samples;
mod trial;
mod write;

pub use samples::write_samples;
pub use write::write_reproducer;
