//! What turns a target's OpenCL C into SPIR-V. This is data only: `spirv/` finds and runs it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpirvTools {
    /// The programs' names, without their folders and arguments.
    pub name: String,
    /// Of those programs, their versions and their arguments.
    pub digest: String,
    /// A record may come from anywhere, so it never says what to run.
    #[serde(skip)]
    pub compiler: Option<SpirvCompiler>,
}

#[derive(Clone, Debug)]
pub enum SpirvCompiler {
    Llvm {
        clang: PathBuf,
        translator: PathBuf,
        /// The macros of extensions and features that clang defines by itself, whatever the device has.
        own_macros: Vec<String>,
    },
    /// It takes the arguments of the CTS's offline compiler. The first word is absolute.
    Command(Vec<String>),
}
