//! The SPIR-V route: an OpenCL C program is compiled offline, and the driver gets the module in its place.
//! Whatever goes wrong here is the tools' doing, and never the driver's.

mod cache;
mod llvm;
mod tools;
mod translate;

pub use tools::{ToolError, Untranslated, find_tools};
pub use translate::{admit, translate};
