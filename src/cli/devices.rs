//! `devices`.

use super::error::{Error, Status};
use super::settings::DEFAULT_START_TIMEOUT;
use super::start::print;
use crate::config::{Config, DeviceChoice};
use crate::report::describe_inventory;
use crate::supervisor::{DiscoveryError, Launcher, Standby, Stop};

pub fn list(config: &Config) -> Result<Status, Error> {
    let launcher = Launcher { environment: config.env.clone(), stop: Stop::default() };
    let limit = config.start_timeout.map_or(DEFAULT_START_TIMEOUT, |seconds| seconds.0);
    let (inventory, output) = Standby::start(launcher, 1).map_err(DiscoveryError::from)?.discover(limit)?;
    let choice = DeviceChoice { platform: config.platform.clone(), devices: config.device.0.clone() };
    print(&(describe_inventory(&inventory, &choice.choose(&inventory).unwrap_or_default()) + "\n"))?;
    match DeviceChoice::default().choose(&inventory) {
        Ok(_) => Ok(Status::AsExpected),
        Err(cause) => Err(Error::NoDevice { cause, inventory: String::new(), output }),
    }
}
