//! The choice of the language version that a program is built with.

use super::SkipReason;
use crate::device::{Device, Version};

/// The versions of OpenCL C that a program can be built with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// The device's usual version, held within these bounds.
    Between { min: Version, max: Option<Version> },
    /// This version or, where the device lacks it, the substitute.
    Exactly { version: Version, substitute: Option<Version> },
}

impl Language {
    pub fn lowest(self) -> Version {
        match self {
            Self::Between { min, .. } => min,
            Self::Exactly { version, substitute } => substitute.map_or(version, |it| it.min(version)),
        }
    }

    /// The highest version that the test and the user's `cap` allow, if there is a limit.
    pub fn highest(self, cap: Option<Version>) -> Option<Version> {
        let own = match self {
            Self::Between { max, .. } => max,
            Self::Exactly { version, substitute } => substitute.max(Some(version)),
        };
        own.into_iter().chain(cap).min()
    }

    /// The version to build with on `device`, no higher than the user's `cap`.
    pub fn choose(self, device: &Device, cap: Option<Version>) -> Result<Version, SkipReason> {
        let usual = device.usual_language();
        // OpenCL C 3.0 does not include 2.0, so there a device's own list has the last word.
        let is_implied = |version: &Version| {
            *version <= usual && (*version != Version::V2_0 || device.c_versions.is_empty())
        };
        let is_possible = |version: &Version| {
            (device.c_versions.contains(version) || is_implied(version))
                && self.highest(cap).is_none_or(|most| *version <= most)
        };
        let chosen = match self {
            Self::Between { min, .. } => {
                let mut possible =
                    Version::LANGUAGES.into_iter().filter(is_possible).filter(|version| *version >= min);
                possible
                    .clone()
                    .rfind(|version| *version <= usual)
                    .or_else(|| possible.find(|version| *version == min))
            }
            Self::Exactly { version, substitute } => {
                [version].into_iter().chain(substitute).find(is_possible)
            }
        };
        // `-cl-std` has no value for 1.0, and without it a driver may choose any version.
        let lowest = usual.min(Version::V1_1);
        chosen.map(|version| version.max(lowest)).ok_or(SkipReason::Language(self.lowest()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_3_0_device_that_answers_1_2_builds_what_it_lists() {
        let device = Device {
            version: "OpenCL 3.0 X".into(),
            c_version: "OpenCL C 1.2 X".into(),
            c_versions: vec![Version::V1_0, Version::V1_1, Version::V1_2, Version::V3_0],
            ..Device::default()
        };
        let between = |min, max, cap| Language::Between { min, max }.choose(&device, cap).ok();
        assert_eq!(between(Version::V1_0, None, None), Some(Version::V1_2));
        assert_eq!(between(Version::V1_0, Some(Version::V1_1), None), Some(Version::V1_1));
        assert_eq!(between(Version::V1_0, None, Some(Version::V1_0)), Some(Version::V1_1));
        assert_eq!(between(Version::V2_0, None, None), None);
        assert_eq!(between(Version::V3_0, None, None), Some(Version::V3_0));
        assert_eq!(between(Version::V3_0, None, Some(Version::V2_0)), None);
        let two = Language::Exactly { version: Version::V2_0, substitute: Some(Version::V3_0) };
        assert_eq!(two.choose(&device, None), Ok(Version::V3_0));
    }
}
