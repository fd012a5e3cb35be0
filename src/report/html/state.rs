//! How a cell looks: the console's word for it, and a colour that says how much it matters.

use std::fmt;

use serde::{Serialize, Serializer};

use super::grid::Cell;
use crate::baseline::Verdict;
use crate::outcome::Outcome;
use crate::report::verdict;

/// From what matters most. Each is a class in the style sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tone {
    Bad,
    Fixed,
    Warn,
    Missing,
    Known,
    Good,
    Skip,
    #[default]
    Absent,
}

impl fmt::Display for Tone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Serialize for Tone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct CaseState {
    pub tone: Tone,
    pub word: &'static str,
}

impl From<Cell<'_>> for CaseState {
    fn from(cell: Cell) -> Self {
        let case = match cell {
            Cell::Absent => return Self::default(),
            Cell::NotRun => return Self { tone: Tone::Missing, word: "not run" },
            Cell::Done(case) => case,
        };
        let tone = match (case.verdict, case.result.outcome()) {
            (Verdict::New | Verdict::Changed(_), _) => Tone::Bad,
            (Verdict::Fixed(_), _) => Tone::Fixed,
            (Verdict::Known(_), _) => Tone::Known,
            (Verdict::Fine, Outcome::Pass) => Tone::Good,
            (Verdict::Fine, Outcome::Skip) => Tone::Skip,
            (Verdict::Fine | Verdict::Flake | Verdict::Tolerated, _) => Tone::Warn,
        };
        Self { tone, word: verdict::word(case) }
    }
}
