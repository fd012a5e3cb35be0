//! Puts a record into words and files. Text from tests and drivers is made harmless here.

mod console;
mod devices;
mod explain;
mod file;
pub mod junit;
mod summary;

pub use console::Console;
pub use devices::describe_inventory;
pub use explain::{describe_output, headline};
pub use file::ReportFile;
pub use summary::Counts;
