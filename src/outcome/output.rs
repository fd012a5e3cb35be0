//! What a driver left behind. It may hold any character, so reports must make it safe.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What it printed, capped, and where it was if its worker was lost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stdout: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// From the innermost frame outwards, up to clcheck's call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub backtrace: Vec<StackFrame>,
}

/// Of a build that succeeded. Compilers dump their code then.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildOutput {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
    #[serde(flatten)]
    pub printed: Output,
}

/// Code that lies in no file, as a just-in-time compiler's does, has no field at all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackFrame {
    /// A file's name, without its folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub library: Option<String>,
    /// From where the library was loaded, as `addr2line` takes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// `FILE:LINE`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl StackFrame {
    /// Such frames are on top of every abort and every wait, whatever led there.
    pub fn is_in_runtime(&self) -> bool {
        let runtimes = ["libc.so", "libc-", "libpthread", "libstdc++", "libc++", "libgcc_s", "ld-"];
        self.library.as_ref().is_some_and(|name| runtimes.iter().any(|start| name.starts_with(start)))
    }

    /// The function without its parameters, or else the place.
    pub fn short_name(&self) -> String {
        match (&self.function, &self.library) {
            (Some(function), _) => {
                let function = function.replace("(anonymous namespace)::", "");
                function.split('(').next().unwrap_or_default().to_owned()
            }
            (None, Some(library)) => format!("{library}+{:#x}", self.offset.unwrap_or(0)),
            (None, None) => "generated code".to_owned(),
        }
    }
}

impl fmt::Display for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.short_name())?;
        self.source.iter().try_for_each(|source| write!(f, " at {source}"))?;
        self.library
            .iter()
            .filter(|_| self.function.is_some())
            .try_for_each(|library| write!(f, " in {library}"))
    }
}
