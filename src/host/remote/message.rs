//! What the host and a relay say to each other: one line of text, and then frames.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::device::Phase;
use crate::host::capture::OutputStream;
use crate::host::launcher::Environment;
use crate::host::machine;
use crate::protocol::{Reply, Request};

/// The first argument that makes this binary a relay.
pub const RELAY_ARGUMENT: &str = "--internal-relay";
/// Frames have no versions, so both ends must be built from one source.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("CLCHECK_SOURCE_DIGEST"));
const GREETING: &str = "clcheck-relay";
const MOST_CORES: usize = 256;

/// A relay's first line. Every release must keep its first two words.
#[derive(Clone, Default)]
pub struct Greeting {
    pub build: String,
    pub cores: usize,
    pub boot_id: String,
}

impl Greeting {
    pub fn of_this_machine() -> Self {
        Self { build: BUILD.to_owned(), cores: machine::cores(), boot_id: machine::boot_id() }
    }

    /// A login script may have printed something before it, with no end of line.
    pub fn find_in(line: &str) -> Option<Self> {
        let mut words = line.split_once(&format!("{GREETING} "))?.1.split_whitespace();
        let (build, cores) = (words.next()?.to_owned(), words.next().and_then(|it| it.parse().ok()));
        let boot_id = words.next().unwrap_or_default().to_owned();
        Some(Self { build, cores: cores.unwrap_or(1).clamp(1, MOST_CORES), boot_id })
    }
}

impl fmt::Display for Greeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{GREETING} {} {} {}", self.build, self.cores, self.boot_id)
    }
}

/// From the host. `R` is a [`Request`], or a reference to one.
#[derive(Serialize, Deserialize)]
pub enum Order<R = Request> {
    /// `folder` is the host's working directory.
    Spawn {
        environment: Environment,
        wrapper: Vec<String>,
        folder: PathBuf,
    },
    /// A file that the next build may include, by its absolute path on the host.
    Header(PathBuf, #[serde(with = "serde_bytes")] Vec<u8>),
    Window(WindowPiece),
    /// The relay holds the worker to `limit`, so that the link's time does not count.
    Ask {
        request: R,
        phase: Phase,
        limit: Duration,
    },
    Kill,
    Digest(BTreeSet<PathBuf>),
}

#[derive(Serialize, Deserialize)]
pub struct WindowPiece {
    pub start: usize,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// From a relay, and only in answer to an order. The host trusts none of it.
#[derive(Serialize, Deserialize)]
pub enum News {
    Output(OutputStream, #[serde(with = "serde_bytes")] Vec<u8>),
    Window(WindowPiece),
    Reply {
        reply: Box<Reply>,
        phase: Phase,
        resident_bytes: Option<u64>,
    },
    Exited,
    /// With the loss and the backtrace as a record has them, in JSON.
    Lost(Phase, String),
    Digests(BTreeSet<u64>),
}
