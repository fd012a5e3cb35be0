//! Finds test files, names them, parses them in parallel, selects cases and splits them into shards.

mod bundled;
mod catalogue;
mod digest;
mod find;
mod generated;
mod piglit_name;
mod root;
mod select;
mod shard;

pub use bundled::unpack_bundled;
pub use catalogue::Catalogue;
pub use find::FindError;
pub use generated::load_builtins;
pub use root::CONFIG_FILE;
pub use select::{Selection, Suite, TestFile, load};
pub use shard::Shard;
