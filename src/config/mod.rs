//! `runner.toml`, and the choice of devices. A flag beats the file, which beats the default.

mod device;
mod file;
mod profile;
mod scalars;

pub use device::{DeviceChoice, NoDevice, short_names};
pub use file::{Config, ConfigError};
pub use profile::{Circumstances, Configuration, Profile};
pub use scalars::{ClcVersion, CommandWords, Seconds, Selector, Several};
