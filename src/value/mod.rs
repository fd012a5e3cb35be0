//! OpenCL's data types, their literals and their rounding.
//! A single value travels as its bit pattern in a `u64`, beside the [`Scalar`] that gives it meaning.

mod float;
mod layout;
pub mod literal;
mod scalar;

pub use float::{FloatFormat, Narrowing};
pub use layout::{Lane, Layout, MemberShape, Packing, VECTOR_WIDTHS};
pub use scalar::Scalar;
