//! Pure judgement of bytes against an expectation. A mismatch is data; reports put it into words.

mod judge;
mod measure;
mod mismatch;
mod mode;
mod picture;
mod printed;
#[cfg(test)]
mod tests;
mod values;

pub use judge::judge;
pub use mismatch::{Difference, Differences, Fault, Mismatch, PrintedMismatch};
pub use mode::Mode;
pub use picture::{Pictures, draw};
pub use printed::judge_printed;
