//! `devices`.

use super::settings::DEFAULT_START_TIMEOUT;
use crate::config::{Config, DeviceChoice};
use crate::host::{DiscoveryError, Launcher, SpareWorkers};
use crate::report::{describe_inventory, print};
use crate::session::{Conclusion, SessionError};

pub fn list(config: &Config) -> Result<Conclusion, SessionError> {
    let launcher = Launcher { environment: config.env.clone(), ..Launcher::default() };
    let limit = config.start_timeout.map_or(DEFAULT_START_TIMEOUT, |seconds| seconds.0);
    let (inventory, output) =
        SpareWorkers::start(launcher, 1).map_err(DiscoveryError::from)?.discover(limit)?;
    let choice = DeviceChoice { platform: config.platform.clone(), devices: config.device.0.clone() };
    print(&(describe_inventory(&inventory, &choice.choose(&inventory).unwrap_or_default()) + "\n"))?;
    match DeviceChoice::default().choose(&inventory) {
        Ok(_) => Ok(Conclusion::AsExpected),
        Err(cause) => Err(SessionError::NoDevice { cause, inventory: String::new(), output }),
    }
}
