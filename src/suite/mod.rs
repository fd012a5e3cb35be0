//! Finds test files, names them, parses them in parallel and selects cases.

mod bundled;
mod digest;
mod find;
mod root;
mod select;

pub use bundled::unpack_bundled;
pub use find::FindError;
pub use root::CONFIG_FILE;
pub use select::{Selection, TestFile, load};
