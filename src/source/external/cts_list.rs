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
        let lines = text
            .lines()
            .map(|line| (line, cells(line)))
            .filter(|it| it.1.first().is_some_and(|it| !it.starts_with('#')));
        for (index, (line, cells)) in lines.enumerate() {
            match CtsRow::parse(&text, line, &cells) {
                Ok(row) => rows.push(row),
                // A row of headings.
                Err(_) if index == 0 && cells.len() > 1 && !line.contains(['/', '_']) => {}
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
    line.split([',', ';', '\t'])
        .map(|cell| cell.trim().trim_matches('"').trim())
        .filter(|cell| !cell.is_empty())
        .collect()
}

impl CtsRow {
    fn parse(text: &str, line: &str, cells: &[&str]) -> Result<Self, Diagnostic> {
        let command = cells.iter().rev().find_map(|cell| {
            let mut words = cell.split_whitespace();
            let name = words.next()?.rsplit(['/', '\\']).next()?.to_lowercase();
            Some((name.strip_prefix(PROGRAM_PREFIX)?.to_owned(), words.map(str::to_owned).collect(), *cell))
        });
        let (program, words, cell) = command.ok_or_else(|| {
            Diagnostic::error(span_of(text, line), "this row names no program")
                .with_help("a row is `TITLE,FOLDER/test_NAME`, and a comment starts with `#`")
        })?;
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
                (true, None) => options.push(word.clone()),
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
