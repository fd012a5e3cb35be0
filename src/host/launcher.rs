//! Starts workers. Each is this binary again, by exec: a forked copy of a process hangs in PoCL and Mesa.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, io};

use super::local::LocalProcess;
use super::machine;
use super::process::Process;
use super::remote::{Board, RemoteProcess};
use super::stop::Stop;
use super::transcript::Transcript;
use crate::protocol::{Guards, WORKER_ARGUMENT};

/// A log that nobody asked for must not fill the disk.
const MOST_LOG_BYTES: u64 = 64 << 20;

/// Variables that a worker gets on top of clcheck's own.
pub type Environment = BTreeMap<String, String>;

#[derive(Clone, Default)]
pub struct Launcher {
    pub environment: Environment,
    pub watch: Watch,
    pub stop: Stop,
    /// Where the workers run, if not on this machine.
    pub board: Option<Arc<Board>>,
}

/// How the user wants to look at the workers.
#[derive(Clone, Default)]
pub struct Watch {
    /// The command that each worker is put behind.
    pub wrapper: Vec<String>,
    pub shows_output: bool,
    /// Where each case's output is kept.
    pub output_folder: Option<PathBuf>,
    /// Where the logs of other suites' programs are kept. It is `output_folder`, if there is one.
    pub log_folder: Option<PathBuf>,
    pub buffers: KeptBuffers,
}

/// What becomes of a checked buffer or image, once it is judged.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum KeptBuffers {
    #[default]
    None,
    /// A wrong one is saved below this folder.
    WrongOnesIn(PathBuf),
    /// Each stays with its attempt.
    All,
}

impl Watch {
    /// For a case's first run. Guards give way only to valgrind's memory checker, and only if its findings will be seen.
    pub fn guards(&self) -> Guards {
        let is_valgrind = self.wrapper.first().is_some_and(|it| Path::new(it).ends_with("valgrind"));
        let hides_findings = |word: &String| {
            ["--log-", "--xml", "--tool="].iter().any(|it| word.starts_with(it)) && word != "--tool=memcheck"
        };
        if is_valgrind && !self.wrapper.iter().any(hides_findings) {
            Guards::LeftToChecker
        } else {
            Guards::Placed
        }
    }

    pub(super) fn transcript(&self) -> io::Result<Transcript> {
        self.transcript_in(self.output_folder.as_deref())
    }

    pub(super) fn program_transcript(&self) -> io::Result<Transcript> {
        self.transcript_in(self.log_folder.as_deref())
    }

    fn transcript_in(&self, folder: Option<&Path>) -> io::Result<Transcript> {
        let spool = |folder| fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        let room = if self.output_folder.is_some() { u64::MAX } else { MOST_LOG_BYTES };
        Ok(Transcript::new(self.shows_output, folder.map(spool).transpose()?, room))
    }
}

impl Launcher {
    /// This binary with the workers' variables, behind `wrapper` if that is not empty.
    pub fn command(&self, wrapper: &[String]) -> io::Result<Command> {
        // The link still leads to this very binary after a rebuild has replaced it.
        let mut command = Command::new(wrapper.first().map_or("/proc/self/exe", String::as_str));
        match wrapper {
            [] => command.arg0("clcheck"),
            [_, arguments @ ..] => command.args(arguments).arg(env::current_exe()?),
        };
        command.envs(&self.environment);
        Ok(command)
    }

    pub(super) fn spawn(&self) -> io::Result<Box<dyn Process>> {
        Ok(match &self.board {
            Some(board) => Box::new(RemoteProcess::spawn(Arc::clone(board), self)?),
            None => Box::new(self.spawn_in(None)?),
        })
    }

    /// On this machine.
    pub(super) fn spawn_in(&self, folder: Option<&Path>) -> io::Result<LocalProcess> {
        let mut command = self.command(&self.watch.wrapper)?;
        command.arg(WORKER_ARGUMENT);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        LocalProcess::spawn(command, self.watch.transcript()?, self.stop.clone())
    }

    /// Whether work whose link has dropped can be begun again.
    pub fn can_reach_board(&self) -> bool {
        !self.stop.is_requested() && self.board.as_ref().is_some_and(|board| board.failure().is_none())
    }

    /// Of the machine that has the driver.
    pub fn boot_id(&self) -> String {
        self.board.as_ref().map_or_else(machine::boot_id, |board| board.greeting().boot_id)
    }

    /// Of programs and libraries on the machine that has the driver.
    pub fn digests(&self, paths: &BTreeSet<PathBuf>) -> io::Result<BTreeSet<u64>> {
        self.board
            .as_ref()
            .map_or_else(|| Ok(machine::digests(paths)), |board| board.digests(paths, &self.stop))
    }
}
