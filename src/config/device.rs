//! Picks devices from an inventory, and gives them short names.

use super::Selector;
use crate::device::{Device, DeviceKind, Inventory, Platform};
use crate::outcome::ShortName;

#[derive(Clone, Debug, Default)]
pub struct DeviceChoice {
    pub platform: Option<Selector>,
    /// Each picks one device, or all. With none, the best one is picked.
    pub devices: Vec<Selector>,
    /// The devices of an earlier run. They take the place of the rest.
    pub recorded: Vec<Device>,
}

#[derive(Debug, thiserror::Error)]
pub enum NoDevice {
    #[error("no platform matches `{0}`")]
    Platform(Selector),
    #[error("no device matches `{0}`")]
    Device(Selector),
    #[error("no OpenCL device is offered by {}", .0.join(" or "))]
    EmptyPlatforms(Vec<String>),
    #[error(
        "the failures were on {0}, which is not here; to try them on another device, name it with --device"
    )]
    Recorded(String),
    #[error("a driver is installed and cannot be tested, so another might be tested in its place")]
    BrokenDriver,
}

pub(super) fn holds(text: &str, part: &str) -> bool {
    text.to_lowercase().contains(&part.to_lowercase())
}

/// The version counts too, because that is where "Portable Computing Language" says PoCL.
pub(super) fn is_named(platform: &Platform, part: &str) -> bool {
    holds(&platform.name, part) || holds(&platform.version, part)
}

impl DeviceChoice {
    /// At least one device, and none twice.
    pub fn choose<'a>(&self, inventory: &'a Inventory) -> Result<Vec<&'a Device>, NoDevice> {
        if !self.recorded.is_empty() {
            let find = |then: &Device| {
                inventory.find_again(then).ok_or_else(|| NoDevice::Recorded(then.to_string()))
            };
            let mut found = self.recorded.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            found.sort_by_key(|device| (device.location.platform, device.location.device));
            found.dedup();
            return Ok(found);
        }
        let offered = self.on_platform(inventory)?;
        if self.devices.is_empty() {
            return Ok(pick(&offered, None));
        }
        let mut chosen = Vec::new();
        for selector in &self.devices {
            let mut picked = pick(&offered, Some(selector));
            if picked.is_empty() {
                return Err(NoDevice::Device(selector.clone()));
            }
            picked.retain(|device| !chosen.contains(device));
            chosen.extend(picked);
        }
        Ok(chosen)
    }

    /// Whether no other driver can be taken for the one that is meant. An index moves when one is missing.
    pub fn names_its_drivers(&self, inventory: &Inventory) -> bool {
        let offered = self.on_platform(inventory).unwrap_or_default();
        // A CPU device's name holds the processor's, whose maker has a driver of its own.
        let is_meant = |part: &str, device: &Device| {
            device.kind != DeviceKind::Cpu
                || is_named(&device.platform, part)
                || (device.name.starts_with(part) && !inventory.problems.iter().any(|it| holds(it, part)))
        };
        let names_device = |selector: &Selector| match selector {
            Selector::Name(part) => pick(&offered, Some(selector)).iter().all(|it| is_meant(part, it)),
            Selector::All | Selector::Index(_) => false,
        };
        !self.recorded.is_empty()
            || (matches!(self.platform, Some(Selector::Name(_))) && !self.devices.contains(&Selector::All))
            || (!self.devices.is_empty() && self.devices.iter().all(names_device))
    }

    /// A selector that picks `device` alone: a name if one does, since that outlasts a change of order.
    pub fn selector_for(&self, inventory: &Inventory, device: &Device) -> Selector {
        let offered = self.on_platform(inventory).unwrap_or_default();
        let names = [platform_name(&device.platform).to_string(), device.name.clone()];
        let mut selectors = names.into_iter().filter_map(|name| name.parse().ok());
        let by_index = Selector::Index(offered.iter().position(|it| *it == device).unwrap_or(0));
        selectors.find(|selector| pick(&offered, Some(selector)) == [device]).unwrap_or(by_index)
    }

    /// The devices of the platforms that match; at least one.
    fn on_platform<'a>(&self, inventory: &'a Inventory) -> Result<Vec<&'a Device>, NoDevice> {
        let matches = |index: usize, platform: &Platform| match &self.platform {
            None | Some(Selector::All) => true,
            Some(Selector::Index(wanted)) => index == *wanted,
            Some(Selector::Name(part)) => is_named(platform, part),
        };
        let devices: Vec<&Device> =
            inventory.devices.iter().filter(|it| matches(it.location.platform, &it.platform)).collect();
        if !devices.is_empty() {
            return Ok(devices);
        }
        let platforms =
            inventory.platforms.iter().enumerate().filter(|(index, platform)| matches(*index, platform));
        let names: Vec<String> = platforms.map(|(_, platform)| platform.name.clone()).collect();
        Err(match &self.platform {
            Some(wanted) if names.is_empty() => NoDevice::Platform(wanted.clone()),
            _ => NoDevice::EmptyPlatforms(names),
        })
    }
}

