//! Pure judgement of bytes against an expectation. A mismatch is data; reports put it into words.

mod agreement;
mod batch;
mod deadline;
mod fingerprint;
mod interpolation;
mod judge;
mod measure;
mod mismatch;
mod mode;
mod picture;
mod place;
mod printed;
mod ruling;
mod sample;
mod screen;
mod sieve;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod values;
mod wrong_results;

pub use batch::{Results, judge_batch};
pub use fingerprint::Fingerprint;
pub use judge::judge;
pub use mismatch::{Difference, Differences, Fault, InputValue, Mismatch, PrintedMismatch};
pub use mode::Mode;
pub use picture::{Pictures, draw};
pub use place::name_places;
pub use printed::judge_printed;
pub use tally::Tally;
pub use wrong_results::{Accuracy, WrongResult, WrongResults};
