//! Whole pieces of work, from plain settings: a run, a merge of records, a reproducer, a debugger,
//! and the stand-in for Piglit's tester. Nothing here knows how the command line is written.

mod bless;
mod collector;
mod debug;
mod error;
mod evidence;
mod header;
mod lists;
mod outputs;
mod probe;
mod records;
pub mod repro;
mod rerun;
mod run;
mod settings;
mod signals;
mod single_case;
mod target_run;
mod targets;
pub mod tester;
mod watch;

pub use bless::{Blessing, bless};
pub use debug::debug;
pub use error::{Conclusion, SessionError};
pub use outputs::spoil_reports;
pub use records::{ReportSettings, merged_record, report};
pub use rerun::Failures;
pub use run::run;
pub use settings::{ListFlags, Settings, open_suite};
pub use targets::choose_devices;
pub use watch::watch;
