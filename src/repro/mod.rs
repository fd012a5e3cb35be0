//! Turns one case into a bug report that needs no clcheck: its kernels, a C program that judges as
//! clcheck does, a note, and a `.cl` test. It works from the plan alone, and runs nothing.

mod boundary;
mod c;
mod folder;
mod headers;
mod inline;
mod note;
mod pruning;
mod regression;
mod subject;

pub use boundary::SuiteBoundary;
pub use c::{reproducer, subject_program};
pub use folder::{FolderUse, GeneratedFile, GeneratedFolder};
pub use note::{Note, Observation, Reduction};
pub use pruning::{Pruning, pruned};
pub use regression::regression_test;
pub use subject::Subject;
