//! `devices`.

use super::board::board;
use super::run_arguments::BoardArguments;
use super::settings::DEFAULT_START_TIMEOUT;
use crate::config::{Config, DeviceChoice, NoDevice};
use crate::host::{DiscoveryError, Launcher, SpareWorkers};
use crate::report::{describe_inventory, print};
use crate::session::{Conclusion, SessionError, choose_devices};

pub fn list(arguments: BoardArguments, config: &Config) -> Result<Conclusion, SessionError> {
    let limit = config.start_timeout.map_or(DEFAULT_START_TIMEOUT, |seconds| seconds.0);
    let launcher = Launcher {
        environment: config.env.clone(),
        board: board(arguments, config, limit)?,
        ..Launcher::default()
    };
    let found = SpareWorkers::start(launcher, 1).map_err(DiscoveryError::from)?.discover(limit)?;
    let choice = DeviceChoice {
        platform: config.platform.clone(),
        devices: config.device.0.clone(),
        recorded: Vec::new(),
    };
    let chosen = choose_devices(&found, &choice, config.require_driver.is_some());
    print(&(describe_inventory(&found.inventory, chosen.as_deref().unwrap_or_default()) + "\n"))?;
    let cause = match chosen {
        Err(SessionError::NoDevice { cause: cause @ NoDevice::BrokenDriver, .. }) => Some(cause),
        _ => DeviceChoice::default().choose(&found.inventory).err(),
    };
    let no_device = |cause| {
        Err(SessionError::NoDevice { cause, inventory: String::new(), output: found.output.clone().into() })
    };
    cause.map_or(Ok(Conclusion::AsExpected), no_device)
}
