//! Picks the few lines of a test that explain a failure: the case, its kernels, and what a build
//! log points at. The plan says where a case lies, so no format's syntax is read here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::Excerpt;
use crate::plan::{Line, SourceText};

const MOST_LINES: usize = 100;
const MOST_BLOCK_LINES: usize = 30;
const MOST_CHARACTERS: usize = 200;
const MOST_MARKS: usize = 6;
/// The lines that are shown on each side of a marked one.
const CONTEXT: usize = 2;

/// How Clang, and the EDG front end of older NVIDIA and AMD drivers, place an error.
static ERROR_PLACE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)([^\s:"]+)"?(?::(\d+):\d+|, line (\d+))"#).expect("it is a valid expression")
});

#[derive(Default)]
pub struct Quotation {
    /// In the order of first mention.
    files: Vec<Quoted>,
}

#[derive(Default)]
struct Quoted {
    path: String,
    lines: BTreeMap<Line, String>,
    marked: BTreeSet<Line>,
}

/// A file, or the part of one that comes after `lines_before` lines.
struct Passage<'t> {
    path: &'t str,
    lines: Vec<&'t str>,
    lines_before: usize,
}

impl<'t> Passage<'t> {
    fn new(path: &'t str, text: &'t str, lines_before: usize) -> Self {
        Self { path, lines: text.lines().collect(), lines_before }
    }

    fn index_of(&self, line: Line) -> Option<usize> {
        line.0.checked_sub(self.lines_before + 1).filter(|&index| index < self.lines.len())
    }
}

impl Quotation {
    /// The lines of a case in a test file, and those that its findings blame.
    pub fn add_case(&mut self, path: &str, text: &str, lines: RangeInclusive<Line>, blamed: &BTreeSet<Line>) {
        let whole = Passage::new(path, text, 0);
        let (Some(first), Some(last)) = (whole.index_of(*lines.start()), whole.index_of(*lines.end())) else {
            return;
        };
        let own = Passage { path, lines: whole.lines[first..=last.max(first)].to_vec(), lines_before: first };
        for &line in blamed.iter().take(MOST_MARKS) {
            self.mark(if first < last && lines.contains(&line) { &own } else { &whole }, line);
        }
        self.add_lines(&own, 0..own.lines.len());
    }

    /// The lines that `log` points at, and `kernels`. Failing both, the end of the program, since
    /// a kernel that a macro defines is usually there.
    pub fn add_programs(&mut self, sources: &[&SourceText], kernels: &BTreeSet<&str>, log: &str) {
        let passages: Vec<_> =
            sources.iter().map(|it| Passage::new(&it.origin, &it.text, it.lines_before)).collect();
        let mut found_any = false;
        // Drivers rename a source, so only with a single one is it sure which the log means.
        if let [only] = &passages[..] {
            for line in places_in(log).filter(|&line| only.index_of(line).is_some()).take(MOST_MARKS) {
                self.mark(only, line);
                found_any = true;
            }
        }
        for passage in &passages {
            for span in kernels.iter().filter_map(|kernel| definition(&passage.lines, kernel)) {
                self.add_lines(passage, span);
                found_any = true;
            }
        }
        if let Some(passage) = passages.first().filter(|_| !found_any) {
            let follows =
                |index: &usize| self.is_quoted(passage.path, Line(passage.lines_before + index + 1));
            let after_case = (0..passage.lines.len()).rfind(follows).map_or(0, |index| index + 1);
            let first = passage.lines.len().saturating_sub(MOST_BLOCK_LINES).max(after_case);
            self.add_lines(passage, first..passage.lines.len());
        }
    }

    fn is_quoted(&self, path: &str, line: Line) -> bool {
        self.files.iter().any(|file| file.path == path && file.lines.contains_key(&line))
    }

    fn mark(&mut self, passage: &Passage, line: Line) {
        let Some(index) = passage.index_of(line) else { return };
        let has_text = |index: &usize| passage.lines.get(*index).is_some_and(|it| !it.trim().is_empty());
        let first = (index.saturating_sub(CONTEXT)..index).find(has_text).unwrap_or(index);
        let last = (index..=index + CONTEXT).rfind(has_text).unwrap_or(index);
        self.add_lines(passage, first..=last);
        self.file(passage.path).marked.insert(line);
    }

    fn add_lines(&mut self, passage: &Passage, indices: impl Iterator<Item = usize>) {
        let room = MOST_LINES.saturating_sub(self.files.iter().map(|file| file.lines.len()).sum());
        let lines = indices.take(MOST_BLOCK_LINES.min(room)).filter_map(|index| {
            Some((Line(passage.lines_before + index + 1), shortened(passage.lines.get(index)?)))
        });
        let known = &mut self.file(passage.path).lines;
        for (number, text) in lines {
            known.entry(number).or_insert(text);
        }
    }

