//! `runner.toml`, and the choice of a device. A flag beats the file, which beats the default.

mod device;
mod file;
mod scalars;

pub use device::{DeviceChoice, NoDevice};
pub use file::{Config, ConfigError};
pub use scalars::{ClcVersion, Seconds, Selector};
