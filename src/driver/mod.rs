//! The only user of opencl3, and it runs only inside workers. It offers safe calls that return
//! plain data, and steers clear of the parts of opencl3 that panic or pass bad pointers.
#![allow(unsafe_code)]

mod discovery;
mod kernel;
mod memory;
mod program;
mod registry;
mod script;
mod session;
mod svm;
mod trace;
mod transfer;

pub use discovery::{Loader, hide_variables};
pub use kernel::Kernel;
pub use memory::{BufferHandle, ImageObject};
pub use program::{Compiled, ProgramHandle};
pub use script::run_script;
pub use session::{DeviceQueue, OpenDevice, flush_c_streams};
pub use svm::SvmAllocation;
pub use trace::{reclaim_aborts, trace_faults, trace_hang};
pub use transfer::Pinned;