    fn file(&mut self, path: &str) -> &mut Quoted {
        let index = self.files.iter().position(|file| file.path == path).unwrap_or_else(|| {
            self.files.push(Quoted { path: path.to_owned(), ..Quoted::default() });
            self.files.len() - 1
        });
        &mut self.files[index]
    }

    pub fn finish(self) -> Vec<Excerpt> {
        let mut excerpts = Vec::new();
        for Quoted { path, lines, marked } in self.files {
            let lines: Vec<_> = lines.into_iter().collect();
            excerpts.extend(lines.chunk_by(|a, b| a.0.0 + 1 == b.0.0).map(|run| Excerpt {
                path: path.clone(),
                first_line: run[0].0,
                lines: run.iter().map(|line| line.1.clone()).collect(),
                marked: run.iter().map(|line| line.0).filter(|line| marked.contains(line)).collect(),
            }));
        }
        excerpts
    }
}

/// The lines that a build log names, leaving out those of headers.
fn places_in(log: &str) -> impl Iterator<Item = Line> {
    ERROR_PLACE.captures_iter(log).filter_map(|place| {
        let is_header = Path::new(&place[1]).extension().is_some_and(|it| it == "h" || it == "inc");
        let number = place.get(2).or(place.get(3)).filter(|_| !is_header)?;
        number.as_str().parse().ok().map(Line)
    })
}

/// The lines from `void NAME(` to the brace that closes it.
fn definition(lines: &[&str], name: &str) -> Option<std::ops::Range<usize>> {
    let defines = |index: usize, at: usize| {
        let (before, after) = (&lines[index][..at], lines[index][at + name.len()..].trim_start());
        let earlier = if before.trim().is_empty() { lines[index.saturating_sub(1)] } else { before };
        after.starts_with('(')
            && !before.ends_with("void")
            && earlier.split_whitespace().next_back() == Some("void")
    };
    let first =
        (0..lines.len()).find(|&index| lines[index].match_indices(name).any(|it| defines(index, it.0)))?;
    let mut depth = 0;
    let length = lines[first..].iter().position(|line| {
        depth += line.matches('{').count().cast_signed() - line.matches('}').count().cast_signed();
        depth <= 0 && line.contains('}')
    });
    Some(first..length.map_or(lines.len(), |length| first + length + 1))
}

fn shortened(line: &str) -> String {
    console::truncate_str(line.trim_end(), MOST_CHARACTERS + " ...".len(), " ...").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "/*!\n[test]\nname: a\n[test]\nname: b\narg_out: 0\n\n\n\n!*/\n\
                        kernel void other() { k(); }\nkernel void\nk (int a) {\n  if (a) {\n  }\n}\n\n\n\nlast\n";

    /// Each excerpt's first line, its length and its marks.
    fn outline(quotation: Quotation) -> Vec<(usize, usize, Vec<usize>)> {
        let outline =
            |it: Excerpt| (it.first_line.0, it.lines.len(), it.marked.iter().map(|it| it.0).collect());
        quotation.finish().into_iter().map(outline).collect()
    }

    fn programs(text: &str, lines_before: usize, kernel: &str, log: &str) -> Quotation {
        let mut quotation = Quotation::default();
        let source = SourceText { origin: "a.cl".to_owned(), text: text.into(), lines_before };
        quotation.add_programs(&[&source], &[kernel].into(), log);
        quotation
    }

    #[test]
    fn a_case_comes_with_its_kernel() {
        let mut quotation = programs(FILE, 0, "k", "");
        quotation.add_case("a.cl", FILE, Line(4)..=Line(6), &[Line(6), Line(0), Line(99)].into());
        assert_eq!(outline(quotation), [(4, 3, vec![6]), (13, 4, vec![])]);
    }

    #[test]
    fn a_build_log_marks_lines_of_the_program_but_not_of_headers() {
        let log = "x.h:112:1: note\nerror: /tmp/x.cl:120:3: bad\n\"y.cl\", line 7: error";
        assert_eq!(outline(programs(FILE, 100, "absent", log)), [(120, 1, vec![120])]);
    }

    #[test]
    fn without_a_kernel_to_find_the_program_is_quoted_after_its_tests() {
        let mut quotation = Quotation::default();
        quotation.add_case("a.cl", FILE, Line(4)..=Line(6), &[].into());
        let source = SourceText { origin: "a.cl".to_owned(), text: FILE.into(), lines_before: 0 };
        quotation.add_programs(&[&source], &["absent"].into(), "");
        assert_eq!(outline(quotation), [(4, 17, vec![])]);
    }

    #[test]
    fn long_kernels_and_lines_are_cut() {
        let text = format!("void k() {{\n{}", format!("{}\n", "é".repeat(500)).repeat(500));
        let excerpts = programs(&text, 0, "k", "").finish();
        assert_eq!(excerpts[0].lines.len(), MOST_BLOCK_LINES);
        assert_eq!(excerpts[0].lines[1], "é".repeat(MOST_CHARACTERS) + " ...");
    }
}
