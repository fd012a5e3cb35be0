//! What an outcome means for this driver: baselines, skips and flakes in deqp-runner's formats.
//! Apart from the reading of those files, all of it is a pure function of the record.

mod assessment;
mod binding;
mod diff;
mod list_file;
mod listed;
mod names;
mod patch;
mod patterns;
mod rows;
mod subtests;
#[cfg(test)]
mod tests;
mod update;
mod verdict;

pub use assessment::{Assessment, Judged};
pub use binding::{BoundBaseline, Staleness};
pub use diff::{CaseChange, Change, Diff, longest_build};
pub use list_file::{ListError, compressed_form, read_list, read_list_bytes};
pub use listed::{ListKind, ListedCases, survey};
pub use names::Spelling;
pub use patch::Edits;
pub use patterns::read_patterns;
pub use rows::{gone_names, parse_baseline};
pub use update::update;
pub use verdict::{ExpectedStatus, Verdict};
