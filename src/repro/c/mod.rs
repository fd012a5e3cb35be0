//! Writes a case as a C program. The case itself is generated; all that it calls comes from the
//! fragments in `library/`, which mirror the worker and the comparison.

mod checks;
mod data;
mod host_calls;
mod library;
mod literal;
mod posix;
mod programs;
mod requirements;
mod steps;
mod writer;

pub use host_calls::subject_program;
pub use writer::{PROGRAM_FILE, Reproducer, Unreproducible, reproducer};
