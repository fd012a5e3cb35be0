//! Source lines as the record keeps them, so that a report can show them without the tests.

use serde::{Deserialize, Serialize};

use crate::plan::Line;

/// Consecutive lines of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub path: String,
    pub first_line: Line,
    /// Long ones are cut short.
    pub lines: Vec<String>,
    /// The lines that a finding or a build log points at.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<Line>,
}
