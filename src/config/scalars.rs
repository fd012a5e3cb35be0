//! Small values that are written alike on the command line and in `runner.toml`.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use crate::device::Version;
use crate::plan::limits::NO_DEADLINE;

/// A time limit, from a millisecond to a year. 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        match seconds {
            0.0 => Ok(Self(NO_DEADLINE)),
            0.001..=31_536_000.0 => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err("expected a number of seconds from 0.001 to 31536000, or 0 for no limit".to_owned()),
        }
    }
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (if self.0 == NO_DEADLINE { 0.0 } else { self.0.as_secs_f64() }).fmt(f)
    }
}

/// A program with its arguments, split as a shell would.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct CommandWords(pub Vec<String>);

impl FromStr for CommandWords {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = shlex::split(text).ok_or("a quotation is not closed")?;
        if words.is_empty() { Err("expected a command") } else { Ok(Self(words)) }
    }
}

impl TryFrom<String> for CommandWords {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// A version of OpenCL C.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ClcVersion(pub Version);

impl FromStr for ClcVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Version::language(text).map(Self).ok_or_else(|| "expected 1.0, 1.1, 1.2, 2.0, 3.0 or 3.1".to_owned())
    }
}

impl TryFrom<String> for ClcVersion {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Picks platforms or devices.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "WrittenSelector")]
pub enum Selector {
    All,
    Index(usize),
    Name(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an index, part of a name or \"all\"")]
enum WrittenSelector {
    Index(usize),
    Word(String),
}

impl From<WrittenSelector> for Selector {
    fn from(written: WrittenSelector) -> Self {
        match written {
            WrittenSelector::Index(index) => Self::Index(index),
            WrittenSelector::Word(word) if word == "all" => Self::All,
            WrittenSelector::Word(word) => Self::Name(word),
        }
    }
}

impl FromStr for Selector {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.parse().map_or_else(|_| WrittenSelector::Word(text.to_owned()).into(), Self::Index))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Index(index) => index.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// A list, which needs no brackets when it has one item.
#[derive(Clone, Debug)]
pub struct Several<T>(pub Vec<T>);

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // An untagged enum would hide what is wrong with an item.
        struct Items<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Items<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a list")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
                T::deserialize(text.into_deserializer()).map(|item| vec![item])
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Vec<T>, E> {
                T::deserialize(number.into_deserializer()).map(|item| vec![item])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
            }
        }

        deserializer.deserialize_any(Items(PhantomData)).map(Self)
    }
}
