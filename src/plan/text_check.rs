//! What a build's log or binary must and must not hold.

use std::fmt;

use super::{Line, Pattern};

#[derive(Clone, Debug)]
pub struct TextCheck {
    pub line: Line,
    pub text: BuildText,
    pub demand: Demand,
    pub pattern: Pattern,
    /// What a comment in the source asks about, if the check comes from one, such as "warning on line 3".
    pub diagnostic: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildText {
    Log,
    Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Present,
    /// After what the previous check of the same text matched.
    Next,
    Absent,
}

impl TextCheck {
    /// What is wrong if it does not hold.
    pub fn problem(&self) -> String {
        let Self { text, pattern, .. } = self;
        match (&self.diagnostic, self.demand) {
            (Some(diagnostic), Demand::Absent) => {
                format!("there must be no {diagnostic}, and {text} has one")
            }
            (Some(diagnostic), _) => format!("{text} has no {diagnostic}"),
            (None, Demand::Present) => format!("{text} does not match `{pattern}`"),
            (None, Demand::Next) => format!("{text} does not match `{pattern}` after the previous pattern"),
            (None, Demand::Absent) => format!("{text} matches `{pattern}`, and must not"),
        }
    }
}

impl BuildText {
    /// Those of `checks` that are about this text, and that `contents` fails.
    pub fn failed<'c>(self, checks: &'c [TextCheck], contents: &str) -> Vec<&'c TextCheck> {
        let mut end = 0;
        let fails = |check: &&TextCheck| {
            let start = if check.demand == Demand::Next { end } else { 0 };
            let found = check.pattern.end_of_match(contents, start);
            if check.demand == Demand::Absent {
                return found.is_some();
            }
            end = found.unwrap_or(end);
            found.is_none()
        };
        checks.iter().filter(|check| check.text == self).filter(fails).collect()
    }
}

impl fmt::Display for BuildText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Log { "the build log" } else { "the program's binary" })
    }
}
