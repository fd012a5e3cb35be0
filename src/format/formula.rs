//! What a front end needs of whatever works out formulas. That is the random kernels' interpreter,
//! which lies above the formats, so it is handed in.

use super::Diagnostic;
use crate::plan::{Data, Input};
use crate::value::{FloatFormat, Scalar};

/// An error's span counts from the start of the formula's text.
pub type Calculator = fn(&Formula) -> Result<Calculated, Diagnostic>;

/// A scalar type and a width.
pub type VectorType = (Scalar, usize);

pub struct Formula<'a> {
    pub text: &'a str,
    pub operands: &'a [Operand],
    pub gentype: Option<VectorType>,
    pub result: VectorType,
    /// Of elements.
    pub count: u64,
    /// What is left of the file's limit, in bytes.
    pub room: u64,
}

/// An argument that a formula may name.
pub struct Operand {
    pub names: Vec<String>,
    /// `None` for one that has no numbers of its own, such as `local` memory.
    pub data: Option<Data>,
}

#[derive(Default)]
pub struct Calculated {
    pub bits: Vec<u64>,
    /// The same before they were rounded; empty where they never were doubles.
    pub unrounded: Vec<f64>,
    /// The values that come of a signalling NaN, which no device need support.
    pub open: Vec<usize>,
    /// The formats in which an operand or a result is subnormal.
    pub subnormal: Vec<FloatFormat>,
    /// The first element that is a NaN whose bits the device may choose.
    pub free_nan: Option<usize>,
    /// Those of which each element of the result takes only its own element, or the only one.
    pub inputs: Vec<Input>,
    /// What it took of the room.
    pub cost: u64,
}