/// Of the devices that match, a GPU comes first and a simulator last.
fn pick<'a>(offered: &[&'a Device], selector: Option<&Selector>) -> Vec<&'a Device> {
    let best = |wanted: &dyn Fn(&Device) -> bool| {
        offered.iter().copied().filter(|device| wanted(device)).min_by_key(|device| device.kind)
    };
    Vec::from_iter(match selector {
        Some(Selector::All) => return offered.to_vec(),
        None => best(&|_| true),
        Some(Selector::Index(index)) => offered.get(*index).copied(),
        Some(Selector::Name(part)) => best(&|device| holds(&device.name, part))
            .or_else(|| best(&|device| is_named(&device.platform, part))),
    })
}

fn platform_name(platform: &Platform) -> ShortName {
    ShortName::from_words(platform.usual_name())
}

/// A distinct name for each device: its platform's, and as much more as tells it from the others.
pub fn short_names(devices: &[&Device]) -> Vec<ShortName> {
    let mut names: Vec<ShortName> = Vec::new();
    for device in devices {
        let mut name = platform_name(&device.platform);
        if devices
            .iter()
            .any(|other| other.platform.name == device.platform.name && other.name != device.name)
        {
            name = name.joined(&ShortName::from_words(&device.name));
        }
        names.push(name.distinct(|name| names.contains(name)));
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::DeviceLocation;

    #[test]
    fn a_gpu_is_the_default_and_indices_count_within_the_platform() {
        let device = |platform, platform_name: &str, name: &str, kind| Device {
            location: DeviceLocation { platform, ..DeviceLocation::default() },
            platform: Platform { name: platform_name.into(), ..Platform::default() },
            name: name.into(),
            kind,
            ..Device::default()
        };
        let devices = vec![
            device(0, "Sim", "simulator", DeviceKind::Other),
            device(1, "Soft", "threads", DeviceKind::Cpu),
            device(2, "Hard", "card", DeviceKind::Gpu),
        ];
        let inventory = Inventory {
            platforms: devices.iter().map(|it| it.platform.clone()).collect(),
            devices,
            problems: vec![],
        };
        let choose = |platform: Option<&str>, devices: &[&str]| {
            let platform = platform.map(|text| text.parse().unwrap());
            let choice = DeviceChoice {
                platform,
                devices: devices.iter().map(|it| it.parse().unwrap()).collect(),
                recorded: Vec::new(),
            };
            let chosen = choice.choose(&inventory).unwrap_or_default();
            chosen.iter().map(|device| device.name.as_str()).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(choose(None, &[]), "card");
        assert_eq!(choose(None, &["1"]), "threads");
        assert_eq!(choose(Some("1"), &["0"]), "threads");
        assert_eq!(choose(None, &["SOFT"]), "threads");
        assert_eq!(choose(Some("soft"), &["card"]), "");
        assert_eq!(choose(None, &["card", "all", "2"]), "card simulator threads");
        assert_eq!(choose(None, &["card", "absent"]), "");
    }

    #[test]
    fn twins_get_distinct_names_and_selectors() {
        let device = |index, name: &str| Device {
            location: DeviceLocation { device: index, ..DeviceLocation::default() },
            platform: Platform { name: "Acme (R)".into(), ..Platform::default() },
            name: name.into(),
            ..Device::default()
        };
        let devices = vec![device(0, "X1"), device(1, "X1"), device(2, "Y")];
        let inventory = Inventory { devices, ..Inventory::default() };
        let names = short_names(&inventory.devices.iter().collect::<Vec<_>>());
        assert_eq!(
            names.iter().map(ShortName::as_str).collect::<Vec<_>>(),
            ["acme-r-x1", "acme-r-x1-2", "acme-r-y"]
        );
        let selector = |device| DeviceChoice::default().selector_for(&inventory, device).to_string();
        assert_eq!(inventory.devices.iter().map(selector).collect::<Vec<_>>(), ["X1", "1", "Y"]);
    }
}
