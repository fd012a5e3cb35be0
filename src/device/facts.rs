//! What drivers say about themselves, as plain data that the supervisor can hold without loading one.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ApiError, Version};
use crate::value::FloatFormat;

/// Everything that discovery found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inventory {
    pub platforms: Vec<Platform>,
    pub devices: Vec<Device>,
    /// A sentence for each driver, platform or device that is there and cannot be tested.
    pub problems: Vec<String>,
}

impl Inventory {
    /// The device that was seen earlier, though its driver's version or its place may have changed.
    pub fn find_again(&self, earlier: &Device) -> Option<&Device> {
        let alike = self
            .devices
            .iter()
            .filter(|it| it.name == earlier.name && it.platform.name == earlier.platform.name);
        alike.min_by_key(|it| (!it.same_driver(earlier), it.location != earlier.location))
    }
}

/// Why there is not even a platform to ask.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum NoDriver {
    #[error("the OpenCL loader (libOpenCL.so.1) cannot be loaded: {0}")]
    Loader(String),
    #[error("OPENCL_DYLIB_PATH names no library that can be loaded: {0}")]
    LoaderOverride(String),
    /// With what is wrong with each registered driver.
    #[error("the OpenCL loader found no platform")]
    NoPlatform(Vec<String>),
    #[error(transparent)]
    Api(#[from] ApiError),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Platform {
    pub name: String,
    pub version: String,
    pub extensions: Vec<String>,
}

/// A device's place in the loader's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceLocation {
    pub platform: usize,
    pub device: usize,
    /// Its place among the platform's devices of its own kind.
    #[serde(default)]
    pub among_kind: usize,
}

/// Ordered from the first choice to the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceKind {
    Gpu,
    Accelerator,
    Cpu,
    /// A simulator, which claims every kind at once, or a custom device.
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Device {
    pub location: DeviceLocation,
    pub platform: Platform,
    pub name: String,
    pub kind: DeviceKind,
    pub version: String,
    pub driver_version: String,
    pub c_version: String,
    /// Empty before OpenCL 3.0.
    pub c_versions: Vec<Version>,
    pub features: Vec<String>,
    pub extensions: Vec<String>,
    pub il_version: String,
    pub embedded_profile: bool,
    pub images: bool,
    pub linker: bool,
    pub lacks_compiler: bool,
    pub is_big_endian: bool,
    /// 0 in a record of release 0.1.
    pub address_bits: u32,
    /// `cl_device_fp_config` for half, float and double.
    pub fp_configs: [u64; 3],
    /// `cl_device_svm_capabilities`. 0 before OpenCL 2.0.
    pub svm_capabilities: u64,
    pub limits: DeviceLimits,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceLimits {
    pub work_group_size: u64,
    pub work_item_sizes: Vec<u64>,
    pub allocation_bytes: u64,
    pub global_bytes: u64,
    pub constant_bytes: u64,
    pub local_bytes: u64,
    pub image_2d: [u64; 2],
    pub image_3d: [u64; 3],
    pub image_layers: u64,
    pub image_buffer_pixels: u64,
    /// In bytes, of a sub-buffer's origin. 0 in a record of release 0.1.
    pub alignment: u64,
}

impl Device {
    /// For a script that is written with no device at hand.
    pub fn typical() -> Self {
        let limits = DeviceLimits { alignment: 512, ..DeviceLimits::default() };
        Self { version: "OpenCL 1.2".to_owned(), limits, ..Self::default() }
    }

    /// The lower of the platform's and the device's OpenCL version.
    pub fn api_version(&self) -> Version {
        let versions = [&self.platform.version, &self.version].map(|text| Version::find_in(text));
        versions.into_iter().flatten().min().unwrap_or(Version::V1_0)
    }

    /// The version of OpenCL C that programs get unless they ask for another.
    pub fn usual_language(&self) -> Version {
        let claimed = Version::find_in(&self.c_version).unwrap_or(Version::V1_0).min(self.api_version());
        Version::LANGUAGES.into_iter().rfind(|&known| known <= claimed).unwrap_or(Version::V1_0)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|extension| extension == name)
    }

    pub fn takes_spirv(&self) -> bool {
        self.il_version.contains("SPIR-V")
    }

    /// As the driver writes them, such as `1.4`.
    pub fn spirv_versions(&self) -> impl Iterator<Item = &str> {
        self.il_version.split_whitespace().filter_map(|it| it.strip_prefix("SPIR-V_"))
    }

    pub fn has_fp(&self, format: FloatFormat, capability: FpCapability) -> bool {
        self.fp_configs[format as usize] & (1 << capability as u32) != 0
    }

    pub fn has_svm(&self, grain: SvmGrain) -> bool {
        self.svm_capabilities & grain as u64 != 0
    }

    /// The device, its driver and its platform's version, which is where some drivers name their build.
    pub fn driver_description(&self) -> String {
        format!("{self} [{}]", self.platform.version)
    }

    /// Whether both are the same device under the same build of its driver.
    pub fn same_driver(&self, other: &Self) -> bool {
        (&self.name, &self.driver_version, &self.version, &self.platform.name, &self.platform.version)
            == (
                &other.name,
                &other.driver_version,
                &other.version,
                &other.platform.name,
                &other.platform.version,
            )
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, driver {})", self.name, self.platform.name, self.driver_version)
    }
}

impl fmt::Display for DeviceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gpu => "GPU",
            Self::Accelerator => "accelerator",
            Self::Cpu => "CPU",
            Self::Other => "other",
        })
    }
}

/// A kind of shared virtual memory, as its bit of `cl_device_svm_capabilities`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SvmGrain {
    Coarse = 1,
    Fine = 2,
}

impl SvmGrain {
    pub const NAMED: [(&str, Self); 2] = [("coarse", Self::Coarse), ("fine", Self::Fine)];
}

impl fmt::Display for SvmGrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMED.iter().find(|row| row.1 == *self).map_or("", |row| row.0))
    }
}

/// A bit of `cl_device_fp_config`, numbered by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCapability {
    Denorm = 0,
    InfNan = 1,
    RoundToNearest = 2,
    RoundToZero = 3,
    RoundToInf = 4,
    Fma = 5,
    CorrectlyRoundedDivideSqrt = 7,
}

impl FpCapability {
    pub const NAMED: [(&str, Self); 7] = [
        ("denorm", Self::Denorm),
        ("inf_nan", Self::InfNan),
        ("round_to_nearest", Self::RoundToNearest),
        ("round_to_zero", Self::RoundToZero),
        ("round_to_inf", Self::RoundToInf),
        ("fma", Self::Fma),
        ("correctly_rounded_divide_sqrt", Self::CorrectlyRoundedDivideSqrt),
    ];
}
