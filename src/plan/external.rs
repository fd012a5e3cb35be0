//! A test of another suite: a program that opens the device by itself, and reports its own verdict.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The groups of Piglit's `cl` profile.
const PIGLIT_GROUPS: [&str; 4] = ["program@", "api@", "custom@", "interop@"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExternalSuite {
    /// The C programs of its `cl` profile. Each is a file with one case, and may report subtests.
    Piglit,
    /// Khronos's conformance tests. A program is a file, and is started once for each of its tests.
    Cts,
}

impl ExternalSuite {
    /// What its ids start with.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Piglit => "piglit/",
            Self::Cts => "cts/",
        }
    }

    /// The suite whose programs an id, or a name of Piglit's, would be about.
    pub fn of_name(name: &str) -> Option<Self> {
        let file = name.split("::").next().unwrap_or_default().to_lowercase();
        let is_kernel = ["program@execute@", "program@build@"].iter().any(|group| file.starts_with(group));
        let by_prefix = [Self::Piglit, Self::Cts].into_iter().find(|suite| name.starts_with(suite.prefix()));
        by_prefix.or((file.contains('@') && !is_kernel).then_some(Self::Piglit))
    }
}

/// Its flag, without the dashes.
impl fmt::Display for ExternalSuite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.prefix().trim_end_matches('/'))
    }
}

pub fn is_piglit_name(name: &str) -> bool {
    let name = name.to_lowercase();
    PIGLIT_GROUPS.iter().any(|group| name.starts_with(group))
}

/// Where the program behind a file comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExternalOrigin {
    pub suite: ExternalSuite,
    /// Those of `clcheck run` that take its tree in.
    pub flags: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ExternalTest {
    pub suite: ExternalSuite,
    /// Absolute.
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// It takes most of the device's memory, so it and whatever ran beside it could fail for want of that.
    pub needs_whole_device: bool,
}

/// What may run at the same time as a case. A run takes these in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    /// Other cases in workers.
    #[default]
    Workers,
    /// Other suites' programs.
    Programs,
    Alone,
}
