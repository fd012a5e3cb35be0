//! What a case covers. This is data only: `coverage/` works it out and sums it up.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::device::Version;
use crate::plan::FormatCodes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TopicKind {
    Language,
    Feature,
    Extension,
    Spirv,
    ImageFormat,
    EntryPoint,
    Section,
    ApiSection,
    /// From a later release.
    #[serde(other)]
    Unknown,
}

impl fmt::Display for TopicKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Language => "OpenCL C",
            Self::Feature => "feature",
            Self::Extension => "extension",
            Self::Spirv => "SPIR-V",
            Self::ImageFormat => "image format",
            Self::EntryPoint => "entry point",
            Self::Section => "C section",
            Self::ApiSection => "API section",
            Self::Unknown => "other",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Topic {
    pub kind: TopicKind,
    pub name: String,
}

impl TopicKind {
    pub fn named(self, name: impl ToString) -> Topic {
        Topic { kind: self, name: name.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    #[serde(flatten)]
    pub topic: Topic,
    /// Those of the names that an extension or a feature adds which the test's code has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<String>,
}

/// What only an attempt can tell of its case's coverage.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sightings {
    /// Of the modules that the driver got.
    pub spirv_versions: Vec<Version>,
    /// All that the driver listed for the case's kinds of image.
    pub image_formats: BTreeSet<FormatCodes>,
}
