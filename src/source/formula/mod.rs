//! The formulas of a test, such as `= log1p(exp(x))`. Each becomes an expression of a random kernel's
//! tree, which its interpreter works out with the references of the built-ins.

mod calculate;
mod parser;
#[cfg(test)]
mod tests;
mod typing;

pub use calculate::calculate;
