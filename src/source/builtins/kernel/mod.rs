//! The OpenCL C of a sweep: one kernel that calls a function in each of its variants. It uses no
//! built-in but the one under test and the work-item functions, so a fault is that function's.

mod lanewise;
mod memory;
mod source;
mod variant;

pub use memory::{constant_value, first_element};
pub use source::{extensions, source};
pub use variant::{Space, Variant, variants};
