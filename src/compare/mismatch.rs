//! How a result differs from what was expected. These types are part of the run record, so numbers
//! that JSON cannot hold, such as NaN and 64-bit integers, are kept as text.

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Pictures};
use crate::plan::Line;
use crate::value::Scalar;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub line: Line,
    pub subject: String,
    pub kernel: Option<String>,
    pub fault: Fault,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pictures: Option<Box<Pictures>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Values(Differences),
    /// The test expects a mismatch, and there was none.
    Matched,
    /// A distance between two whole objects is over its limit.
    Measure {
        name: String,
        value: String,
        limit: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Differences {
    pub element_type: String,
    /// What a value had to be, such as `within 2 ulp`.
    pub rule: String,
    pub elements: u64,
    pub wrong_elements: u64,
    /// The wrong elements that hold nothing but the poison they started with.
    pub unwritten_elements: u64,
    pub first: Vec<Difference>,
    /// Piglit's comparison accepts every one of the wrong values.
    pub piglit_passes: bool,
    /// `None` in older records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub element: u64,
    /// `None` for a scalar.
    pub lane: Option<usize>,
    /// Both in the kernel's words, such as `out[2].place.y`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    pub expected: Number,
    /// Other answers that would have been right.
    pub alternatives: Vec<Number>,
    pub actual: Number,
    pub ulp: Option<f64>,
    pub inputs: Vec<InputValue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Number {
    pub decimal: String,
    pub hex: String,
}

impl Number {
    pub fn new(scalar: Scalar, bits: u64) -> Self {
        Self { decimal: scalar.decimal(bits), hex: scalar.hex(bits) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputValue {
    pub label: String,
    /// The matching lane, or else all lanes of the matching element.
    pub values: Vec<Number>,
}

/// The first line at which printed output departs from what was expected. `None` is the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrintedMismatch {
    pub line: Line,
    pub expected: Option<String>,
    pub actual: Option<String>,
}
