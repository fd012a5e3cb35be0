//! A board as all lanes share it: its idle connections, its reboots, and getting it back.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::connection::{Connection, NoConnection};
use super::duplex::LinkLost;
use super::message::{Greeting, News, Order};
use crate::host::process::TICK;
use crate::host::stop::Stop;

/// How often in a row one piece of work may lose its link. More would never end, if the work is the cause.
pub const MOST_DROPPED_LINKS: usize = 10;
/// A board that has never answered is more likely misnamed than rebooting.
const FIRST_TRIES: Duration = Duration::from_millis(1500);
/// For the command that cycles the power, however short the wait for the board is.
const LEAST_CYCLE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub struct BoardAccess {
    /// At least one word.
    pub command: Vec<String>,
    pub clcheck: String,
    pub power_cycle: Option<Vec<String>>,
    /// For one try at connecting.
    pub greeting: Duration,
    /// After which a link counts as lost.
    pub silence: Duration,
    /// For all tries at connecting again, and once more after a power cycle.
    pub recovery: Duration,
}

pub struct Board {
    pub(super) access: BoardAccess,
    state: Mutex<BoardState>,
    /// Held by the one lane that is trying to get the board back.
    recovering: Mutex<()>,
}

#[derive(Default)]
struct BoardState {
    idle: Vec<Connection>,
    /// The latest.
    greeting: Option<Greeting>,
    has_unexplained_reboot: bool,
    /// Why it was given up.
    failure: Option<String>,
}

impl Board {
    pub fn new(access: BoardAccess) -> Self {
        Self { access, state: Mutex::default(), recovering: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, BoardState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::host) fn greeting(&self) -> Greeting {
        self.state().greeting.clone().unwrap_or_default()
    }

    pub fn cores(&self) -> usize {
        self.greeting().cores.max(1)
    }

    pub fn failure(&self) -> Option<String> {
        self.state().failure.clone()
    }

    /// Whether it has rebooted since the last call.
    pub fn take_reboot(&self) -> bool {
        std::mem::take(&mut self.state().has_unexplained_reboot)
    }

    pub(super) fn is_current(&self, connection: &Connection) -> bool {
        !connection.is_lost() && connection.greeting.boot_id == self.greeting().boot_id
    }

    pub(super) fn take_connection(&self, stop: &Stop) -> io::Result<Connection> {
        let mut idle = std::iter::from_fn(|| self.state().idle.pop());
        idle.find(|it| self.is_current(it)).map_or_else(|| self.connect(stop), Ok)
    }

    pub(super) fn put_back(&self, connection: Connection) {
        self.state().idle.push(connection);
    }

    /// A new connection, which tells whether the board has rebooted.
    pub(super) fn connect(&self, stop: &Stop) -> io::Result<Connection> {
        let is_first = self.state().greeting.is_none();
        self.failure().map_or(Ok(()), |failure| Err(io::Error::other(failure)))?;
        let connection = match Connection::open(&self.access, stop) {
            Ok(connection) => Ok(connection),
            Err(NoConnection::Unreachable { .. }) if is_first && self.access.power_cycle.is_none() => {
                self.keep_trying(FIRST_TRIES, stop).map_err(|error| error.tell())
            }
            Err(refusal) if is_first && !matches!(refusal, NoConnection::Unreachable { .. }) => {
                Err(refusal.tell())
            }
            Err(_) => self.recover(stop),
        };
        let connection = connection.map_err(io::Error::other)?;
        let mut state = self.state();
        let earlier = state.greeting.replace(connection.greeting.clone());
        if earlier.is_some_and(|it| it.boot_id != connection.greeting.boot_id) {
            log::warn!("the board has rebooted");
            state.has_unexplained_reboot = true;
        }
        Ok(connection)
    }

    fn recover(&self, stop: &Stop) -> Result<Connection, String> {
        let _alone = self.recovering.lock().unwrap_or_else(PoisonError::into_inner);
        self.failure().map_or(Ok(()), Err)?;
        let wait = || {
            let connection = self.keep_trying(self.access.recovery, stop);
            connection
                .map_err(|error| format!("it did not come back within --remote-timeout; {}", error.tell()))
        };
        let recovered = wait().or_else(|cause| match &self.access.power_cycle {
            Some(words) if !stop.is_requested() => self.cycle_power(words, stop).and_then(|()| wait()),
            _ => Err(cause),
        });
        self.state().failure = recovered.as_ref().err().filter(|_| !stop.is_requested()).cloned();
        recovered
    }

    /// A board that is starting may lack its files for a while, so every error is waited out.
    fn keep_trying(&self, limit: Duration, stop: &Stop) -> Result<Connection, NoConnection> {
        let (start, mut pause) = (Instant::now(), TICK);
        loop {
            match Connection::open(&self.access, stop) {
                Err(error) if start.elapsed() < limit && !stop.is_requested() => log::info!("{error}"),
                opened => return opened,
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    /// Its words and its output stay out of every message, since they often hold a password.
    fn cycle_power(&self, words: &[String], stop: &Stop) -> Result<(), String> {
        log::warn!("the board stays dead, so its power is cycled");
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // What it leaves running may be about to switch the power on again.
        let mut child = command.spawn().map_err(|error| format!("cannot start --power-cycle: {error}"))?;
        let start = Instant::now();
        while start.elapsed() < self.access.recovery.max(LEAST_CYCLE) && !stop.is_requested() {
            match child.try_wait().ok().flatten() {
                Some(status) if status.success() => return Ok(()),
                Some(status) => return Err(format!("the --power-cycle command ended with {status}")),
                None => thread::sleep(TICK),
            }
        }
        let _ = child.kill().and_then(|()| child.wait());
        Err("the --power-cycle command did not end within --remote-timeout".to_owned())
    }

    pub(in crate::host) fn digests(
        &self,
        paths: &BTreeSet<PathBuf>,
        stop: &Stop,
    ) -> io::Result<BTreeSet<u64>> {
        for _ in 0..MOST_DROPPED_LINKS {
            let (connection, start) = (self.take_connection(stop)?, Instant::now());
            connection.link.outbox.post(&<Order>::Digest(paths.clone()));
            connection.link.outbox.flush();
            while !stop.is_requested() && start.elapsed() < self.access.recovery + self.access.greeting {
                match connection.link.receive() {
                    Ok(None) => {}
                    Ok(Some(News::Digests(digests))) => {
                        self.put_back(connection);
                        return Ok(digests);
                    }
                    Ok(Some(_)) | Err(LinkLost) => break,
                }
            }
        }
        Err(io::Error::other("the link to the board keeps dropping"))
    }
}

impl Drop for Board {
    /// All at once, so that the waits for their ends overlap.
    fn drop(&mut self) {
        self.state().idle.iter().for_each(|connection| connection.link.outbox.close());
    }
}
