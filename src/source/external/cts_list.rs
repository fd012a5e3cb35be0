//! The CTS's lists of what to run: rows of `[DEVICE_TYPE,] TITLE, PROGRAM [WORD...]`. A word that names
//! tests chooses them, and any other is an option of the program.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::catalogue::TreeError;
use crate::device::DeviceKind;
use crate::format::text::{self, span_of};
use crate::format::{self, Diagnostic, Span};
use crate::plan::{ExternalSuite, FileId};

pub const PROGRAM_PREFIX: &str = "test_";
pub const WIMPY: [&str; 2] = ["-w", "--wimpy"];
/// What follows these is a place on one machine, so it stays out of ids.
const PATH_OPTIONS: [&str; 2] = ["--compilation-cache-path", "--compilation-program"];
const HEADINGS: [&str; 5] = ["name", "title", "command", "program", "path"];
const KINDS: [(&str, Option<DeviceKind>); 5] = [
    ("CL_DEVICE_TYPE_CPU", Some(DeviceKind::Cpu)),
    ("CL_DEVICE_TYPE_GPU", Some(DeviceKind::Gpu)),
    ("CL_DEVICE_TYPE_ACCELERATOR", Some(DeviceKind::Accelerator)),
    ("CL_DEVICE_TYPE_DEFAULT", None),
    ("CL_DEVICE_TYPE_ALL", None),
];

#[derive(Default)]
pub struct CtsList {
    path: PathBuf,
    text: String,
    pub rows: Vec<CtsRow>,
}

#[derive(Default)]
pub struct CtsRow {
    /// Less `test_`.
    pub program: String,
    words: Vec<String>,
    kind: Option<DeviceKind>,
    span: Span,
}

/// What the rows with one id ask of their program.
pub struct RowChoice {
    /// Each with the only kind of device that it is for.
    pub tests: BTreeMap<String, Option<DeviceKind>>,
    pub options: Vec<String>,
}

impl CtsList {
    pub fn of_all<'n>(programs: impl Iterator<Item = &'n String>) -> Self {
        let rows = programs.map(|name| CtsRow { program: name.clone(), ..CtsRow::default() }).collect();
        Self { rows, ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self, TreeError> {
        let text =
            text::read(path).map_err(|cause| TreeError::Unreadable { path: path.to_owned(), cause })?;
        let (mut rows, mut errors) = (Vec::new(), Vec::new());
        let lines = text.lines().map(|line| (line, cells(line))).filter(|it| !it.1.is_empty());
        for (index, (line, cells)) in lines.enumerate() {
            match CtsRow::parse(&text, line, &cells) {
                Ok(row) => rows.push(row),
                // A row of headings.
                Err(_)
                    if index == 0
                        && cells
                            .iter()
                            .any(|cell| HEADINGS.iter().any(|it| cell.to_lowercase().contains(it)))
                        && !line.contains('/') => {}
                Err(error) => errors.push(error),
            }
        }
        if rows.is_empty() && errors.is_empty() {
            errors.push(Diagnostic::error(0..0, "this list names no program"));
        }
        let list = Self { path: path.to_owned(), text, rows };
        list.refuse(&errors).map(|()| list)
    }

    /// Each id once, with its first row. `tests_of` has nothing for a program that cannot list its tests.
    pub fn choose<'t>(
        &self,
        tests_of: impl Fn(&CtsRow) -> Option<&'t BTreeSet<String>>,
    ) -> Result<Vec<(FileId, &CtsRow, RowChoice)>, TreeError> {
        let (mut chosen, mut places, mut errors) =
            (Vec::<(_, &CtsRow, RowChoice)>::new(), HashMap::new(), Vec::new());
        for row in &self.rows {
            let choice = match tests_of(row).map(|known| row.choose(known)) {
                Some(Ok(choice)) => choice,
                Some(Err(error)) => {
                    errors.push(error);
                    continue;
                }
                None => RowChoice { tests: BTreeMap::new(), options: Vec::new() },
            };
            let id = row.id(&choice.options);
            let place = *places.entry(id.clone()).or_insert(chosen.len());
            match chosen.get_mut(place) {
                None => chosen.push((id, row, choice)),
                Some((_, _, earlier)) if earlier.options == choice.options => {
                    for (test, kind) in choice.tests {
                        earlier.tests.entry(test).or_insert(kind).take_if(|known| Some(*known) != kind);
                    }
                }
                Some((_, first, _)) => {
                    let error = Diagnostic::error(
                        row.span.clone(),
                        format!("two rows with other options have the id {id}"),
                    );
                    errors.push(error.with_related(first.span.clone(), "the first one"));
                }
            }
        }
        self.refuse(&errors).map(|()| chosen)
    }

    fn refuse(&self, errors: &[Diagnostic]) -> Result<(), TreeError> {
        let rendered =
            || TreeError::BadList(format::render(&self.path.display().to_string(), &self.text, errors));
        if errors.is_empty() { Ok(()) } else { Err(rendered()) }
    }
}

