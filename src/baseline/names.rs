//! The ways in which a file or a case may be named: by its id, as Piglit does, or as deqp-runner
//! does. Piglit lower-cases a subtest's name, and deqp-runner turns its commas into `-`.

use std::borrow::Cow;

use super::patterns::with_literal_dots;
use crate::outcome::FileEntry;
use crate::plan::{CaseName, Pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Id,
    Piglit,
}

/// What Piglit's tester calls a case. It has `(null)` for one without a name.
pub fn subtest_name(case: &CaseName) -> Cow<'_, str> {
    match case.as_str() {
        "#1" => "(null)".into(),
        unnamed if unnamed.starts_with('#') => format!("(null) {unnamed}").into(),
        name => name.into(),
    }
}

impl Spelling {
    /// Piglit's, for a file that Piglit has a name for.
    pub fn usual_for(file: &FileEntry) -> Self {
        if file.piglit_name.is_some() { Self::Piglit } else { Self::Id }
    }

    pub(super) fn of_row(name: &str) -> Self {
        if name.to_lowercase().starts_with("program@") { Self::Piglit } else { Self::Id }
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
            (Self::Piglit, Some(name)) => format!("{name}@{}", subtest_name(case)),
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

/// Whether a row is about a test of Piglit's that is not a program test, such as `api@clcreatebuffer`.
pub(super) fn is_foreign(name: &str) -> bool {
    let file = name.split("::").next().unwrap_or_default().to_lowercase();
    let is_program_test = ["program@execute@", "program@build@"].iter().any(|group| file.starts_with(group));
    file.contains('@') && !is_program_test
}

/// The case that a row means. The closest spelling wins, since names may differ in a comma or in
/// letter case alone.
pub(super) fn find_case<'f>(file: &'f FileEntry, name: &str) -> Option<&'f CaseName> {
    let folds: [fn(&str) -> String; 4] = [
        str::to_owned,
        |name| name.replace(',', "-"),
        str::to_lowercase,
        |name| name.replace(',', "-").to_lowercase(),
    ];
    let cases = || file.cases.iter().chain(&file.left_out);
    cases().find(|case| case.as_str() == name).or_else(|| {
        let is_spelt = |fold: fn(&str) -> String| cases().find(|case| fold(&subtest_name(case)) == name);
        let loosest = folds[3](name);
        let is_alike = || cases().find(|case| folds[3](&subtest_name(case)) == loosest);
        folds.into_iter().find_map(is_spelt).or_else(is_alike)
    })
}

/// Whether a skips or flakes list takes in a case or, with no case, the whole file. A line that is
/// exactly a name counts too, so that one with `+` or `(` in it can be pasted; if it is a case's id,
/// it means that case alone.
pub fn is_listed(patterns: &[Pattern], file: &FileEntry, case: Option<&CaseName>) -> bool {
    if patterns.is_empty() {
        return false;
    }
    let mut names: Vec<String> = [file.id.to_string()].into_iter().chain(file.piglit_name.clone()).collect();
    names.extend(case.map(|case| file.id.case(case)));
    if let Some(case) = case.filter(|_| file.piglit_name.is_some()) {
        let name = Spelling::Piglit.case(file, case);
        names.extend([name.replace(',', "-"), name.to_lowercase(), name]);
    }
    let own_ids = with_literal_dots(&format!("{}::", file.id));
    patterns.iter().any(|pattern| {
        let is_id = |case: &&CaseName| with_literal_dots(&file.id.case(case)) == pattern.as_str();
        let may_be_id = [&own_ids, file.id.as_str()].iter().any(|start| pattern.as_str().starts_with(start));
        let matches = names.iter().any(|name| pattern.is_match(name) || pattern.as_str() == name);
        let named = (matches && may_be_id).then(|| file.cases.iter().chain(&file.left_out).find(is_id));
        named.flatten().map_or(matches, |named| Some(named) == case)
    })
}
