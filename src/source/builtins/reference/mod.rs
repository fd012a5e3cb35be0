//! The arithmetic behind the table's answers, where no crate has it as OpenCL defines it.

pub mod big;
pub mod powers;
mod rounding;
pub mod span;
pub mod special;
pub mod turns;

pub use rounding::{Rounding, fused, sum};
