//! Finds one case, runs it, and writes what a driver's makers need to see it fail.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use super::reduction::reduce;
use super::trial::{SingleCase, Trial, Trials};
use crate::compare::Mode;
use crate::format::Strictness;
use crate::outcome::{Outcome, Target};
use crate::plan::{CaseName, FileId, printable};
use crate::report::print;
use crate::repro::{
    FolderUse, GeneratedFile, GeneratedFolder, Note, Observation, SuiteBoundary, regression_test, reproducer,
};
use crate::session::error::SessionError;
use crate::session::settings::Settings;
use crate::source::builtins;
use crate::source::{Digests, Selection, Suite, TestRequest};

pub fn write_reproducer(
    id: &str,
    mut settings: Settings,
    output: &Path,
    copy_outside_files: bool,
) -> Result<(), SessionError> {
    let builtin = builtins::ids().find(|file| is_in(id, file));
    if let Some(file) = &builtin {
        settings.tests = TestRequest {
            builtins: vec![file.as_str().into()],
            depth: settings.tests.depth,
            ..TestRequest::default()
        };
        // No mode loosens a generated case, so none may loosen the test that is cut from it.
        settings.options.compare = Mode::Strict;
    }
    let folder = GeneratedFolder::open(output, FolderUse::Reproducer).map_err(io::Error::from)?;
    let (suite, case) = find(id, &settings.tests)?;
    let trials = Trials::new(&settings, &suite)?;
    let trial = trials.first_to_fail(&case)?;
    let reduced = builtin.map(|_| reduce(&case, settings.tests.depth, &trial, &trials)).transpose()?;

    let (written_case, written_trial) = reduced.as_ref().map_or((&case, &trial), |it| (&it.case, &it.trial));
    let boundary = SuiteBoundary::around(&written_case.path, &written_case.plan, copy_outside_files);
    let subject = trials.subject(id, written_case, trial.target.as_ref(), &boundary);
    let mut reproducer = reproducer(subject)
        .map_err(|cause| SessionError::Unreproducible { id: id.to_owned(), cause: Box::new(cause) })?;
    let test = regression_test(subject);
    let test_run = test.as_ref().map_or(Ok(None), |file| run_test(file, &trial, &trials))?;
    let note = Note {
        subject,
        reproducer: &reproducer,
        observation: &trial.observation,
        part: reduced.as_ref().map(|it| (it.part, it.trial.outcome())),
        test: test
            .as_ref()
            .map(|_| test_run.as_ref().filter(|it| !it.is_like(&written_trial.observation)))
            .map_err(|&reason| reason),
        arguments: &Vec::from_iter(
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()),
        ),
    };
    let (verdict, missing, note) = (note.verdict(), note.missing_files(), note.file());
    reproducer.files.extend(test.into_iter().chain([note]));
    reproducer.inputs.push(case.path.clone());
    folder.write(&reproducer.files, &reproducer.inputs).map_err(io::Error::from)?;

    let missing = missing.map_or(String::new(), |(advice, list)| format!("{advice}\n{list}"));
    let evidence = match &trial.observation {
        Observation::Ran { explanation: text, .. } | Observation::NoDevice { cause: text } => text,
    };
    let device = trial.target.as_ref().map_or(String::new(), |target| format!("{id} on {}", target.device));
    let written = format!("The reproducer is in {}; start with its README.md.", output.display());
    let lines = [&device, evidence, &verdict, &missing, &written].map(|line| printable(line).into_owned());
    print(&lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect::<String>())?;
    Ok(())
}

fn is_in(id: &str, file: &FileId) -> bool {
    id.strip_prefix(file.as_str()).is_some_and(|rest| rest.starts_with("::"))
}

fn find(id: &str, tests: &TestRequest) -> Result<(Suite, SingleCase), SessionError> {
    // A file's id may hold `::` too, so each way of splitting the id is tried.
    let splits =
        id.match_indices("::").map(|(at, _)| (FileId::new(&id[..at]), [CaseName::new(&id[at + 2..])].into()));
    let selection = Selection { only: Some(HashMap::from_iter(splits)), ..Selection::default() };
    let suite = Suite::open(tests, &selection, Strictness::Normal, Digests::Unwanted)?;
    let file = suite.files.iter().min_by_key(|file| file.first_error.is_some());
    let case = file.map(|file| SingleCase::all_in(&suite, file)).transpose()?.into_iter().flatten().next();
    let missing = SessionError::NothingSelected(
        "no case has this id; `clcheck list` shows those in these paths, and with --suite builtins the generated ones",
    );
    Ok((suite, case.ok_or(missing)?))
}

/// Runs `test.cl` away from the suite, as its readers will, so that the note can say if it ends in
/// another way than the case. A hang is not waited for twice.
fn run_test(
    test: &GeneratedFile,
    trial: &Trial,
    trials: &Trials,
) -> Result<Option<Observation>, SessionError> {
    let Some(target) = trial.target.as_ref().filter(|_| trial.outcome() != Some(Outcome::Timeout)) else {
        return Ok(None);
    };
    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join(&test.path);
    fs::write(&path, &test.bytes)?;
    let case = match SingleCase::all_at(&path) {
        Err(SessionError::InvalidCase(explanation)) => {
            return Ok(Some(Observation::Ran {
                outcome: Outcome::Invalid,
                findings: Vec::new(),
                explanation,
            }));
        }
        cases => cases?.into_iter().next(),
    };
    // The user's options are part of the file by now.
    let target = Target { build_options: String::new(), ..target.clone() };
    case.map(|case| Ok(trials.run(&case, target)?.observation)).transpose()
}
