//! What an outcome means for this driver: baselines, skips and flakes in deqp-runner's formats.
//! Apart from the reading of those files, all of it is a pure function of the record.

mod assessment;
mod binding;
mod diff;
mod names;
mod patterns;
mod rows;
#[cfg(test)]
mod tests;
mod update;
mod verdict;

pub use assessment::{Assessment, Judged};
pub use binding::{BoundBaseline, Staleness};
pub use diff::{CaseChange, Change, Diff, longest_build};
pub use names::{Spelling, is_listed, subtest_name};
pub use patterns::read_patterns;
pub use rows::{ListError, gone_names, parse_baseline};
pub use update::{Edits, update};
pub use verdict::{ExpectedStatus, Verdict};
