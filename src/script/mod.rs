//! The small part of C in which tests of the host API are written. One text is the test, its report
//! and its reproducer: a worker interprets it, and a C compiler takes it as it is.

mod answer;
mod call_log;
mod constants;
mod entry_points;
mod library;
mod parser;
mod syntax;
mod types;

pub use answer::{ScriptEnd, WrongAnswer, pattern_byte};
pub use call_log::{CallLog, LoggedCall};
pub use constants::newest_constants;
pub use entry_points::{EntryPoint, Returns};
pub use library::LIBRARY;
pub use parser::{parse_statements, tokens};
pub use syntax::{Arithmetical, CDeclaration, CStatement, Expression, ExpressionForm, Helper, Prefix};
pub use types::CType;
