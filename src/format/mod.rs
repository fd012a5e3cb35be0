//! The front ends. Each turns a file's text into a [`crate::plan::Plan`], or into all of the file's errors.

mod amber;
mod context;
mod diagnostic;
mod load;
mod piglit;
pub mod text;
mod vacuity;

pub use context::TestLocation;
pub use diagnostic::{Diagnostic, Severity, Span, render};
#[cfg(any(test, fuzzing))]
pub use load::parse;
pub use load::{Format, Parsed, Strictness, load};
pub use piglit::{Inexpressible, standalone_source, write_cl};
