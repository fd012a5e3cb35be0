//! A build of Khronos's conformance tests: its programs, and the tests that each one lists.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::catalogue::{ProgramFile, ProgramTest, TreeError};
use super::cts_list::{CtsList, CtsRow, PROGRAM_PREFIX, RowChoice, WIMPY};
use crate::device::DeviceKind;
use crate::host::{Environment, Launcher, OutputStream, ProgramCall};
use crate::outcome::Loss;
use crate::plan::{CaseName, ExternalOrigin, ExternalSuite, FileId, Requirement};

/// Listing opens no device, so it is over at once.
const LISTING_LIMIT: Duration = Duration::from_secs(20);
const MOST_TESTS_PER_PROGRAM: usize = 10_000;
/// The programs, options and tests that ask for as much memory as the device claims to have.
const GREEDY: [&str; 4] = ["allocations", "max_images", "min_max_mem_alloc_size", "thread_dimensions"];

#[derive(Clone, Debug, Default)]
pub struct CtsTree {
    pub folder: PathBuf,
    /// A path, or the short name of one of the CTS's own lists. With none, every program runs whole.
    pub list: Option<PathBuf>,
    pub is_wimpy: bool,
    /// A program may need these just to load.
    pub environment: Environment,
}

/// By their names, less `test_`.
pub(super) type CtsPrograms = BTreeMap<String, PathBuf>;

impl CtsTree {
    fn walk(&self) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
        WalkDir::new(&self.folder)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != "CMakeFiles")
    }

    pub(super) fn programs(&self) -> Result<CtsPrograms, TreeError> {
        let mut programs = CtsPrograms::new();
        for entry in self.walk() {
            let unreadable = |path: Option<&Path>, cause| TreeError::Unreadable {
                path: path.unwrap_or(&self.folder).to_owned(),
                cause,
            };
            let entry = entry
                .map_err(|error| unreadable(error.path().map(Path::to_owned).as_deref(), error.into()))?;
            let name = entry.file_name().to_str().and_then(|name| name.strip_prefix(PROGRAM_PREFIX));
            let Some(name) = name.filter(|name| !name.contains('.') && entry.path().is_file()) else {
                continue;
            };
            let path = path::absolute(entry.path()).map_err(|cause| unreadable(None, cause))?;
            // Its mode is not looked at, so that one which has lost that in a copy fails aloud.
            let is_another = |other: &PathBuf| other.canonicalize().ok() != path.canonicalize().ok();
            if let Some(other) = programs.insert(name.to_owned(), path.clone()).filter(is_another) {
                return Err(TreeError::TwoBuilds(other, path));
            }
        }
        if programs.is_empty() { Err(TreeError::NoPrograms(self.folder.clone())) } else { Ok(programs) }
    }

    /// One for each program and set of options.
    pub(super) fn files(
        &self,
        programs: &CtsPrograms,
        is_wanted: impl Fn(&FileId) -> bool,
    ) -> Result<Vec<ProgramFile>, TreeError> {
        let list = match &self.list {
            Some(name) => CtsList::read(&self.find_list(name))?,
            None => CtsList::of_all(programs.keys()),
        };
        let names = BTreeSet::from_iter(list.rows.iter().map(|row| &row.program));
        let listed = |name: &String| match programs.get(name) {
            Some(program) => self.tests_of(program),
            None => Err(format!(
                "{PROGRAM_PREFIX}{name} is on the list, and is not built in {}",
                self.folder.display()
            )),
        };
        let tests: BTreeMap<_, _> = names.into_par_iter().map(|name| (name, listed(name))).collect();
        let chosen = list.choose(|row| tests[&row.program].as_ref().ok())?;
        let file = |(id, row, choice): (FileId, &CtsRow, RowChoice)| {
            let program = programs.get(&row.program).cloned().unwrap_or_default();
            let cases = tests[&row.program]
                .as_ref()
                .map(|known| self.cases(row, choice, known.len()))
                .map_err(String::clone);
            ProgramFile::new(id, self.origin(), &program, cases)
        };
        Ok(Vec::from_iter(chosen.into_iter().filter(|it| is_wanted(&it.0)))
            .into_par_iter()
            .map(file)
            .collect())
    }

    fn find_list(&self, name: &Path) -> PathBuf {
        let own = format!("opencl_conformance_tests_{}.csv", name.display());
        let found = || self.walk().flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(&own));
        (!name.is_file()).then(found).flatten().map_or(name.to_owned(), DirEntry::into_path)
    }

    fn tests_of(&self, program: &Path) -> Result<BTreeSet<String>, String> {
        let launcher = Launcher { environment: self.environment.clone(), ..Launcher::default() };
        let arguments = &["--list".to_owned()];
        let call =
            ProgramCall { program, arguments, folder: program.parent(), variables: Environment::new() };
        let (mut tests, mut last_words) = (BTreeSet::new(), String::new());
        let ended = launcher.run_program(&call, LISTING_LIMIT, |stream, line| {
            match line
                .strip_prefix('\t')
                .filter(|name| stream == OutputStream::Stdout && !name.contains(char::is_whitespace))
            {
                Some(name) if tests.len() <= MOST_TESTS_PER_PROGRAM => drop(tests.insert(name.to_owned())),
                None if !line.is_empty() => last_words = format!(": {line}"),
                _ => {}
            }
        });
        let cause = match ended.map(|ended| ended.map(|it| it.end)) {
            _ if tests.len() > MOST_TESTS_PER_PROGRAM => format!("it has more than {MOST_TESTS_PER_PROGRAM}"),
            Ok(Some(Loss::Exited { status: 0 })) if !tests.is_empty() => return Ok(tests),
            Ok(Some(Loss::Exited { status: 0 }) | None) => format!("it names none{last_words}"),
            Ok(Some(loss)) => format!("it {loss}{last_words}"),
            Err(error) => error.to_string(),
        };
        Err(format!("`{} --list` does not give its tests: {cause}", program.display()))
    }

    fn cases(
        &self,
        row: &CtsRow,
        RowChoice { tests, mut options }: RowChoice,
        known: usize,
    ) -> Vec<ProgramTest> {
        if self.is_wimpy && !options.iter().any(|it| WIMPY.contains(&it.as_str())) {
            options.insert(0, WIMPY[0].to_owned());
        }
        let case = |(name, kind): (String, Option<DeviceKind>)| ProgramTest {
            needs_whole_device: options
                .iter()
                .chain([&row.program, &name])
                .any(|it| GREEDY.contains(&it.as_str())),
            name: CaseName::new(&name),
            // `conversions` has one test, would take its name for that of a conversion, and would then test nothing.
            arguments: (known > 1).then_some(&name).into_iter().chain(&options).cloned().collect(),
            requirement: kind.map(Requirement::Kind),
        };
        tests.into_iter().map(case).collect()
    }

    fn origin(&self) -> ExternalOrigin {
        let mut flags = vec!["--cts".to_owned(), self.folder.display().to_string()];
        flags.extend(self.list.iter().flat_map(|list| ["--cts-list".to_owned(), list.display().to_string()]));
        flags.extend(self.is_wimpy.then(|| "--cts-wimpy".to_owned()));
        ExternalOrigin { suite: ExternalSuite::Cts, flags }
    }
}
