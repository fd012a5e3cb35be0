//! Small values that are written alike on the command line and in `runner.toml`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use crate::plan::Version;

/// A time limit, from a millisecond to a year.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        match seconds {
            0.001..=31_536_000.0 => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err("expected a number of seconds from 0.001 to 31536000".to_owned()),
        }
    }
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// A version of OpenCL C.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ClcVersion(pub Version);

impl FromStr for ClcVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Version::language(text).map(Self).ok_or_else(|| "expected 1.0, 1.1, 1.2, 2.0 or 3.0".to_owned())
    }
}

impl TryFrom<String> for ClcVersion {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Picks a platform or a device.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "expected an index or part of a name")]
pub enum Selector {
    Index(usize),
    Name(String),
}

impl FromStr for Selector {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.parse().map_or_else(|_| Self::Name(text.to_owned()), Self::Index))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
