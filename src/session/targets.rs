//! Works out a run's targets: every chosen device under every chosen configuration, each with its
//! own environment and lists.

use super::error::SessionError;
use super::lists;
use super::probe::Probe;
use super::settings::Settings;
use crate::config::{Configuration, short_names};
use crate::device::Device;
use crate::host::{Environment, Launcher, Stop};
use crate::outcome::Target;
use crate::report::describe_inventory;
use crate::source::Suite;

/// Starts workers for the first target, so that they load its driver while the tests are read.
pub fn start_probe(settings: &Settings, workers: usize, stop: Stop) -> Result<Probe, SessionError> {
    let environment = settings.config.profile(settings.configurations()[0], None).env;
    Ok(Probe::start(Launcher { environment, stop }, workers, settings.deadlines.start)?)
}

/// `device` as it is under a `[[driver]]` section's variables, which may change what it offers.
fn look_again(probe: &mut Probe, device: &Device, environment: &Environment) -> Result<Device, SessionError> {
    let (inventory, _) = probe.inventory(environment)?;
    let alike = inventory
        .devices
        .into_iter()
        .filter(|it| it.name == device.name && it.platform.name == device.platform.name);
    alike
        .min_by_key(|it| it.location != device.location)
        .ok_or_else(|| SessionError::HiddenDevice(device.to_string()))
}

struct ChosenDevice<'c> {
    configuration: Option<&'c Configuration>,
    device: Device,
    rerun: Vec<String>,
}

pub fn find(probe: &mut Probe, settings: &Settings, suite: &Suite) -> Result<Vec<Target>, SessionError> {
    let config = &settings.config;
    let mut choices = Vec::new();
    for configuration in settings.configurations() {
        let (inventory, output) = probe.inventory(&config.profile(configuration, None).env)?;
        let no_device =
            |cause| SessionError::NoDevice { cause, inventory: describe_inventory(&inventory, &[]), output };
        for device in settings.choice.choose(&inventory).map_err(no_device)? {
            let mut rerun = settings.rerun.clone();
            if settings.choice.may_choose_several() {
                rerun.extend([
                    "--device".to_owned(),
                    settings.choice.selector_for(&inventory, device).to_string(),
                ]);
            }
            rerun.extend(
                configuration.iter().flat_map(|it| ["--configuration".to_owned(), it.name.to_string()]),
            );
            choices.push(ChosenDevice { configuration, device: device.clone(), rerun });
        }
    }

    let is_same = |a: &Device, b: &Device| a.location == b.location && a.same_driver(b);
    let mut devices: Vec<&Device> = Vec::new();
    let places: Vec<usize> = choices
        .iter()
        .map(|choice| {
            devices.iter().position(|known| is_same(known, &choice.device)).unwrap_or_else(|| {
                devices.push(&choice.device);
                devices.len() - 1
            })
        })
        .collect();
    let names = short_names(&devices);

    let mut targets: Vec<Target> = Vec::new();
    for (ChosenDevice { configuration, device, rerun }, place) in choices.into_iter().zip(places) {
        let profile = config.profile(configuration, Some((&device, suite)));
        let device = look_again(probe, &device, &profile.env)?;
        let found = device.driver_description();
        if let Some(wanted) = settings.require_driver.as_ref().filter(|wanted| !wanted.is_match(&found)) {
            return Err(SessionError::WrongDriver { wanted: wanted.clone(), found });
        }
        let name = configuration.map_or(names[place].clone(), |it| names[place].joined(&it.name));
        targets.push(Target {
            name: name.distinct(|name| targets.iter().any(|target| target.name == *name)),
            device,
            configuration: configuration.map(|it| it.name.clone()),
            build_options: settings.build_options(configuration),
            lists: lists::read(&settings.lists, &profile, suite)?,
            environment: profile.env,
            rerun,
        });
    }
    Ok(targets)
}
