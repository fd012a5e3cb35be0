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
            Self::Exactly { version, .. } => version,
        }
    }

    /// The version to build with on `device`, no higher than the user's `cap`.
    pub fn choose(self, device: &Device, cap: Option<Version>) -> Result<Version, SkipReason> {
        let usual = device.usual_language();
        let allowed = |version: &Version| cap.is_none_or(|cap| *version <= cap);
        let offered = |version: &Version| *version <= usual || device.c_versions.contains(version);
        let chosen = match self {
            Self::Between { min, max } => {
                let highest = [max, cap].into_iter().flatten().fold(usual, Version::min);
                Some(highest.max(min)).filter(offered)
            }
            Self::Exactly { version, substitute } => {
                // OpenCL C 3.0 does not include 2.0, so a device's own list has the last word.
                let listed =
                    |version: &Version| device.c_versions.is_empty() || device.c_versions.contains(version);
                [Some(version), substitute].into_iter().flatten().filter(offered).find(listed)
            }
        };
        chosen.filter(allowed).ok_or(SkipReason::Language(self.lowest()))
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
        assert_eq!(between(Version::V1_0, None, Some(Version::V1_0)), Some(Version::V1_0));
        assert_eq!(between(Version::V2_0, None, None), None);
        assert_eq!(between(Version::V3_0, None, None), Some(Version::V3_0));
        assert_eq!(between(Version::V3_0, None, Some(Version::V2_0)), None);
        let two = Language::Exactly { version: Version::V2_0, substitute: Some(Version::V3_0) };
        assert_eq!(two.choose(&device, None), Ok(Version::V3_0));
    }
}
