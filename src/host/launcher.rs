//! Starts workers. Each is this binary again, by exec: a forked copy of a process hangs in PoCL and Mesa.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::process::Process;
use super::stop::Stop;
use crate::device::quirks::HIDDEN_VARIABLES;
use crate::protocol::WORKER_ARGUMENT;

/// Variables that a worker gets on top of clcheck's own.
pub type Environment = BTreeMap<String, String>;

#[derive(Clone, Default)]
pub struct Launcher {
    pub environment: Environment,
    pub stop: Stop,
}

impl Launcher {
    pub(super) fn spawn(&self) -> io::Result<Process> {
        // The link still leads to this very binary after a rebuild has replaced it.
        let mut command = Command::new("/proc/self/exe");
        command.arg0("clcheck").arg(WORKER_ARGUMENT).envs(&self.environment);
        for name in HIDDEN_VARIABLES {
            command.env_remove(name);
        }
        Process::spawn(command, self.stop.clone())
    }
}
