//! Puts a record into words and files. Text from tests and drivers is made harmless here.

mod causes;
mod console;
mod coverage;
pub mod deqp;
mod device_changes;
mod devices;
mod diff;
mod disagreement;
mod explain;
mod file;
pub mod findings;
pub mod html;
pub mod junit;
pub mod piglit;
mod stdout;
mod summary;
mod sweep;
mod tester;
mod verdict;

pub use console::Console;
pub use coverage::describe_coverage;
pub use devices::describe_inventory;
pub use diff::describe_diff;
pub use explain::{describe_output, explain as explain_case, headline, line_of};
pub use file::ReportFile;
pub use stdout::{print, unless_reader_left};
pub use tester::{TesterOutput, TesterResult};
