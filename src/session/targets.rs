//! Works out a run's targets: every chosen device under every chosen configuration, each with its
//! own environment and lists.

use std::collections::BTreeSet;

use super::error::SessionError;
use super::lists;
use super::probe::Probe;
use super::settings::Settings;
use crate::config::{Circumstances, Configuration, DeviceChoice, NoDevice, short_names};
use crate::device::{Device, Version};
use crate::host::{Discovery, DiscoveryError, Stop};
use crate::outcome::Target;
use crate::plan::{Code, Language, Program};
use crate::report::describe_inventory;
use crate::source::Suite;
use crate::spirv::{self, ToolError};

/// Starts workers for the first target, so that they load its driver while the tests are read.
pub fn start_probe(settings: &Settings, workers: usize, stop: Stop) -> Result<Probe, SessionError> {
    let launcher = settings.launcher(settings.first_environment(), settings.watch.clone(), stop);
    Ok(Probe::start(launcher, workers, settings.deadlines.start)?)
}

/// The devices that `choice` picks. One that it only falls back on must not stand in for a broken driver.
pub fn choose_devices<'d>(
    found: &'d Discovery,
    choice: &DeviceChoice,
    is_driver_required: bool,
) -> Result<Vec<&'d Device>, SessionError> {
    let Discovery { inventory, output, .. } = found;
    let no_device = |cause| SessionError::NoDevice {
        cause,
        inventory: describe_inventory(inventory, &[]),
        output: output.clone().into(),
    };
    if !inventory.problems.is_empty() && !is_driver_required && !choice.names_its_drivers(inventory) {
        return Err(no_device(NoDevice::BrokenDriver));
    }
    let devices = choice.choose(inventory).map_err(no_device)?;
    inventory.problems.iter().for_each(|problem| log::warn!("{problem}"));
    Ok(devices)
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
        let found = probe.discover(&config.profile(configuration, None).env)?;
        let (inventory, mut choice) = (&found.inventory, settings.choice.clone());
        // Configurations may have different drivers.
        choice.recorded.retain(|device| {
            settings.failures.iter().any(|it| it.were_on(device, configuration.map(|it| &it.name)))
        });
        for device in choose_devices(
            &found,
            if choice.recorded.is_empty() { &settings.choice } else { &choice },
            settings.require_driver.is_some(),
        )? {
            let mut rerun = settings.rerun.clone();
            rerun
                .extend(["--device".to_owned(), settings.choice.selector_for(inventory, device).to_string()]);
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

    let (mut targets, stop) = (Vec::<Target>::new(), &probe.launcher.stop.clone());
    let needs_tools = settings.configurations().into_iter().any(|it| settings.takes_spirv_route(it));
    let tools =
        needs_tools.then(|| spirv::find_tools(settings.spirv_command.as_deref(), stop)).transpose()?;
    for (ChosenDevice { configuration, device, rerun }, place) in choices.into_iter().zip(places) {
        let takes_spirv_route = settings.takes_spirv_route(configuration);
        let profile = config
            .profile(configuration, Some(Circumstances { device: &device, tests: suite, takes_spirv_route }));
        // A `[[driver]]` section's variables may change what the device offers.
        let Discovery { inventory, binaries, .. } = probe.discover(&profile.env)?;
        let device = inventory
            .find_again(&device)
            .cloned()
            .ok_or_else(|| SessionError::HiddenDevice(device.to_string()))?;
        let found = device.driver_description();
        if let Some(wanted) = settings.require_driver.as_ref().filter(|wanted| !wanted.is_match(&found)) {
            return Err(SessionError::WrongDriver { wanted: wanted.clone(), found });
        }
        let name = configuration.map_or(names[place].clone(), |it| names[place].joined(&it.name));
        let digests =
            if settings.output.is_some() { probe.launcher.digests(&binaries) } else { Ok(BTreeSet::new()) };
        let target = Target {
            spirv: tools.clone().filter(|_| takes_spirv_route),
            name: name.distinct(|name| targets.iter().any(|target| target.name == *name)),
            device,
            configuration: configuration.map(|it| it.name.clone()),
            build_options: settings.build_options(configuration),
            lists: lists::read(&settings.lists, &profile, suite)?,
            environment: profile.env,
            binaries: digests.map_err(DiscoveryError::from)?.iter().map(|it| format!("{it:016x}")).collect(),
            rerun,
        };
        check_route(&target, settings, stop)?;
        targets.push(target);
    }
    Ok(targets)
}

/// Tools that can compile nothing must not turn every case into a skip.
fn check_route(target: &Target, settings: &Settings, stop: &Stop) -> Result<(), SessionError> {
    let empty = Program::new(
        Code::empty_kernel(),
        String::new(),
        Language::Between { min: Version::V1_0, max: None },
    );
    if target.spirv.is_some() && !target.device.takes_spirv() {
        return Err(SessionError::NoSpirv(target.device.to_string()));
    }
    let language = empty.admit(&target.device, settings.options.clc_version).unwrap_or(Version::V1_0);
    spirv::translate(&empty, target, language, (settings.deadlines.build, stop)).map_err(ToolError::from)?;
    Ok(())
}
