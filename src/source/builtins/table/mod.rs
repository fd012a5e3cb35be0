//! Every built-in function, one row each, in a file for each section of the specification.

mod common;
mod conversion;
mod geometric;
mod integer;
mod math;
mod math_exact;
mod memory;
mod operator;
mod relational;
mod relaxed;
mod shuffle;

use super::function::Function;
use crate::value::Scalar::{self, Char, Double, Float, Half, Int, Long, Short, Uchar, Uint, Ulong, Ushort};

const ALL: &[Scalar] = &Scalar::ALL;
const FLOATS: &[Scalar] = &[Half, Float, Double];
const INTEGERS: &[Scalar] = &[Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong];

/// Rows of one name stand together.
pub fn all() -> Vec<Function> {
    let groups = [
        math::rows(),
        math_exact::rows(),
        integer::rows(),
        common::rows(),
        geometric::rows(),
        relational::rows(),
        shuffle::rows(),
        memory::rows(),
        conversion::rows(),
        operator::rows(),
        relaxed::rows(),
    ];
    let mut rows = Vec::new();
    for mut group in groups {
        group.sort_by_key(|row| row.spelt(1));
        rows.append(&mut group);
    }
    rows
}
