//! What is known of a device and its driver, as plain data. Nothing here loads a driver.

mod absurdity;
mod api_error;
mod facts;
mod phase;
pub mod quirks;
mod version;

pub use api_error::{ApiError, ErrorCode};
pub use facts::{
    Device, DeviceKind, DeviceLimits, DeviceLocation, FpCapability, Inventory, NoDriver, Platform, SvmGrain,
};
pub use phase::Phase;
pub use version::Version;
