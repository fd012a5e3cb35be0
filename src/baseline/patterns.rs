//! Skips and flakes lists as deqp-runner reads them: one unanchored regular expression a line.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::list_file::{ListError, SEPARATORS, meaningful_lines, read_list};
use super::rows::status;
use crate::format::Diagnostic;
use crate::format::text::span_of;
use crate::plan::is_piglit_name;

pub struct ListLine {
    /// Its file and line number.
    pub place: String,
    pub pattern: String,
    /// It comes with clcheck. The reader cannot tell, and leaves this to its caller.
    pub is_shipped: bool,
}

pub fn read_patterns(paths: &[PathBuf]) -> Result<Vec<ListLine>, ListError> {
    let mut reader = ListReader::default();
    paths.iter().try_for_each(|path| reader.read(path))?;
    Ok(reader.lines)
}

#[derive(Default)]
struct ListReader {
    lines: Vec<ListLine>,
    /// Lists may include each other.
    seen: HashSet<PathBuf>,
}

impl ListReader {
    fn read(&mut self, path: &Path) -> Result<(), ListError> {
        let text = read_list(path)?;
        if !self.seen.insert(path.canonicalize().unwrap_or(path.to_owned())) {
            return Ok(());
        }
        let mut errors = Vec::new();
        for (number, line) in meaningful_lines(&text) {
            // No name holds `# `; one that is repeated ends in ` #2`.
            let line = line
                .split_once("# ")
                .filter(|it| it.0.ends_with(char::is_whitespace))
                .map_or(line, |it| it.0.trim_end());
            let error = |message: String| Diagnostic::error(span_of(&text, line), message);
            if (line.ends_with(".txt") || line.ends_with(".txt.zst")) && !names_a_case(line) {
                match self.read(&path.with_file_name(line)) {
                    Err(cause @ ListError::Unreadable { .. }) => errors.push(error(cause.to_string())),
                    included => included?,
                }
            } else if line.rsplit_once(SEPARATORS).is_some_and(|(_, word)| status(word).is_some()) {
                let error = error("this line ends in a status".to_owned());
                errors.push(
                    error.with_help("a skips or flakes list has names only; statuses belong in a baseline"),
                );
            } else {
                match pattern(line) {
                    Ok(pattern) => {
                        let place = format!("{}:{number}", path.display());
                        self.lines.push(ListLine { place, pattern, is_shipped: false })
                    }
                    Err(cause) => errors.push(error(cause)),
                }
            }
        }
        ListError::check(path, &text, &errors)
    }
}

pub(super) fn names_a_case(line: &str) -> bool {
    line.contains("::") || is_piglit_name(line)
}

/// Names hold characters such as `|` and `(`. A pasted one that makes no sense as an expression is
/// taken to the letter, since `a::true||true` would otherwise match every case there is.
fn pattern(line: &str) -> Result<String, String> {
    const NEARLY_ALL: &str =
        "this line matches nearly every case; a heading starts with `#`, and a short name is `^NAME$`";
    let means_all = line.trim_start_matches('^').trim_end_matches('$') == ".*";
    let is_only_separators = line.replace(".*", "").chars().all(|c| ":/@^$ ".contains(c));
    if (is_only_separators && !means_all) || line.chars().count() == 1 {
        return Err(NEARLY_ALL.to_owned());
    }
    if !line.contains(|c| r"*+?()[]{}|^$\".contains(c)) {
        return Ok(line.replace('.', r"\."));
    }
    let strays = line.contains("::") && !line.contains(['(', '\\']) && !line.split('|').all(names_a_case);
    let fault = match regex_syntax::parse(line) {
        Ok(it) if it.properties().minimum_len() == Some(0) && !means_all => {
            "this line matches every case there is; look for a stray `|`, `*` or `?`".to_owned()
        }
        // A heading such as `[rusticl]` is a character class.
        Ok(it) if it.properties().minimum_len() == Some(1) && it.properties().look_set().is_empty() => {
            NEARLY_ALL.to_owned()
        }
        Ok(_) if !strays => return Ok(line.to_owned()),
        Ok(_) => String::new(),
        Err(error) => format!(
            "bad regular expression: {}",
            error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ")
        ),
    };
    if names_a_case(line) { Ok(format!("{}$", regex::escape(line))) } else { Err(fault) }
}
