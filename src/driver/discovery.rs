//! Loads the ICD loader, and asks platforms and devices about themselves.

use std::env;
use std::path::Path;

use opencl3::device::{self, CL_DEVICE_TYPE_ALL};
use opencl3::error_codes::{CL_DEVICE_NOT_FOUND, CL_PLATFORM_NOT_FOUND_KHR};
use opencl3::platform;
use opencl3::types::cl_device_id;

use super::OpenDevice;
use super::registry::failed_drivers;
use super::session::failed;
use crate::device::quirks::HIDDEN_VARIABLES;
use crate::device::{
    ApiError, Device, DeviceKind, DeviceLimits, DeviceLocation, Inventory, NoDriver, Platform, Version,
};

/// A worker does this itself, since a wrapper may set them. It must come before the first thread is started.
pub fn hide_variables() {
    for name in HIDDEN_VARIABLES {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { env::remove_var(name) };
    }
}

pub struct Loader {
    platforms: Vec<platform::Platform>,
}

impl Loader {
    pub fn load() -> Result<Self, NoDriver> {
        check_override()?;
        if let Err(error) = cl3::load_library() {
            return Err(NoDriver::Loader(error.to_string()));
        }
        match platform::get_platforms() {
            Ok(platforms) if !platforms.is_empty() => Ok(Self { platforms }),
            Err(error) if error.0 != CL_PLATFORM_NOT_FOUND_KHR => {
                Err(failed("clGetPlatformIDs")(error).into())
            }
            _ => Err(NoDriver::NoPlatform(failed_drivers())),
        }
    }

    /// A platform or device that will not answer is noted, and does not hide the others.
    pub fn inventory(&self) -> Inventory {
        let mut inventory = Inventory { problems: failed_drivers(), ..Inventory::default() };
        for (platform_index, handle) in self.platforms.iter().enumerate() {
            let (platform, ids) = describe_platform(handle)
                .and_then(|it| Ok((it, device_ids(handle)?)))
                .unwrap_or_else(|error| {
                    let name = handle.name().unwrap_or_else(|_| format!("platform {platform_index}"));
                    inventory.problems.push(format!("could not ask {name}: {error}"));
                    (Platform { name, ..Platform::default() }, Vec::new())
                });
            for (device, id) in ids.into_iter().enumerate() {
                let location = DeviceLocation { platform: platform_index, device, among_kind: 0 };
                let described = describe(&device::Device::new(id), location, platform.clone());
                match described
                    .map_err(|error| error.to_string())
                    .and_then(|it| it.absurdity().map_or(Ok(it), Err))
                {
                    Ok(mut device) => {
                        let is_alike =
                            |it: &&Device| (it.location.platform, it.kind) == (platform_index, device.kind);
                        device.location.among_kind = inventory.devices.iter().filter(is_alike).count();
                        inventory.devices.push(device);
                    }
                    Err(cause) => inventory
                        .problems
                        .push(format!("{}, device {device}, cannot be tested: {cause}", platform.name)),
                }
            }
            inventory.platforms.push(platform);
        }
        inventory
    }

    /// Opens `wanted`, and never another device that has since taken its place. `found` is called
    /// between finding the device and creating its context.
    pub fn open(&self, wanted: &Device, found: impl FnOnce()) -> Result<OpenDevice, ApiError> {
        let gone = || failed("clGetDeviceIDs")(CL_DEVICE_NOT_FOUND);
        let platform = self.platforms.get(wanted.location.platform).ok_or_else(gone)?;
        let handle =
            device::Device::new(*device_ids(platform)?.get(wanted.location.device).ok_or_else(gone)?);
        let device = describe(&handle, wanted.location, describe_platform(platform)?)?;
        if !device.same_driver(wanted) {
            return Err(gone());
        }
        found();
        OpenDevice::open(platform.id(), &handle, device)
    }
}

/// cl3 falls back to the system's loader without a word, which would test the wrong driver.
fn check_override() -> Result<(), NoDriver> {
    let Some(list) = env::var("OPENCL_DYLIB_PATH").ok().filter(|list| !list.is_empty()) else {
        return Ok(());
    };
    // SAFETY: this runs the initialisers of a library that the user named, as cl3 is about to.
    let loads =
        |path: &str| unsafe { cl3::OpenClRuntime::load(Path::new(path)) }.map(std::mem::forget).is_ok();
    if list.split(';').any(loads) { Ok(()) } else { Err(NoDriver::LoaderOverride(list)) }
}

fn device_ids(platform: &platform::Platform) -> Result<Vec<cl_device_id>, ApiError> {
    platform.get_devices(CL_DEVICE_TYPE_ALL).map_err(failed("clGetDeviceIDs"))
}

fn words(list: &str) -> Vec<String> {
    list.split_whitespace().map(str::to_owned).collect()
}

fn describe_platform(platform: &platform::Platform) -> Result<Platform, ApiError> {
    let text = |answer: opencl3::Result<String>| {
        answer.map(|it| it.trim().to_owned()).map_err(failed("clGetPlatformInfo"))
    };
    Ok(Platform {
        name: text(platform.name())?,
        version: text(platform.version())?,
        extensions: words(&text(platform.extensions())?),
    })
}

/// A device must answer if `is_due`. Otherwise it may refuse, and that counts as "none".
fn answer<T: Default>(query: &str, is_due: bool, answer: opencl3::Result<T>) -> Result<T, ApiError> {
    let refused =
        |error| ApiError { call: format!("clGetDeviceInfo(CL_DEVICE_{query})"), ..failed("")(error) };
    if is_due { answer.map_err(refused) } else { Ok(answer.unwrap_or_default()) }
}

