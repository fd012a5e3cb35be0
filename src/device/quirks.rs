//! Every way in which clcheck treats one driver differently from the rest.

use super::{Device, DeviceKind, Platform};

const POCL: &str = "Portable Computing Language";

/// Variables that no worker may see. Oclgrind's findings must reach stderr to be noticed.
pub const HIDDEN_VARIABLES: [&str; 1] = ["OCLGRIND_LOG"];

/// NVIDIA's compiler keeps these options for the life of the process. After `-w` it even caches as built
/// what `-Werror` should have refused, so no later attempt could put it right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StickyOptions {
    pub silences_warnings: bool,
    pub fails_on_warnings: bool,
}

impl StickyOptions {
    /// `text` is build options, or a script that holds some.
    pub fn add_from(&mut self, text: &str) {
        for word in text.split(|c: char| c.is_whitespace() || c == '"') {
            self.silences_warnings |= word == "-w";
            self.fails_on_warnings |= word == "-Werror";
        }
    }
}

impl Platform {
    /// What people call it.
    pub fn usual_name(&self) -> &str {
        if self.name == POCL { "pocl" } else { &self.name }
    }
}

impl Device {
    /// Oclgrind's findings show nowhere but on stderr, which a kernel cannot write to. It falls silent
    /// after 1000 of them in one process.
    pub fn reports_faults_on_stderr(&self) -> bool {
        self.platform.name == "Oclgrind"
    }
}

impl DeviceKind {
    /// On a GPU, contexts are created one at a time and then take turns, so only compiling gains
    /// from more workers.
    pub fn serialises_contexts(self) -> bool {
        matches!(self, Self::Gpu | Self::Accelerator)
    }
}

/// Why the platform of this name may be offering no device.
pub fn why_no_device(platform: &str) -> Option<&'static str> {
    match platform {
        "rusticl" => {
            Some("rusticl offers only the devices named in RUSTICL_ENABLE, such as RUSTICL_ENABLE=llvmpipe")
        }
        "Clover" => Some("Clover offers its CPU device only with LP_CL=1"),
        POCL => Some("PoCL hides its device when it cannot write to its cache; see POCL_CACHE_DIR"),
        _ => None,
    }
}

/// Whether a variable is known to choose or tune a driver, and to hold no secret.
pub fn configures_a_driver(variable: &str) -> bool {
    const FAMILIES: [&str; 11] = [
        "OCL_ICD_",
        "OPENCL_",
        "POCL_",
        "RUSTICL_",
        "CLOVER_",
        "LP_",
        "MESA_",
        "GALLIVM_",
        "OCLGRIND_",
        "CL_CONFIG_",
        "CUDA_",
    ];
    FAMILIES.iter().any(|family| variable.starts_with(family)) && !names_a_secret(variable)
}

pub fn names_a_secret(name: &str) -> bool {
    const SECRETS: [&str; 8] = ["TOKEN", "KEY", "SECRET", "PASSW", "LICEN", "AUTH", "CRED", "SERVER"];
    let name = name.to_ascii_uppercase();
    SECRETS.iter().any(|word| name.contains(word))
}

/// Whether what Oclgrind wrote is about itself, such as an instruction that it lacks, and not about the kernel.
pub fn tells_of_own_failure(stderr: &str) -> bool {
    stderr.contains("OCLGRIND FATAL ERROR")
}

/// valgrind's heading for the first read or write of memory that is not the program's.
pub fn invalid_access_in(stderr: &str) -> Option<&str> {
    let mut messages = stderr.lines().filter_map(|line| Some(line.strip_prefix("==")?.split_once("== ")?.1));
    messages.find(|it| it.starts_with("Invalid read") || it.starts_with("Invalid write"))
}

/// Whether a symbol is that of a compiled kernel, and no part of the driver.
pub fn is_kernel_code(symbol: &str) -> bool {
    symbol.starts_with("_pocl_kernel_")
}

/// LLVM's handler of a crash can wait for ever on a lock that the crashed code holds. Its own alarm
/// then ends the process, and nothing tells which signal came first.
pub fn hides_first_signal(signal: &str, stderr: &str) -> bool {
    signal == "SIGALRM" && stderr.contains("Stack dump:")
}
