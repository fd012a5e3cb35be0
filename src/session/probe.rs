//! Finds the devices that each environment offers, and keeps the first workers for the run itself.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::device::Phase;
use crate::host::{Discovery, DiscoveryError, Environment, Launcher, SpareWorkers};
use crate::outcome::{Incident, TargetId};

pub struct Probe {
    /// Each environment takes the place of its own.
    pub launcher: Launcher,
    limit: Duration,
    /// The workers that were started ahead of need, until a target takes them.
    first: Option<SpareWorkers>,
    found: BTreeMap<Environment, Discovery>,
}

impl Probe {
    /// `limit` is the time for a worker's start.
    pub fn start(launcher: Launcher, workers: usize, limit: Duration) -> Result<Self, DiscoveryError> {
        let first = Some(SpareWorkers::start(launcher.clone(), workers)?);
        Ok(Self { launcher, limit, first, found: BTreeMap::new() })
    }

    fn launch(&self, environment: &Environment) -> Result<SpareWorkers, DiscoveryError> {
        Ok(SpareWorkers::start(Launcher { environment: environment.clone(), ..self.launcher.clone() }, 0)?)
    }

    /// The crashes of first tries at discovery.
    pub(super) fn crashes(&self) -> impl Iterator<Item = Incident> {
        let crashes = self.found.values().filter_map(|found| found.crash.clone());
        crashes.map(|(loss, output)| Incident {
            target: TargetId(0),
            file: None,
            phase: Phase::Discovery,
            loss,
            output,
        })
    }

    /// Workers for a target. No idle one is left to hold a driver open meanwhile.
    pub(super) fn workers(&mut self, environment: &Environment) -> Result<SpareWorkers, DiscoveryError> {
        let first = self.first.take().filter(|it| it.launcher().environment == *environment);
        first.map_or_else(|| self.launch(environment), Ok)
    }

    pub fn discover(&mut self, environment: &Environment) -> Result<Discovery, DiscoveryError> {
        if !self.found.contains_key(environment) {
            let found = match self.first.as_ref().filter(|it| it.launcher().environment == *environment) {
                Some(first) => first.discover(self.limit),
                None => self.launch(environment)?.discover(self.limit),
            }?;
            self.found.insert(environment.clone(), found);
        }
        Ok(self.found[environment].clone())
    }
}
