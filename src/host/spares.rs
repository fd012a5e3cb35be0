//! Workers that load their driver ahead of need. One of them finds the devices, and then runs cases like any other.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::launcher::Launcher;
use super::process::{NoReply, Process};
use super::remote::MOST_DROPPED_LINKS;
use crate::device::{Inventory, NoDriver, Phase};
use crate::outcome::{Loss, Output};
use crate::protocol::{Reply, Request};

#[derive(Clone)]
pub struct Discovery {
    pub inventory: Inventory,
    /// What the drivers printed meanwhile.
    pub output: Output,
    /// The program and the libraries that the worker then had.
    pub binaries: BTreeSet<PathBuf>,
    /// How a first try crashed, if one did, and its last words.
    pub crash: Option<(Loss, Output)>,
}

#[derive(Debug, thiserror::Error)]
pub enum DiscoveryError {
    #[error("cannot start a worker: {0}")]
    Spawn(#[from] io::Error),
    #[error(transparent)]
    NoDriver(NoDriver),
    #[error("the driver {loss} during {}", Phase::Discovery)]
    Lost { loss: Loss, output: Output },
    #[error("interrupted")]
    Stopped,
}

pub struct SpareWorkers {
    launcher: Launcher,
    processes: Mutex<Vec<Box<dyn Process>>>,
    since: Instant,
}

impl SpareWorkers {
    pub fn start(launcher: Launcher, count: usize) -> io::Result<Self> {
        let processes = (0..count).map(|_| launcher.spawn()).collect::<io::Result<_>>()?;
        Ok(Self::starting_with(launcher, processes))
    }

    pub(super) fn starting_with(launcher: Launcher, processes: Vec<Box<dyn Process>>) -> Self {
        Self { launcher, processes: Mutex::new(processes), since: Instant::now() }
    }

    /// A process that no case has run in, and when it was started.
    pub fn take(&self) -> io::Result<(Box<dyn Process>, Instant)> {
        let spare = self.processes().pop();
        spare
            .map_or_else(|| Ok((self.launcher.spawn()?, Instant::now())), |process| Ok((process, self.since)))
    }

    fn processes(&self) -> MutexGuard<'_, Vec<Box<dyn Process>>> {
        self.processes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    pub fn discover(&self, limit: Duration) -> Result<Discovery, DiscoveryError> {
        match self.try_to_discover(limit) {
            // One crash should not cost the whole run. A hang is not waited for twice.
            Err(DiscoveryError::Lost {
                loss: loss @ (Loss::Signal { .. } | Loss::Exited { .. }),
                output,
            }) => {
                log::warn!("the driver {loss} during {}; trying once more", Phase::Discovery);
                Ok(Discovery { crash: Some((loss, output)), ..self.try_to_discover(limit)? })
            }
            result => result,
        }
    }

    pub fn try_to_discover(&self, limit: Duration) -> Result<Discovery, DiscoveryError> {
        let mut tries = std::iter::repeat_with(|| self.discover_once(limit)).take(MOST_DROPPED_LINKS);
        let has_dropped =
            |it: &_| matches!(it, Err(DiscoveryError::Stopped)) && self.launcher.can_reach_board();
        let failure = || {
            self.launcher
                .board
                .as_ref()
                .map(|it| it.failure().unwrap_or("the link keeps dropping".to_owned()))
        };
        match tries.find(|it| !has_dropped(it)).unwrap_or(Err(DiscoveryError::Stopped)) {
            Err(DiscoveryError::Stopped) if !self.launcher.stop.is_requested() => {
                Err(failure().map_or(DiscoveryError::Stopped, |cause| io::Error::other(cause).into()))
            }
            found => found,
        }
    }

    fn discover_once(&self, limit: Duration) -> Result<Discovery, DiscoveryError> {
        let mut process = self.take()?.0;
        let no_reply =
            match process.request(&Request::Discover, Phase::Discovery, limit).and_then(|()| process.reply())
            {
                Ok(Reply::Discovered(found, binaries)) => {
                    let output = process.take_output();
                    self.processes().push(process);
                    return found
                        .map(|inventory| Discovery { inventory, output, binaries, crash: None })
                        .map_err(DiscoveryError::NoDriver);
                }
                Ok(_) => process.garbled(),
                Err(no_reply) => no_reply,
            };
        Err(match no_reply {
            NoReply::Lost { loss, .. } => DiscoveryError::Lost { loss, output: process.take_output() },
            NoReply::Stopped => DiscoveryError::Stopped,
        })
    }
}
