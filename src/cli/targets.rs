//! Works out a run's targets: every chosen device under every chosen configuration, each with its
//! own environment and lists.

use std::collections::BTreeMap;

use super::error::Error;
use super::lists;
use super::settings::Settings;
use crate::config::{Config, Configuration, short_names};
use crate::device::{Device, Inventory};
use crate::outcome::{Output, Target};
use crate::report::describe_inventory;
use crate::suite::Catalogue;
use crate::supervisor::{DiscoveryError, Launcher, Standby, Stop};

type Environment = BTreeMap<String, String>;

/// Starts workers, and remembers what they found in each environment.
pub struct Scout {
    stop: Stop,
    /// The workers that were started ahead of need, until a target takes them.
    first: Option<(Environment, Standby)>,
    found: BTreeMap<Environment, (Inventory, Output)>,
}

impl Scout {
    pub fn start(environment: Environment, workers: usize, stop: Stop) -> Result<Self, Error> {
        let mut scout = Self { stop, first: None, found: BTreeMap::new() };
        scout.first = Some((environment.clone(), scout.launch(environment, workers)?));
        Ok(scout)
    }

    fn launch(&self, environment: Environment, workers: usize) -> Result<Standby, DiscoveryError> {
        Ok(Standby::start(Launcher { environment, stop: self.stop.clone() }, workers)?)
    }

    /// Workers for a target. No idle one is left to hold a driver open meanwhile.
    pub fn standby(&mut self, environment: &Environment) -> Result<Standby, DiscoveryError> {
        match self.first.take() {
            Some((first, standby)) if first == *environment => Ok(standby),
            _ => self.launch(environment.clone(), 0),
        }
    }

    fn look(&mut self, environment: &Environment, settings: &Settings) -> Result<(Inventory, Output), Error> {
        if !self.found.contains_key(environment) {
            let found = match &mut self.first {
                Some((first, standby)) if first == environment => standby.discover(settings.deadlines.start),
                _ => self.launch(environment.clone(), 0)?.discover(settings.deadlines.start),
            }?;
            found.0.problems.iter().for_each(|problem| log::warn!("could not ask {problem}"));
            self.found.insert(environment.clone(), found);
        }
        Ok(self.found[environment].clone())
    }

    /// `device` as it is under a `[[driver]]` section's variables, which may change what it offers.
    fn look_again(
        &mut self,
        device: &Device,
        environment: &Environment,
        settings: &Settings,
    ) -> Result<Device, Error> {
        let (inventory, _) = self.look(environment, settings)?;
        let alike = inventory
            .devices
            .iter()
            .filter(|it| it.name == device.name && it.platform.name == device.platform.name);
        let found = alike.min_by_key(|it| it.location != device.location).cloned();
        found.ok_or_else(|| Error::HiddenDevice(device.to_string()))
    }
}

struct Choice<'c> {
    configuration: Option<&'c Configuration>,
    device: Device,
    rerun: Vec<String>,
}

pub fn find(
    scout: &mut Scout,
    settings: &Settings,
    config: &Config,
    catalogue: &Catalogue,
) -> Result<Vec<Target>, Error> {
    let mut choices = Vec::new();
    for configuration in settings.configurations(config) {
        let (inventory, output) = scout.look(&config.profile(configuration, None).env, settings)?;
        let no_device =
            |cause| Error::NoDevice { cause, inventory: describe_inventory(&inventory, &[]), output };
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
            choices.push(Choice { configuration, device: device.clone(), rerun });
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
    for (Choice { configuration, device, rerun }, place) in choices.into_iter().zip(places) {
        let profile = config.profile(configuration, Some((&device, catalogue)));
        let device = scout.look_again(&device, &profile.env, settings)?;
        let found = device.driver_description();
        if let Some(wanted) = settings.require_driver.as_ref().filter(|wanted| !wanted.is_match(&found)) {
            return Err(Error::WrongDriver { wanted: wanted.clone(), found });
        }
        let name = configuration.map_or(names[place].clone(), |it| names[place].joined(&it.name));
        let own_options = configuration.map_or("", |it| &it.build_options);
        targets.push(Target {
            name: name.distinct(|name| targets.iter().any(|target| target.name == *name)),
            device,
            configuration: configuration.map(|it| it.name.clone()),
            build_options: format!("{} {own_options}", settings.build_options).trim().to_owned(),
            lists: lists::read(&settings.lists, &profile, catalogue)?,
            environment: profile.env,
            rerun,
        });
    }
    Ok(targets)
}
