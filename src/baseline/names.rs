//! The ways in which a file or a case may be named: by its id, as Piglit does, or as deqp-runner
//! does. Piglit lower-cases a subtest's name, and deqp-runner turns its commas into `-`.

use std::collections::HashMap;

use crate::outcome::FileEntry;
use crate::plan::{CaseName, is_piglit_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Id,
    Piglit,
}

impl Spelling {
    /// Piglit's, for a file that Piglit has a name for.
    pub fn usual_for(file: &FileEntry) -> Self {
        if file.piglit_name.is_some() { Self::Piglit } else { Self::Id }
    }

    pub(super) fn of_row(name: &str) -> Self {
        if is_piglit_name(name) { Self::Piglit } else { Self::Id }
    }

    /// The name of a file's row.
    pub fn file(self, file: &FileEntry) -> String {
        match (self, &file.piglit_name) {
            (Self::Piglit, Some(name)) => name.clone(),
            // It would read as a comment or, to a spreadsheet, as a formula or a quotation.
            _ if file.id.as_str().starts_with(['#', ' ', '=', '+', '-', '@', '"']) => {
                format!("./{}", file.id)
            }
            _ => file.id.to_string(),
        }
    }

    /// The name of a case's row, with its commas still in.
    pub fn case(self, file: &FileEntry, case: &CaseName) -> String {
        match (self, &file.piglit_name) {
            (Self::Piglit, Some(name)) if file.is_piglit_program() && *case == CaseName::whole_program() => {
                name.clone()
            }
            (Self::Piglit, Some(name)) => format!("{name}@{}", case.as_subtest()),
            _ => format!("{}::{case}", self.file(file)),
        }
    }
}

/// Every way to read a row's name as a file's name, and perhaps a case's.
pub(super) fn readings(name: &str) -> Vec<(String, Option<&str>)> {
    let name = name.strip_prefix("./").unwrap_or(name);
    let splits = |separator: &'static str| {
        let splits =
            name.rmatch_indices(separator).map(|(at, _)| (&name[..at], Some(&name[at + separator.len()..])));
        [(name, None)].into_iter().chain(splits).collect::<Vec<_>>()
    };
    let mut readings: Vec<_> = splits("::").into_iter().map(|(file, case)| (file.to_owned(), case)).collect();
    if Spelling::of_row(name) == Spelling::Piglit {
        readings.extend(splits("@").into_iter().map(|(file, case)| (file.to_lowercase(), case)));
    }
    readings
}

/// Finds the case that a row means. The closest spelling wins, since names may differ in a comma or in
/// letter case alone.
pub(super) struct CaseFinder<'f> {
    /// By name, and then by each of the [`Self::FOLDS`] of it.
    spellings: Vec<HashMap<String, &'f CaseName>>,
}

impl<'f> CaseFinder<'f> {
    const FOLDS: [fn(&str) -> String; 4] = [
        str::to_owned,
        |name| name.replace(',', "-"),
        str::to_lowercase,
        // Piglit reads two backslashes as one.
        |name| name.replace(',', "-").replace(r"\\", r"\").to_lowercase(),
    ];

    pub fn of(file: &'f FileEntry) -> Self {
        // In reverse, so that the first of two alike is kept.
        let cases = || file.all_cases().rev();
        let folded = Self::FOLDS.map(|fold| cases().map(|case| (fold(&case.as_subtest()), case)).collect());
        Self {
            spellings: [cases().map(|case| (case.to_string(), case)).collect()]
                .into_iter()
                .chain(folded)
                .collect(),
        }
    }

    pub fn find(&self, name: &str) -> Option<&'f CaseName> {
        let closest = |name: &str| {
            let exact = self.spellings.iter().find_map(|spellings| spellings.get(name));
            exact.or_else(|| self.spellings.last()?.get(&Self::FOLDS[3](name))).copied()
        };
        // deqp-runner cuts a name out of the tester's JSON, and leaves its escapes as they are.
        closest(name).or_else(|| closest(&serde_json::from_str::<String>(&format!("\"{name}\"")).ok()?))
    }
}

/// Every name of a case.
pub(super) fn case_names(file: &FileEntry, case: &CaseName) -> Vec<String> {
    let piglit = file.piglit_name.iter().flat_map(|name| case.piglit_names(name));
    [file.id.case(case)].into_iter().chain(piglit).collect()
}
