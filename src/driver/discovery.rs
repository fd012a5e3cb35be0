//! Loads the ICD loader, and asks platforms and devices about themselves.

use std::env;
use std::path::Path;

use opencl3::device::{self, CL_DEVICE_TYPE_ALL};
use opencl3::error_codes::{CL_DEVICE_NOT_FOUND, CL_PLATFORM_NOT_FOUND_KHR};
use opencl3::platform;
use opencl3::types::cl_device_id;

use super::OpenDevice;
use super::session::failed;
use crate::device::{
    ApiError, Device, DeviceKind, DeviceLimits, DeviceLocation, Inventory, NoDriver, Platform, Version,
};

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
            _ => Err(NoDriver::NoPlatform),
        }
    }

    /// A platform or device that will not answer is noted, and does not hide the others.
    pub fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::default();
        for (platform_index, handle) in self.platforms.iter().enumerate() {
            let platform = describe_platform(handle);
            let ids = device_ids(handle).unwrap_or_else(|error| {
                inventory.problems.push(format!("{}: {error}", platform.name));
                Vec::new()
            });
            for (device, id) in ids.into_iter().enumerate() {
                let location = DeviceLocation { platform: platform_index, device };
                match describe(&device::Device::new(id), location, platform.clone()) {
                    Ok(device) => inventory.devices.push(device),
                    Err(error) => {
                        inventory.problems.push(format!("{}, device {device}: {error}", platform.name))
                    }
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
        let device = describe(&handle, wanted.location, describe_platform(platform))?;
        if !device.same_driver(wanted) {
            return Err(gone());
        }
        found();
        OpenDevice::open(&handle, device)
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

fn words(list: opencl3::Result<String>) -> Vec<String> {
    list.unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

fn describe_platform(platform: &platform::Platform) -> Platform {
    Platform {
        name: platform.name().unwrap_or_default().trim().to_owned(),
        version: platform.version().unwrap_or_default().trim().to_owned(),
        extensions: words(platform.extensions()),
    }
}

/// Queries that an older or smaller device may refuse count as "none".
fn describe(
    handle: &device::Device,
    location: DeviceLocation,
    platform: Platform,
) -> Result<Device, ApiError> {
    let required = failed("clGetDeviceInfo");
    let text = |answer: opencl3::Result<String>| answer.unwrap_or_default().trim().to_owned();
    let size = |answer: opencl3::Result<usize>| answer.unwrap_or(0) as u64;
    let kind = match handle.dev_type().map_err(&required)? & !device::CL_DEVICE_TYPE_DEFAULT {
        device::CL_DEVICE_TYPE_GPU => DeviceKind::Gpu,
        device::CL_DEVICE_TYPE_ACCELERATOR => DeviceKind::Accelerator,
        device::CL_DEVICE_TYPE_CPU => DeviceKind::Cpu,
        _ => DeviceKind::Other,
    };
    let c_versions = handle.opencl_c_all_versions().unwrap_or_default().into_iter().map(|entry| Version {
        major: opencl_sys::version_major(entry.version) as u16,
        minor: opencl_sys::version_minor(entry.version) as u16,
    });
    let features = handle.opencl_c_features().unwrap_or_default().into_iter().map(|entry| {
        entry.name.iter().map(|&byte| char::from(byte.to_ne_bytes()[0])).take_while(|&c| c != '\0').collect()
    });
    Ok(Device {
        location,
        platform,
        name: handle.name().map_err(&required)?.trim().to_owned(),
        kind,
        version: text(handle.version()),
        driver_version: text(handle.driver_version()),
        c_version: text(handle.opencl_c_version()),
        c_versions: c_versions.collect(),
        features: features.collect(),
        extensions: words(handle.extensions()),
        il_version: text(handle.il_version()),
        embedded_profile: text(handle.profile()) == "EMBEDDED_PROFILE",
        images: handle.image_support().unwrap_or(false),
        linker: handle.linker_available().unwrap_or(false),
        fp_configs: [handle.half_fp_config(), handle.single_fp_config(), handle.double_fp_config()]
            .map(|config| config.unwrap_or(0)),
        limits: DeviceLimits {
            work_group_size: handle.max_work_group_size().map_err(&required)? as u64,
            work_item_sizes: handle
                .max_work_item_sizes()
                .map_err(&required)?
                .into_iter()
                .map(|n| n as u64)
                .collect(),
            allocation_bytes: handle.max_mem_alloc_size().map_err(&required)?,
            global_bytes: handle.global_mem_size().map_err(&required)?,
            constant_bytes: handle.max_constant_buffer_size().unwrap_or(0),
            local_bytes: handle.local_mem_size().unwrap_or(0),
            image_2d: [handle.image2d_max_width(), handle.image2d_max_height()].map(size),
            image_3d: [handle.image3d_max_width(), handle.image3d_max_height(), handle.image3d_max_depth()]
                .map(size),
            image_layers: size(handle.image_max_array_size()),
            image_buffer_pixels: size(handle.image_max_buffer_size()),
        },
    })
}
