//! The front ends. Each turns a file's text into a [`crate::plan::Plan`], or into all of the file's errors.

mod amber;
mod context;
mod diagnostic;
mod formula;
mod load;
mod picture;
mod piglit;
pub mod text;
mod vacuity;

pub use context::TestLocation;
pub use diagnostic::{Diagnostic, Severity, Span, nearest, render};
pub use formula::{Calculated, Calculator, Formula, Operand, VectorType};
pub use load::{Format, Parsed, Strictness, load, parse};
pub use piglit::{
    Blank, BlankError, Filled, GENERIC_NAMES, Inexpressible, built_in, fill_blanks, generic_type,
    standalone_source, write_cl,
};
