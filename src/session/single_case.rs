//! One case, found by its id and run with no record and no console.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::error::SessionError;
use super::header::file_entry;
use super::target_run::TargetRun;
use crate::execute::{Conditions, LoadedFile};
use crate::format::{Severity, Strictness};
use crate::host::SpareWorkers;
use crate::outcome::{CaseResult, FileEntry, Incident, TargetId};
use crate::plan::{Case, CaseName, ExternalSuite, FileId, Plan};
use crate::schedule::{Event, Job};
use crate::source::{Digests, Selection, Suite, TestFile, TestRequest};

/// One case, with its file.
#[derive(Clone)]
pub struct SingleCase {
    pub file: FileEntry,
    pub path: PathBuf,
    /// It has that one case.
    pub plan: Plan,
}

impl SingleCase {
    /// Each of the file's selected cases.
    pub fn all_in(suite: &Suite, file: &TestFile) -> Result<Vec<Self>, SessionError> {
        let invalid = || SessionError::InvalidCase(file.render(|severity| severity == Severity::Error));
        let mut plan = suite.plan(file, |_| true).ok_or_else(invalid)?;
        let cases = std::mem::take(&mut plan.cases).into_iter();
        Ok(cases
            .map(|case| Self {
                file: file_entry(file),
                path: file.listing.path.clone(),
                plan: Plan { cases: vec![case], ..plan.clone() },
            })
            .collect())
    }

    pub fn all_at(path: &Path) -> Result<Vec<Self>, SessionError> {
        let suite = Suite::of_file(path, None)?;
        suite.files.first().map_or(Ok(Vec::new()), |file| Self::all_in(&suite, file))
    }

    pub fn case(&self) -> &Case {
        &self.plan.cases[0]
    }

    /// A generated case is found whatever `tests` are, and so is one of the suite that holds the working directory.
    pub fn find(id: &str, tests: &TestRequest) -> Result<(Suite, Self), SessionError> {
        let source_in = |places: &[PathBuf]| {
            let mut own =
                TestRequest { depth: tests.depth, program: tests.program.clone(), ..TestRequest::default() };
            own.add_source_of(id, places).map(|_| own)
        };
        match Self::find_in(id, source_in(&[]).as_ref().unwrap_or(tests)) {
            Err(missing @ SessionError::NothingSelected(_)) => {
                let nearby = source_in(&[".".into()]).filter(|it| it.bundled_files.is_empty());
                Self::find_in(id, &nearby.ok_or(missing)?)
            }
            found => found,
        }
    }

    fn find_in(id: &str, tests: &TestRequest) -> Result<(Suite, Self), SessionError> {
        // A file's id may hold `::` too, so each way of splitting the id is tried.
        let splits = id
            .match_indices("::")
            .map(|(at, _)| (FileId::new(&id[..at]), [CaseName::new(&id[at + 2..])].into()));
        let selection = Selection { only: Some(HashMap::from_iter(splits)), ..Selection::default() };
        let suite = Suite::open(tests, &selection, Strictness::Normal, Digests::Wanted(""))?;
        let file = suite.files.iter().min_by_key(|file| file.first_error.is_some());
        let case = file.map(|file| Self::all_in(&suite, file)).transpose()?.into_iter().flatten().next();
        let missing = SessionError::NothingSelected(
            "no case has this id; `clcheck list` shows those in these paths, and with --suite all the generated ones",
        );
        match case {
            Some(case) if case.file.external.is_none() => Ok((suite, case)),
            _ if id.contains("::") && ExternalSuite::of_name(id).is_some() => {
                Err(SessionError::OwnProgram(id.to_owned()))
            }
            _ => Err(missing),
        }
    }

    /// One attempt. `on_result` hears of it before the worker has gone, and not at all if it was stopped.
    /// Returns the loss of that worker after its verdict, if it was lost.
    pub fn run(
        &self,
        conditions: Conditions,
        workers: SpareWorkers,
        mut on_result: impl FnMut(CaseResult),
    ) -> Result<Option<Incident>, SessionError> {
        let load = || Ok(LoadedFile { id: self.file.id.clone(), plan: self.plan.clone() });
        let mut lost = None;
        let on_event = |event| match event {
            Event::Case(result, _) => on_result(result),
            Event::Incident(incident) => lost = Some(incident),
            Event::Progress { .. } | Event::DeviceLost(_) => {}
        };
        TargetRun::once_each(TargetId(0), conditions).run(vec![Job::of(load)], workers, on_event)?;
        Ok(lost)
    }
}
