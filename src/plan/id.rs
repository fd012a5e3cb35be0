//! The names of files and cases. An id is one line of printable text, whatever it was made from.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A file's path from its suite root, without the extension.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(String);

pub const FUZZ_PREFIX: &str = "fuzz/";

impl FileId {
    /// Its name is `fuzz/vN/...`, with a number as its last part.
    pub fn is_of_random_kernels(&self) -> bool {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let parts = Vec::from_iter(self.0.strip_prefix(FUZZ_PREFIX).into_iter().flat_map(|it| it.split('/')));
        matches!(parts[..], [version, _, block] if version.strip_prefix('v').is_some_and(is_number) && is_number(block))
    }

    pub fn new(path: &str) -> Self {
        Self(one_line(path))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `name` is its start, with or without the `prefix` of its suite, or its end.
    pub fn is_named(&self, prefix: &str, name: &Path) -> bool {
        let path = Path::new(self.as_str());
        path.starts_with(name) || path.starts_with(Path::new(prefix).join(name)) || path.ends_with(name)
    }

    pub fn stem(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The id of one of this file's cases.
    pub fn case(&self, name: &CaseName) -> String {
        format!("{self}::{name}")
    }
}

/// A case's name, distinct within its file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CaseName(String);

impl CaseName {
    pub fn new(name: &str) -> Self {
        Self(one_line(name))
    }

    /// The only case of a file that just has to build.
    pub fn build() -> Self {
        Self::new("build")
    }

    /// The only case of one of Piglit's C programs.
    pub fn whole_program() -> Self {
        Self::new("run")
    }

    /// The only case of a file that has errors.
    pub fn invalid() -> Self {
        Self::new("(invalid)")
    }

    /// What Piglit's tester calls it. That has `(null)` for a case without a name.
    pub fn as_subtest(&self) -> Cow<'_, str> {
        match self.as_str() {
            "#1" => "(null)".into(),
            unnamed if unnamed.starts_with('#') => format!("(null) {unnamed}").into(),
            name => name.into(),
        }
    }

    /// Its whole name below the file's name in Piglit: as deqp-runner, Piglit and the tester spell it.
    pub fn piglit_names(&self, file: &str) -> [String; 3] {
        let name = format!("{file}@{}", self.as_subtest());
        [name.replace(',', "-"), name.to_lowercase(), name]
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Makes the names of one file distinct. No format lets a name hold `#`, so the suffix is safe.
#[derive(Default)]
pub struct CaseNamer {
    uses: HashMap<String, usize>,
}

impl CaseNamer {
    pub fn next(&mut self, name: &str) -> CaseName {
        let name = one_line(name);
        let uses = self.uses.entry(name.clone()).or_default();
        *uses += 1;
        CaseName(match (name.as_str(), *uses) {
            ("", uses) => format!("#{uses}"),
            (_, 1) => name,
            (_, uses) => format!("{name} #{uses}"),
        })
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for CaseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether a test may have this word among its `tags`.
pub fn is_tag(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric) && word.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

fn one_line(text: &str) -> String {
    printable(text).replace('\t', " ").replace('\n', "\\n")
}

/// Spells out the characters that a terminal would obey or XML forbids. Tabs and newlines stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        (c.is_control() && c != '\t' && c != '\n')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if !is_unsafe(c) => safe.push(c),
            _ if c.is_ascii() => safe.push_str(&format!("\\x{:02x}", u32::from(c))),
            _ => safe.extend(c.escape_unicode()),
        }
    }
    Cow::Owned(safe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_and_missing_names_become_distinct() {
        let mut namer = CaseNamer::default();
        let names = ["a", "", "a", "b\x1b", ""].map(|name| namer.next(name).to_string());
        assert_eq!(names, ["a", "#1", "a #2", "b\\x1b", "#2"]);
    }
}
