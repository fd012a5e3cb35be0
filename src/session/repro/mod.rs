//! Writes tests out for others: a case as a reproducer, and generated cases as files.

mod finding;
mod recorded;
mod reduction;
mod samples;
mod trial;
mod write;

pub use finding::write_finding;
pub use samples::{write_api_programs, write_random_kernels, write_samples};
pub use write::{ReproSettings, write_reproducer};
