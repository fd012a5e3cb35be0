//! Writes a case as one self-contained `.cl` file in Piglit's format, with clcheck's extensions only
//! where the case needs them. What the format would judge otherwise is refused, not approximated.

mod config;
mod file;
mod inline;
mod sections;
mod signature;
#[cfg(test)]
mod tests;
mod values;

pub use file::{Inexpressible, TEST_FILE, regression_test};
