//! Finds the devices, through a worker that then stands by to run cases.

use std::io;
use std::time::{Duration, Instant};

use super::process::{Cut, Launcher, Process};
use crate::device::{Inventory, NoDriver, Phase};
use crate::outcome::{Loss, Output};
use crate::protocol::{Reply, Request};

#[derive(Debug, thiserror::Error)]
pub enum DiscoveryError {
    #[error("cannot start a worker process: {0}")]
    Spawn(#[from] io::Error),
    #[error(transparent)]
    NoDriver(NoDriver),
    #[error("the driver {loss} during {}", Phase::Discovery)]
    Lost { loss: Loss, output: Output },
    #[error("interrupted")]
    Stopped,
}

/// Workers that are loading their driver ahead of need.
pub struct Standby {
    pub(super) launcher: Launcher,
    pub(super) processes: Vec<Process>,
    pub(super) since: Instant,
}

impl Standby {
    pub fn start(launcher: Launcher, count: usize) -> io::Result<Self> {
        let processes = (0..count).map(|_| launcher.spawn()).collect::<io::Result<_>>()?;
        Ok(Self { launcher, processes, since: Instant::now() })
    }

    /// The inventory, and what the drivers printed meanwhile.
    pub fn discover(&mut self, limit: Duration) -> Result<(Inventory, Output), DiscoveryError> {
        match self.try_to_discover(limit) {
            // One crash should not cost the whole run. A hang is not waited for twice.
            Err(error @ DiscoveryError::Lost { loss: Loss::Signal { .. } | Loss::Exited { .. }, .. }) => {
                log::warn!("{error}; trying once more");
                self.try_to_discover(limit)
            }
            result => result,
        }
    }

    fn try_to_discover(&mut self, limit: Duration) -> Result<(Inventory, Output), DiscoveryError> {
        let mut process = self.processes.pop().map_or_else(|| self.launcher.spawn(), Ok)?;
        let cut =
            match process.request(&Request::Discover, Phase::Discovery, limit).and_then(|()| process.reply())
            {
                Ok(Reply::Discovered(found)) => {
                    let output = process.take_output();
                    self.processes.push(process);
                    return found.map(|inventory| (inventory, output)).map_err(DiscoveryError::NoDriver);
                }
                Ok(_) => process.garbled(),
                Err(cut) => cut,
            };
        Err(match cut {
            Cut::Lost { loss, .. } => DiscoveryError::Lost { loss, output: process.take_output() },
            Cut::Stopped => DiscoveryError::Stopped,
        })
    }
}
