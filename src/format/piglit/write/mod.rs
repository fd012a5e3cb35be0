//! Writes a plan as one `.cl` file, with clcheck's extensions only where the plan needs them. What the
//! format would judge otherwise is refused, not approximated.

mod config;
mod file;
mod sections;
mod source;
#[cfg(test)]
mod tests;
mod values;

pub use file::{Inexpressible, write_cl};
pub use source::standalone_source;
pub use values::number;
