//! Other suites' programs, from trees that the user has built: Piglit's C tests and Khronos's CTS.

mod catalogue;
mod cts;
mod cts_list;
mod piglit;

pub use catalogue::{ExternalPrograms, ExternalTrees, TreeError};
pub use cts::CtsTree;
