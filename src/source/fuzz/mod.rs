//! Random kernels whose results are known without a second driver: a generator, an interpreter that
//! is its oracle, and a reducer. To the rest of clcheck, such a kernel is an ordinary plan.

mod catalogue;
mod generate;
pub(super) mod interpret;
mod lower;
mod reduce;
mod seeds;
#[cfg(test)]
mod tests;
pub(super) mod tree;

pub use catalogue::RandomKernels;
pub use seeds::Seeds;
