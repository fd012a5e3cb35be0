//! What a sweep found, as the run record keeps it.

use serde::{Deserialize, Serialize};

use super::Fingerprint;
use super::mismatch::{InputValue, Number};
use crate::plan::RuleClass;

/// The result that came closest to its limit, or went furthest past it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// Finite, because JSON has no infinity.
    pub worst_ulp: f64,
    /// `None` where the specification sets no limit.
    pub limit_ulp: Option<f64>,
    pub inputs: Vec<InputValue>,
}

impl Accuracy {
    pub const MOST_ULP: f64 = 1e30;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongResults {
    /// Which of the case's sweeps this is.
    pub sweep: usize,
    pub inputs: u64,
    pub wrong_inputs: u64,
    pub forms: usize,
    pub wrong_forms: Vec<String>,
    pub examples: Vec<WrongResult>,
    /// The firmest class among all the wrong results. `None` in older records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<RuleClass>,
    /// `None` in older records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongResult {
    /// Its place among the sweep's inputs, from which they can be made again.
    pub row: u64,
    pub form: String,
    /// The name of the output, and the lane of a vector.
    pub output: String,
    pub lane: Option<usize>,
    pub inputs: Vec<InputValue>,
    /// The exact value, or the values that would have been right.
    pub expected: String,
    pub actual: Number,
    pub error_ulp: Option<f64>,
    pub rule: String,
    /// `None` in older records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<RuleClass>,
}
