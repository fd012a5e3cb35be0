//! The stages of a worker's work, by which a crash, a hang or an error is placed.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a driver was asked to do at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Discovery,
    Context,
    Build,
    Setup,
    Launch,
    ReadBack,
    Release,
    Exit,
    /// A test of the host API, whose log names the call.
    Calls,
    /// Another suite's program, from its start to its end.
    Program,
    /// A record does not say, or names one from a later release.
    #[serde(other)]
    Unknown,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Discovery => "device discovery",
            Self::Context => "context creation",
            Self::Build => "the build",
            Self::Setup => "argument set-up",
            Self::Launch => "the launch",
            Self::ReadBack => "the read-back",
            Self::Release => "the release of objects",
            Self::Exit => "the worker's exit",
            Self::Calls => "the calls",
            Self::Program => "the test",
            Self::Unknown => "an unknown phase",
        })
    }
}
