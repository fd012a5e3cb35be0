//! A child process that leads a group of its own, and the end of that group.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::outcome::Loss;

/// How long a dying worker is waited for. One stuck inside a kernel driver is then left behind.
pub const EXIT_GRACE: Duration = Duration::from_secs(5);

pub struct GroupLeader {
    child: Child,
    is_killed: bool,
}

impl GroupLeader {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let child = command.process_group(0).spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", command.get_program().display()))
        })?;
        log::debug!("started worker {}", child.id());
        Ok(Self { child, is_killed: false })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/statm", self.id())).ok()?;
        Some(status.split(' ').nth(1)?.parse::<u64>().ok()? * rustix::param::page_size() as u64)
    }

    /// Does not reap, so that the process id still names this group.
    pub fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.is_killed || !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    /// Returns whether it has ended.
    pub fn await_end(&self, limit: Duration) -> bool {
        let start = Instant::now();
        while !self.has_ended() && start.elapsed() < limit {
            thread::sleep(Duration::from_millis(1));
        }
        self.has_ended()
    }

    /// Kills the whole group, and says how its leader ended.
    pub fn kill(&mut self) -> Loss {
        if !self.is_killed {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            self.await_end(EXIT_GRACE);
            self.is_killed = true;
        }
        let status = self.child.try_wait().ok().flatten();
        match (status.and_then(|status| status.signal()), status.and_then(|status| status.code())) {
            (Some(number), _) => Loss::Signal {
                number,
                name: signal_hook::low_level::signal_name(number).unwrap_or("a signal").to_owned(),
            },
            (None, Some(status)) => Loss::Exited { status },
            (None, None) => Loss::Garbled,
        }
    }
}

impl Drop for GroupLeader {
    fn drop(&mut self) {
        self.kill();
    }
}
