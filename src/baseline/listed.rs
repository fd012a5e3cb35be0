//! Works out which files and cases a skips or flakes list takes in, in time that grows with the list
//! plus the tests. A line that is exactly a case's name means that case alone, and one that starts with
//! a file's id and `::` means nothing outside that file.

use std::collections::{BTreeSet, HashMap, HashSet};

use aho_corasick::AhoCorasick;
use regex::{RegexSet, RegexSetBuilder};

use super::list_file::ListError;
use super::names::{case_names, readings};
use super::patterns::{ListLine, names_a_case};
use crate::outcome::{FileEntry, Lists};
use crate::plan::{CaseName, ExternalSuite, FileId, PlainText};

const MOST_EXPRESSIONS: usize = 2000;
const MOST_COMPILED_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Skips,
    Flakes,
}

#[derive(Default)]
pub struct ListedCases {
    files: HashSet<FileId>,
    cases: HashMap<FileId, HashSet<CaseName>>,
    /// The indices of the lines that matched.
    used: HashSet<usize>,
    /// Those of them that are exactly a case's name.
    exact: HashSet<usize>,
}

impl ListedCases {
    /// A list that is past the limits was refused when it was read, so here it takes in nothing.
    pub fn of(patterns: &[String], lists: &Lists, files: &[FileEntry]) -> Self {
        Self::within_limits(patterns, lists, files).unwrap_or_default()
    }

    /// With no case, whether the whole file is listed.
    pub fn has(&self, file: &FileId, case: Option<&CaseName>) -> bool {
        self.files.contains(file)
            || case.zip(self.cases.get(file)).is_some_and(|(case, cases)| cases.contains(case))
    }

    fn within_limits(patterns: &[String], lists: &Lists, files: &[FileEntry]) -> Option<Self> {
        let mut listed = Self::default();
        if patterns.is_empty() {
            return Some(listed);
        }
        // A pasted name may hold `+` or `(`, so a line is tried as it stands too.
        let mut by_text: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, pattern) in patterns.iter().enumerate() {
            let texts = BTreeSet::from_iter(
                PlainText::of(pattern).map(|it| it.text).into_iter().chain([pattern.clone()]),
            );
            texts.into_iter().for_each(|text| by_text.entry(text).or_default().push(index));
        }
        let is_shipped: Vec<bool> = patterns.iter().map(|it| lists.shipped.contains(it)).collect();
        let reaches = |index: usize, file: &FileEntry| file.suite.is_some() || !is_shipped[index];
        let named = |file: &FileEntry, names: &[String]| {
            let lines = names.iter().filter_map(|name| by_text.get(name)).flatten().copied();
            lines.filter(|&index| reaches(index, file)).collect::<Vec<_>>()
        };
        for (file, case) in files.iter().flat_map(|file| file.all_cases().map(move |case| (file, case))) {
            listed.add(file, Some(case), named(file, &case_names(file, case)));
        }
        listed.exact.clone_from(&listed.used);

        // The case that such a line names may be in another shard.
        let is_name = |pattern: &String| lists.confined.contains(pattern) && file_part(pattern).is_none();
        let rest = patterns.iter().enumerate().filter(|it| !listed.exact.contains(&it.0) && !is_name(it.1));
        let matcher = LineMatcher::new(rest.collect())?;
        let ids: HashSet<&str> = files.iter().map(|file| file.id.as_str()).collect();
        let scope = |pattern: &String| {
            file_part(pattern).filter(|id| ids.contains(id.as_str()) || lists.confined.contains(pattern))
        };
        let scopes: Vec<Option<String>> = patterns.iter().map(scope).collect();
        for file in files {
            let matching = |names: &[String]| {
                let lines = names.iter().flat_map(|name| matcher.lines_matching(name));
                lines
                    .filter(|&index| reaches(index, file))
                    .filter(|&index| scopes[index].as_ref().is_none_or(|id| id == file.id.as_str()))
                    .collect::<Vec<_>>()
            };
            let names = Vec::from_iter(file.names().map(str::to_owned));
            listed.add(file, None, [named(file, &names), matching(&names)].concat());
            for case in file.all_cases() {
                listed.add(file, Some(case), matching(&case_names(file, case)));
            }
        }
        Some(listed)
    }

    fn add(&mut self, file: &FileEntry, case: Option<&CaseName>, lines: Vec<usize>) {
        match case {
            _ if lines.is_empty() => return,
            Some(case) => self.cases.entry(file.id.clone()).or_default().insert(case.clone()),
            None => self.files.insert(file.id.clone()),
        };
        self.used.extend(lines);
    }
}

