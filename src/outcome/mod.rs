//! What happened to each case, and the run record that every report is made from.
//! The serialised form of these types is a promise to users; `docs/reference/record.md` describes it.

mod cause;
mod claim;
mod columns;
mod environment;
mod excerpt;
mod finding;
mod header;
mod journal;
mod lists;
mod merge;
mod name;
mod output;
mod program;
mod quotation;
mod record;
mod result;
mod resume;
mod sameness;
mod signature;
mod spirv_tools;
mod symptom;

pub use cause::{Cause, CauseScope};
pub use claim::{Claim, Sightings, Topic, TopicKind};
pub use environment::{shown_command, shown_environment, shown_login, shown_message};
pub use excerpt::Excerpt;
pub use finding::{ApiFailure, Finding, Loss, OtherReason, Outcome};
pub use header::{FileEntry, MergedFrom, Options, RunHeader, ShardEntry, Target, TargetId};
pub use journal::{Entry, Journal, JournalError, Start};
pub use lists::{Baseline, Lists, Prediction, Row, RowAlternative, RowStatus};
pub use merge::{LoadedRecord, MergeError, merge};
pub use name::ShortName;
pub use output::{BuildOutput, Output, StackFrame};
pub use program::{ProgramFault, ProgramReport, Subtest};
pub use quotation::Quotation;
pub use record::{Ending, Incident, Record};
pub use result::{Attempt, CallTrail, CaseResult, ReducedTest};
pub use resume::{ResumeError, Resumption, resume};
pub use signature::{FailureSignature, Precision};
pub use spirv_tools::{SpirvCompiler, SpirvTools};
