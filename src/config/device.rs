//! Picks one device from an inventory.

use super::Selector;
use crate::plan::{Device, Inventory, Platform};

#[derive(Clone, Debug, Default)]
pub struct DeviceChoice {
    pub platform: Option<Selector>,
    pub device: Option<Selector>,
}

#[derive(Debug, thiserror::Error)]
pub enum NoDevice {
    #[error("no platform matches `{0}`")]
    Platform(Selector),
    #[error("no device matches `{0}`")]
    Device(Selector),
    #[error("no OpenCL device is offered by {}", .0.join(" or "))]
    EmptyPlatforms(Vec<String>),
}

fn holds(text: &str, part: &str) -> bool {
    text.to_lowercase().contains(&part.to_lowercase())
}

/// The version counts too, because that is where "Portable Computing Language" says PoCL.
fn is_named(platform: &Platform, part: &str) -> bool {
    holds(&platform.name, part) || holds(&platform.version, part)
}

impl DeviceChoice {
    /// Of the devices that match, a GPU comes first and a simulator last.
    pub fn choose<'a>(&self, inventory: &'a Inventory) -> Result<&'a Device, NoDevice> {
        let devices = self.on_platform(inventory)?;
        let matching: Vec<&Device> = match &self.device {
            None => devices,
            Some(Selector::Index(index)) => devices.get(*index).copied().into_iter().collect(),
            Some(Selector::Name(part)) if devices.iter().any(|device| holds(&device.name, part)) => {
                devices.into_iter().filter(|device| holds(&device.name, part)).collect()
            }
            Some(Selector::Name(part)) => {
                devices.into_iter().filter(|device| is_named(&device.platform, part)).collect()
            }
        };
        let wanted = || NoDevice::Device(self.device.clone().unwrap_or(Selector::Index(0)));
        matching.into_iter().min_by_key(|device| device.kind).ok_or_else(wanted)
    }

    /// The devices of the platforms that match; at least one.
    pub fn on_platform<'a>(&self, inventory: &'a Inventory) -> Result<Vec<&'a Device>, NoDevice> {
        let matches = |index: usize, platform: &Platform| match &self.platform {
            None => true,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{DeviceKind, DeviceLocation};

    #[test]
    fn a_gpu_is_the_default_and_indices_count_within_the_platform() {
        let device = |platform, platform_name: &str, name: &str, kind| Device {
            location: DeviceLocation { platform, device: 0 },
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
        let choose = |platform: Option<&str>, device: Option<&str>| {
            let [platform, device] = [platform, device].map(|text| text.map(|text| text.parse().unwrap()));
            DeviceChoice { platform, device }.choose(&inventory).map(|device| device.name.as_str()).ok()
        };
        assert_eq!(choose(None, None), Some("card"));
        assert_eq!(choose(None, Some("1")), Some("threads"));
        assert_eq!(choose(Some("1"), Some("0")), Some("threads"));
        assert_eq!(choose(None, Some("SOFT")), Some("threads"));
        assert_eq!(choose(Some("soft"), Some("card")), None);
    }
}