/// Holds a list to the limits, and notes in `lists` which of its lines match nothing, which are confined,
/// and which are shipped. `files` are all that were read, and `exists` knows the names of the others too.
pub fn survey(
    lines: Vec<ListLine>,
    kind: ListKind,
    files: &[FileEntry],
    exists: impl Fn(&str) -> bool,
    lists: &mut Lists,
) -> Result<Vec<String>, ListError> {
    let patterns: Vec<String> = lines.iter().map(|line| line.pattern.clone()).collect();
    lists.confined.extend(patterns.iter().filter(|it| file_part(it).is_some_and(|id| exists(&id))).cloned());
    // A line that the user has too keeps its full reach.
    let (shipped, own): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.is_shipped);
    let shipped = shipped.into_iter().map(|line| &line.pattern).filter(|it| !lists.skips.contains(it));
    lists.shipped.extend(shipped.cloned());
    for line in own {
        lists.shipped.remove(&line.pattern);
    }
    let too_many = || ListError::TooManyPatterns {
        place: lines.last().map(|it| it.place.clone()).unwrap_or_default(),
        most: MOST_EXPRESSIONS,
    };
    let ListedCases { used, exact, .. } =
        ListedCases::within_limits(&patterns, lists, files).ok_or_else(too_many)?;
    lists.confined.extend(exact.into_iter().map(|index| patterns[index].clone()));
    let read: HashSet<&str> = files.iter().flat_map(FileEntry::names).collect();
    let mut suites = Vec::from_iter(files.iter().flat_map(|file| &file.external).map(|it| it.suite));
    suites.dedup();
    for (_, ListLine { place, pattern, .. }) in
        lines.iter().enumerate().filter(|(index, _)| !used.contains(index))
    {
        let text = PlainText::of(pattern).map_or(pattern.clone(), |plain| plain.text);
        let is_elsewhere =
            readings(&text).iter().any(|(file, _)| !read.contains(file.as_str()) && exists(file));
        // Only a run shows which subtests one of Piglit's programs has, and none can be skipped alone.
        let is_unknowable = ExternalSuite::of_name(&text).is_some_and(|suite| {
            !suites.contains(&suite) || (suite == ExternalSuite::Piglit && kind == ListKind::Flakes)
        });
        if !is_elsewhere && !is_unknowable {
            lists.idle.push(format!("{place}: {text}"));
        }
    }
    Ok(patterns)
}

/// What a line has before its `::`, if it is one name and not a choice of several.
fn file_part(pattern: &str) -> Option<String> {
    let is_choice = pattern.replace(r"\|", "").split('|').skip(1).any(names_a_case);
    let start = pattern.split_once("::").filter(|_| !is_choice)?.0;
    Some(PlainText::of(start).map_or(start.to_owned(), |plain| plain.text))
}

struct LineMatcher {
    plain: Vec<(usize, PlainText)>,
    texts: AhoCorasick,
    /// The line of each expression.
    others: Vec<usize>,
    expressions: RegexSet,
}

impl LineMatcher {
    fn new(patterns: Vec<(usize, &String)>) -> Option<Self> {
        let plain: Vec<_> =
            patterns.iter().filter_map(|&(index, pattern)| Some((index, PlainText::of(pattern)?))).collect();
        let (others, expressions): (Vec<usize>, Vec<&String>) =
            patterns.into_iter().filter(|it| PlainText::of(it.1).is_none()).unzip();
        let expressions = Some(expressions).filter(|all| all.len() <= MOST_EXPRESSIONS)?;
        let expressions = RegexSetBuilder::new(expressions)
            .size_limit(MOST_COMPILED_BYTES)
            .dfa_size_limit(MOST_COMPILED_BYTES)
            .build()
            .ok()?;
        Some(Self {
            texts: AhoCorasick::new(plain.iter().map(|it| &it.1.text)).ok()?,
            plain,
            others,
            expressions,
        })
    }

    fn lines_matching<'m>(&'m self, name: &'m str) -> impl Iterator<Item = usize> + 'm {
        let plain = self.texts.find_overlapping_iter(name).filter_map(|found| {
            let (line, PlainText { at_start, at_end, .. }) = &self.plain[found.pattern()];
            ((!at_start || found.start() == 0) && (!at_end || found.end() == name.len())).then_some(*line)
        });
        plain.chain(self.expressions.matches(name).into_iter().map(|index| self.others[index]))
    }
}
