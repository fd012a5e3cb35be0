//! What a case needs from a device, and why it is skipped without it.

use serde::{Deserialize, Serialize};

use super::Pattern;
use crate::device::{Device, DeviceKind, FpCapability, Version};
use crate::value::{FloatFormat, Scalar};

#[derive(Clone, Debug)]
pub enum Requirement {
    PlatformName(Pattern),
    DeviceName(Pattern),
    Kind(DeviceKind),
    PlatformExtension(String),
    DeviceExtension(String),
    /// An OpenCL C 3.0 feature, without its `__opencl_c_` prefix.
    Feature(String),
    Images,
    FullProfile,
    /// Arithmetic on this type.
    Type(Scalar),
    Fp(FloatFormat, FpCapability),
    /// A kernel that hangs must end with its process. On a GPU or an accelerator it may not.
    Killable,
    /// No OpenCL device can run the case.
    Impossible(String),
}

/// Skips are grouped by this text, so it leaves out whatever differs from case to case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    #[error("needs OpenCL C {0}")]
    Language(Version),
    #[error("needs a platform whose name matches `{0}`")]
    PlatformName(String),
    #[error("needs a device whose name matches `{0}`")]
    DeviceName(String),
    #[error("needs {0}")]
    Lacks(String),
    #[error("the local size is beyond the device's limits")]
    LocalSize,
    #[error("the local size is beyond this kernel's CL_KERNEL_WORK_GROUP_SIZE of {0}")]
    KernelGroupSize(u64),
    #[error("a buffer or image is too big for the device")]
    TooBig,
    #[error("the device lacks the image format {0}")]
    ImageFormat(String),
    #[error("{0}")]
    Unsupported(String),
    #[error("the CTS does not check it")]
    NotInCts,
    #[error("the offline tools cannot turn it into SPIR-V")]
    NoModule,
    #[error("on the skips list")]
    Listed,
}

impl Requirement {
    pub fn check(&self, device: &Device) -> Result<(), SkipReason> {
        let need = |met: bool, what: &str| if met { Ok(()) } else { Err(SkipReason::Lacks(what.to_owned())) };
        let need_extension = |name: &str| need(device.has_extension(name), name);
        match self {
            Self::PlatformName(pattern) if !pattern.is_match(&device.platform.name) => {
                Err(SkipReason::PlatformName(pattern.to_string()))
            }
            Self::DeviceName(pattern) if !pattern.is_match(&device.name) => {
                Err(SkipReason::DeviceName(pattern.to_string()))
            }
            Self::PlatformName(_) | Self::DeviceName(_) => Ok(()),
            Self::Kind(kind) => {
                need(device.kind == *kind, &format!("a device of the kind {kind:?}").to_lowercase())
            }
            Self::PlatformExtension(name) => need(device.platform.extensions.contains(name), name),
            Self::DeviceExtension(name) => need_extension(name),
            Self::Feature(name) => {
                let name = format!("__opencl_c_{name}");
                need(device.api_version() < Version::V3_0 || device.features.contains(&name), &name)
            }
            Self::FullProfile => need(!device.embedded_profile, "the full profile"),
            Self::Images => need(device.images, "image support"),
            Self::Type(Scalar::Half) => need_extension("cl_khr_fp16"),
            Self::Type(Scalar::Double) => need_extension("cl_khr_fp64"),
            Self::Type(Scalar::Long | Scalar::Ulong) if device.embedded_profile => {
                need_extension("cles_khr_int64")
            }
            Self::Type(_) => Ok(()),
            Self::Fp(format, capability) => {
                let name = FpCapability::NAMED
                    .iter()
                    .find(|named| named.1 == *capability)
                    .map_or("", |named| named.0);
                let what = format!("{name} for {format:?}").to_lowercase();
                need(device.has_fp(*format, *capability), &what)
            }
            Self::Killable => {
                let is_apart = matches!(device.kind, DeviceKind::Gpu | DeviceKind::Accelerator);
                need(!is_apart, "a CPU device, since a miscompiled kernel could hang any other")
            }
            Self::Impossible(reason) => Err(SkipReason::Unsupported(reason.clone())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_may_hang_runs_only_where_it_can_be_killed() {
        let kinds = [DeviceKind::Gpu, DeviceKind::Accelerator, DeviceKind::Cpu, DeviceKind::Other];
        let runs =
            kinds.map(|kind| Requirement::Killable.check(&Device { kind, ..Device::default() }).is_ok());
        assert_eq!(runs, [false, false, true, true]);
    }
}
