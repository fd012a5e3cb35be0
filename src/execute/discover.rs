//! Runs a [`crate::plan::Body::Discover`], in a worker that has no context yet.

use std::time::{Duration, Instant};

use super::executor::Stopped;
use crate::device::{Device, Phase};
use crate::host::{DiscoveryError, SpareWorkers};
use crate::outcome::{Attempt, Finding};

pub fn rediscover(spares: &SpareWorkers, device: &Device, limit: Duration) -> Result<Attempt, Stopped> {
    let start = Instant::now();
    let attempt = match spares.try_to_discover(limit) {
        Ok(found) if found.inventory.find_again(device).is_some() => Attempt::default(),
        Ok(_) => Finding::NoWorker { cause: "the driver no longer lists it".to_owned() }.into(),
        Err(DiscoveryError::Lost { loss, output }) => {
            Attempt { output, ..Finding::Lost { phase: Phase::Discovery, loss }.into() }
        }
        Err(DiscoveryError::Stopped) => return Err(Stopped),
        Err(error) => Finding::NoWorker { cause: error.to_string() }.into(),
    };
    Ok(Attempt { run_us: start.elapsed().as_micros() as u64, ..attempt })
}
