//! Finds the devices that each environment offers, and keeps the first workers for the run itself.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::device::Inventory;
use crate::host::{DiscoveryError, Environment, Launcher, SpareWorkers, Stop};
use crate::outcome::Output;

pub struct Probe {
    stop: Stop,
    limit: Duration,
    /// The workers that were started ahead of need, until a target takes them.
    first: Option<SpareWorkers>,
    found: BTreeMap<Environment, (Inventory, Output)>,
}

impl Probe {
    /// `limit` is the time for a worker's start.
    pub fn start(launcher: Launcher, workers: usize, limit: Duration) -> Result<Self, DiscoveryError> {
        let stop = launcher.stop.clone();
        Ok(Self { stop, limit, first: Some(SpareWorkers::start(launcher, workers)?), found: BTreeMap::new() })
    }

    fn launch(&self, environment: &Environment) -> Result<SpareWorkers, DiscoveryError> {
        Ok(SpareWorkers::start(Launcher { environment: environment.clone(), stop: self.stop.clone() }, 0)?)
    }

    /// Workers for a target. No idle one is left to hold a driver open meanwhile.
    pub(super) fn workers(&mut self, environment: &Environment) -> Result<SpareWorkers, DiscoveryError> {
        let first = self.first.take().filter(|it| it.launcher().environment == *environment);
        first.map_or_else(|| self.launch(environment), Ok)
    }

    /// The devices, and what their drivers printed meanwhile.
    pub fn inventory(&mut self, environment: &Environment) -> Result<(Inventory, Output), DiscoveryError> {
        if !self.found.contains_key(environment) {
            let found = match self.first.as_ref().filter(|it| it.launcher().environment == *environment) {
                Some(first) => first.discover(self.limit),
                None => self.launch(environment)?.discover(self.limit),
            }?;
            found.0.problems.iter().for_each(|problem| log::warn!("could not ask {problem}"));
            self.found.insert(environment.clone(), found);
        }
        Ok(self.found[environment].clone())
    }
}
