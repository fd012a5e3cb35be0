//! Answers that rule a device out. Most are ones that no lawful device gives: taken at their word, they
//! would turn passes into skips.

use super::{Device, FpCapability, Version};
use crate::value::FloatFormat;

impl Device {
    /// The first such answer. The least values are those of the embedded profile, or lower.
    pub fn absurdity(&self) -> Option<String> {
        let (limits, api) = (&self.limits, self.api_version());
        let lacks_version = |text: &str| Version::find_in(text).is_none_or(|version| version < Version::V1_0);
        let least = |sizes: &[u64]| sizes.iter().copied().min().unwrap_or(0);
        let rounds = |format| {
            [FpCapability::RoundToNearest, FpCapability::RoundToZero]
                .iter()
                .any(|&it| self.has_fp(format, it))
        };
        let has_feature = |name: &str| self.features.iter().any(|feature| feature == name);
        let has_full_images = self.images && !self.embedded_profile;
        let faults = [
            (
                self.is_big_endian,
                "it is big-endian, and clcheck lays out its data for little-endian devices only",
            ),
            (![32, 64].contains(&self.address_bits), "CL_DEVICE_ADDRESS_BITS is neither 32 nor 64"),
            (
                self.lacks_compiler && !self.embedded_profile,
                "it has the full profile, and CL_DEVICE_COMPILER_AVAILABLE is false",
            ),
            (lacks_version(&self.platform.version), "CL_PLATFORM_VERSION holds no version"),
            (lacks_version(&self.version), "CL_DEVICE_VERSION holds no version"),
            (
                api >= Version::V1_1 && !self.lacks_compiler && lacks_version(&self.c_version),
                "CL_DEVICE_OPENCL_C_VERSION holds no version",
            ),
            (
                api >= Version::V3_0 && !self.lacks_compiler && self.c_versions.is_empty(),
                "CL_DEVICE_OPENCL_C_ALL_VERSIONS is empty",
            ),
            (limits.work_group_size == 0, "CL_DEVICE_MAX_WORK_GROUP_SIZE is 0"),
            (least(&limits.work_item_sizes) == 0, "CL_DEVICE_MAX_WORK_ITEM_SIZES holds a 0"),
            (limits.allocation_bytes < 1 << 20, "CL_DEVICE_MAX_MEM_ALLOC_SIZE is less than 1 MiB"),
            (limits.global_bytes < 1 << 20, "CL_DEVICE_GLOBAL_MEM_SIZE is less than 1 MiB"),
            (limits.local_bytes < 1 << 10, "CL_DEVICE_LOCAL_MEM_SIZE is less than 1 KiB"),
            (limits.constant_bytes < 1 << 10, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE is less than 1 KiB"),
            (limits.alignment == 0, "CL_DEVICE_MEM_BASE_ADDR_ALIGN is less than a byte"),
            (!rounds(FloatFormat::Float), "CL_DEVICE_SINGLE_FP_CONFIG has no rounding mode"),
            (
                self.has_extension("cl_khr_fp64") && !rounds(FloatFormat::Double),
                "it has cl_khr_fp64 and no CL_DEVICE_DOUBLE_FP_CONFIG",
            ),
            (
                has_feature("__opencl_c_fp64") && !self.has_extension("cl_khr_fp64"),
                "it has __opencl_c_fp64 and no cl_khr_fp64",
            ),
            (
                has_feature("__opencl_c_images") && !self.images,
                "it has __opencl_c_images and no CL_DEVICE_IMAGE_SUPPORT",
            ),
            (self.images && least(&limits.image_2d) < 2048, "its largest 2D image is less than 2048 by 2048"),
            (has_full_images && least(&limits.image_3d) == 0, "its largest 3D image has no size"),
            (
                has_full_images
                    && api >= Version::V1_2
                    && limits.image_layers.min(limits.image_buffer_pixels) == 0,
                "its largest image array or image buffer has no size",
            ),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1.to_owned())
    }
}
