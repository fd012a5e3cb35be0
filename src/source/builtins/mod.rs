//! Generated tests of the built-in functions. A table row says what a function takes and what it
//! must give; from that come its inputs, its kernel and a plan. It needs no driver and judges nothing.

mod call;
mod catalogue;
mod cts;
mod emit;
mod exact;
mod function;
mod inputs;
mod kernel;
mod latitude;
mod lower;
mod reference;
mod table;
#[cfg(test)]
mod tests;

pub use catalogue::{Builtins, UnknownBuiltin};
pub use emit::{FailedCall, PartSize, cut_down, sample};
pub use exact::ExactFunction;
pub use lower::{ID_PREFIX, ids, plans};
