//! A debugger on the user's terminal, with a worker as its program. Each time that the debugger runs
//! it, the worker connects to a socket here.

use std::io::{self, ErrorKind};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Child;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::launcher::Launcher;
use super::local::LocalProcess;
use super::machine::on_path;
use super::spares::SpareWorkers;
use crate::protocol::DEBUGGEE_ARGUMENT;

#[derive(Debug, thiserror::Error)]
pub enum DebuggerError {
    #[error("neither gdb nor lldb is on the PATH; install one, or name a debugger with --debugger")]
    Missing,
    #[error("cannot start {0}: {1}")]
    Start(String, io::Error),
}

pub struct Debugger {
    child: Child,
    listener: UnixListener,
    launcher: Launcher,
    /// Only this user can reach the socket in it.
    _folder: TempDir,
}

impl Debugger {
    /// `command` is a debugger with the user's arguments, or empty for the first that is installed.
    pub fn start(mut command: Vec<String>, launcher: Launcher) -> Result<Self, DebuggerError> {
        if command.is_empty() {
            let installed = ["gdb", "lldb"].into_iter().find(|name| on_path(name).is_some());
            command.push(installed.ok_or(DebuggerError::Missing)?.into());
        }
        let name = Path::new(&command[0]).file_name().unwrap_or_default().to_string_lossy();
        let run_at_once: &[&str] = match name {
            _ if name.contains("gdb") => {
                &["-q", "-iex", "set breakpoint pending on", "-ex", "run", "-ex", "backtrace 20", "--args"]
            }
            _ if name.contains("lldb") => &["-o", "run", "--"],
            _ => &[],
        };
        command.extend(run_at_once.iter().map(ToString::to_string));
        let start = || {
            let folder = TempDir::new()?;
            let socket = folder.path().join("socket");
            let listener = UnixListener::bind(&socket)?;
            listener.set_nonblocking(true)?;
            let child = launcher.command(&command)?.arg(DEBUGGEE_ARGUMENT).arg(socket).spawn()?;
            Ok(Self { child, listener, launcher, _folder: folder })
        };
        start().map_err(|error| DebuggerError::Start(command[0].clone(), error))
    }

    /// Waits for the debugger's next run, and gives workers of which that is the first. `None` once it has quit.
    pub fn next_run(&mut self) -> io::Result<Option<SpareWorkers>> {
        while self.child.try_wait()?.is_none() {
            match self.listener.accept() {
                Ok((socket, _)) => {
                    let launcher = self.launcher.clone();
                    let process =
                        LocalProcess::adopt(socket, launcher.watch.transcript()?, launcher.stop.clone())?;
                    return Ok(Some(SpareWorkers::starting_with(launcher, vec![Box::new(process)])));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    thread::sleep(Duration::from_millis(20))
                }
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}
