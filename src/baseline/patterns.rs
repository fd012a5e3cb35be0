//! Skips and flakes lists as deqp-runner reads them: one unanchored regular expression a line.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::ListError;
use super::rows::{meaningful_lines, status};
use crate::format::text::span_of;
use crate::format::{Diagnostic, text};
use crate::plan::Pattern;

pub fn read_patterns(paths: &[PathBuf]) -> Result<Vec<Pattern>, ListError> {
    let mut reader = Reader::default();
    paths.iter().try_for_each(|path| reader.read(path))?;
    Ok(reader.patterns)
}

#[derive(Default)]
struct Reader {
    patterns: Vec<Pattern>,
    /// Lists may include each other.
    seen: HashSet<PathBuf>,
}

impl Reader {
    fn read(&mut self, path: &Path) -> Result<(), ListError> {
        let text =
            text::read(path).map_err(|cause| ListError::Unreadable { path: path.to_owned(), cause })?;
        if !self.seen.insert(path.canonicalize().unwrap_or(path.to_owned())) {
            return Ok(());
        }
        let mut errors = Vec::new();
        for (_, line) in meaningful_lines(&text) {
            let error = |message: String| Diagnostic::error(span_of(&text, line), message);
            if line.ends_with(".txt") && !names_a_case(line) {
                match self.read(&path.with_file_name(line)) {
                    Err(cause @ ListError::Unreadable { .. }) => errors.push(error(cause.to_string())),
                    included => included?,
                }
            } else if line.rsplit_once(',').is_some_and(|(_, word)| status(word).is_some()) {
                let error = error("this line ends in a status".to_owned());
                errors.push(
                    error.with_help("a skips or flakes list has names only; statuses belong in a baseline"),
                );
            } else {
                match pattern(line) {
                    Ok(pattern) => self.patterns.push(pattern),
                    Err(cause) => errors.push(error(cause)),
                }
            }
        }
        ListError::check(path, &text, &errors)
    }
}

fn names_a_case(line: &str) -> bool {
    line.contains("::") || line.starts_with("program@")
}

/// Names hold characters such as `|` and `(`. A pasted one that makes no sense as an expression is
/// taken to the letter, since `a::true||true` would otherwise match every case there is.
fn pattern(line: &str) -> Result<Pattern, String> {
    let expression = with_literal_dots(line).parse::<Pattern>();
    let strays = line.contains("::") && !line.contains(['(', '\\']) && !line.split('|').all(names_a_case);
    let is_senseless = strays || expression.as_ref().map_or(true, |pattern| pattern.is_match(""));
    if names_a_case(line) && is_senseless { format!("{}$", regex::escape(line)).parse() } else { expression }
}

/// A line with no other special character is a plain name.
pub(super) fn with_literal_dots(line: &str) -> String {
    if line.contains(|c| r"*+?()[]{}|^$\".contains(c)) { line.to_owned() } else { line.replace('.', r"\.") }
}
