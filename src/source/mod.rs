//! Where tests come from: files, the suites that come with clcheck, and other suites' programs. It names
//! them, selects cases and splits them into shards. A plan is kept only while something needs it.

mod api;
pub mod builtins;
pub mod bundled;
mod dice;
mod digest;
mod drafting;
mod external;
mod files;
mod find;
mod formula;
mod fuzz;
mod generated;
mod listing;
mod pick;
mod piglit_name;
mod request;
mod root;
mod select;
mod shard;
mod smoke;
mod suite;
#[cfg(test)]
mod tests;
mod times;

pub use external::{CtsTree, ExternalTrees};
pub use formula::calculate;
pub use fuzz::{RandomKernels, Seeds};
pub use listing::{Listing, SuiteName};
pub use request::{SourceError, TestRequest};
pub use root::{CONFIG_FILE, root_of};
pub use select::{Selection, TagChoice};
pub use shard::Shard;
pub use smoke::LADDER_ID;
pub use suite::{CaseOutline, Digests, Suite, TestFile};
pub use times::EarlierTimes;