/// An error taken for "none" would turn passes into skips.
fn describe(
    handle: &device::Device,
    location: DeviceLocation,
    platform: Platform,
) -> Result<Device, ApiError> {
    let text = |query, is_due, text| answer(query, is_due, text).map(|text: String| text.trim().to_owned());
    let version = text("VERSION", true, handle.version())?;
    let api =
        Device { platform: platform.clone(), version: version.clone(), ..Device::default() }.api_version();
    let extensions = words(&text("EXTENSIONS", true, handle.extensions())?);
    let has = |name: &str| extensions.iter().any(|extension| extension == name);
    let images = answer("IMAGE_SUPPORT", true, handle.image_support())?;
    let size = |query, is_due, size| answer(query, images && is_due, size).map(|size: usize| size as u64);
    let kind = match answer("TYPE", true, handle.dev_type())? & !device::CL_DEVICE_TYPE_DEFAULT {
        device::CL_DEVICE_TYPE_GPU => DeviceKind::Gpu,
        device::CL_DEVICE_TYPE_ACCELERATOR => DeviceKind::Accelerator,
        device::CL_DEVICE_TYPE_CPU => DeviceKind::Cpu,
        _ => DeviceKind::Other,
    };
    let c_versions = answer("OPENCL_C_ALL_VERSIONS", api >= Version::V3_0, handle.opencl_c_all_versions())?
        .into_iter()
        .map(|entry| Version {
            major: opencl_sys::version_major(entry.version) as u16,
            minor: opencl_sys::version_minor(entry.version) as u16,
        });
    let features = answer("OPENCL_C_FEATURES", api >= Version::V3_0, handle.opencl_c_features())?
        .into_iter()
        .map(|entry| {
            entry
                .name
                .iter()
                .map(|&byte| char::from(byte.to_ne_bytes()[0]))
                .take_while(|&c| c != '\0')
                .collect()
        });
    Ok(Device {
        location,
        platform,
        name: text("NAME", true, handle.name())?,
        kind,
        version,
        driver_version: text("DRIVER_VERSION", true, handle.driver_version())?,
        c_version: text("OPENCL_C_VERSION", api >= Version::V1_1, handle.opencl_c_version())?,
        c_versions: c_versions.collect(),
        features: features.collect(),
        il_version: text("IL_VERSION", has("cl_khr_il_program") || api > Version::V2_0, handle.il_version())?,
        embedded_profile: text("PROFILE", true, handle.profile())? == "EMBEDDED_PROFILE",
        images,
        linker: api >= Version::V1_2 && answer("LINKER_AVAILABLE", true, handle.linker_available())?,
        lacks_compiler: !answer("COMPILER_AVAILABLE", true, handle.compiler_available())?,
        is_big_endian: !answer("ENDIAN_LITTLE", true, handle.endian_little())?,
        address_bits: answer("ADDRESS_BITS", true, handle.address_bits())?,
        fp_configs: [
            answer("HALF_FP_CONFIG", has("cl_khr_fp16"), handle.half_fp_config())?,
            answer("SINGLE_FP_CONFIG", true, handle.single_fp_config())?,
            answer("DOUBLE_FP_CONFIG", has("cl_khr_fp64"), handle.double_fp_config())?,
        ],
        svm_capabilities: match api >= Version::V2_0 {
            true => answer("SVM_CAPABILITIES", true, handle.svm_capabilities())?,
            false => 0,
        },
        limits: DeviceLimits {
            work_group_size: answer("MAX_WORK_GROUP_SIZE", true, handle.max_work_group_size())? as u64,
            work_item_sizes: answer("MAX_WORK_ITEM_SIZES", true, handle.max_work_item_sizes())?
                .into_iter()
                .map(|n| n as u64)
                .collect(),
            allocation_bytes: answer("MAX_MEM_ALLOC_SIZE", true, handle.max_mem_alloc_size())?,
            global_bytes: answer("GLOBAL_MEM_SIZE", true, handle.global_mem_size())?,
            constant_bytes: answer("MAX_CONSTANT_BUFFER_SIZE", true, handle.max_constant_buffer_size())?,
            local_bytes: answer("LOCAL_MEM_SIZE", true, handle.local_mem_size())?,
            alignment: u64::from(answer("MEM_BASE_ADDR_ALIGN", true, handle.mem_base_addr_align())? / 8),
            image_2d: [
                size("IMAGE2D_MAX_WIDTH", true, handle.image2d_max_width())?,
                size("IMAGE2D_MAX_HEIGHT", true, handle.image2d_max_height())?,
            ],
            image_3d: [
                size("IMAGE3D_MAX_WIDTH", true, handle.image3d_max_width())?,
                size("IMAGE3D_MAX_HEIGHT", true, handle.image3d_max_height())?,
                size("IMAGE3D_MAX_DEPTH", true, handle.image3d_max_depth())?,
            ],
            image_layers: size("IMAGE_MAX_ARRAY_SIZE", api >= Version::V1_2, handle.image_max_array_size())?,
            image_buffer_pixels: size(
                "IMAGE_MAX_BUFFER_SIZE",
                api >= Version::V1_2,
                handle.image_max_buffer_size(),
            )?,
        },
        extensions,
    })
}