/// Those that are not empty. No command holds a separator, so one inside quotes only splits a title.
fn cells(line: &str) -> Vec<&str> {
    let starts_comment = |&(at, _): &(usize, &str)| !line[..at].ends_with(char::is_alphanumeric);
    let end = line.match_indices('#').find(starts_comment).map_or(line.len(), |it| it.0);
    line[..end]
        .split([',', ';', '\t'])
        .map(|cell| cell.trim().trim_matches('"').trim())
        .filter(|cell| !cell.is_empty())
        .collect()
}

impl CtsRow {
    fn parse(text: &str, line: &str, cells: &[&str]) -> Result<Self, Diagnostic> {
        let first_word =
            |cell: &str| cell.split_whitespace().next().unwrap_or_default().replace('\\', "/").to_lowercase();
        let program_of =
            |cell: &str| Some(first_word(cell).rsplit('/').next()?.strip_prefix(PROGRAM_PREFIX)?.to_owned());
        // A title may start with `test_` too.
        let commands = cells.iter().enumerate().filter_map(|(at, &cell)| Some((at, cell, program_of(cell)?)));
        let (at, cell, program) = commands
            .min_by_key(|(at, cell, _)| (!first_word(cell).contains('/'), *at == 0))
            .ok_or_else(|| {
                Diagnostic::error(span_of(text, line), "this row names no program")
                    .with_help("a row is `TITLE,FOLDER/test_NAME`, and a comment starts with `#`")
            })?;
        if let Some(extra) = cells.get(at + 1) {
            let error = Diagnostic::error(span_of(text, extra), "this row goes on after its command");
            return Err(
                error.with_help("options go in the command's own cell, and a comment starts with `#`")
            );
        }
        let words = cell.split_whitespace().skip(1).map(str::to_owned).collect();
        let kind = match KINDS.iter().find(|it| it.0.eq_ignore_ascii_case(cells[0])) {
            None if cells[0].to_uppercase().starts_with("CL_DEVICE_TYPE") => {
                return Err(Diagnostic::unknown(
                    span_of(text, cells[0]),
                    "type of device",
                    cells[0],
                    KINDS.map(|it| it.0),
                ));
            }
            known => known.and_then(|it| it.1),
        };
        Ok(Self { program, words, kind, span: span_of(text, cell) })
    }

    fn choose(&self, known: &BTreeSet<String>) -> Result<RowChoice, Diagnostic> {
        let (mut tests, mut options) = (Vec::new(), Vec::new());
        for word in &self.words {
            let start = word.strip_suffix('*').or((word == "all").then_some(""));
            let named = Vec::from_iter(
                known.iter().filter(|test| start.map_or(*test == word, |it| test.starts_with(it))),
            );
            match (named.is_empty(), start) {
                (false, _) => tests.extend(named),
                (true, None) => match known
                    .iter()
                    .find(|test| word.len() > 5 && strsim::damerau_levenshtein(test, word) <= 2)
                {
                    Some(test) => {
                        return Err(Diagnostic::error(
                            self.span.clone(),
                            format!("no test is named `{word}`; did you mean `{test}`?"),
                        ));
                    }
                    None => options.push(word.clone()),
                },
                (true, Some(_)) => {
                    return Err(Diagnostic::error(self.span.clone(), format!("no test matches `{word}`")));
                }
            }
        }
        let tests = if tests.is_empty() { known.iter().collect() } else { tests };
        Ok(RowChoice { tests: tests.into_iter().map(|test| (test.clone(), self.kind)).collect(), options })
    }

    /// A wimpy run has the ids of a full one, so that they can share a baseline.
    fn id(&self, options: &[String]) -> FileId {
        let (mut words, mut options) = (Vec::new(), options.iter().map(String::as_str));
        while let Some(option) = options.next() {
            if PATH_OPTIONS.contains(&option) {
                options.next();
            } else if !WIMPY.contains(&option) {
                words.push(
                    option.trim_start_matches('-').replace(|c: char| !c.is_alphanumeric() && c != '-', "_"),
                );
            }
        }
        let parts = [format!("{}{}", ExternalSuite::Cts.prefix(), self.program), words.join("-")];
        FileId::new(parts.join("/").trim_end_matches('/'))
    }
}
