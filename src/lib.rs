//! clcheck runs OpenCL conformance tests on real drivers.
//!
//! The product is the command line. `docs/architecture.md` describes the modules.

mod baseline;
mod cli;
mod compare;
mod config;
mod coverage;
mod device;
mod driver;
mod execute;
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod host;
mod outcome;
mod plan;
mod protocol;
mod report;
mod repro;
mod schedule;
mod script;
mod session;
mod source;
mod spirv;
#[cfg(test)]
mod testing;
mod value;
mod worker;

pub use cli::main;
