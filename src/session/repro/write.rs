//! Finds one case, runs it, and writes what a driver's makers need to see it fail.

use std::collections::HashMap;
use std::path::Path;

use super::reduction::reduce;
use super::trial::{SingleCase, Trial, Trials};
use crate::builtins;
use crate::compare::Mode;
use crate::format::Strictness;
use crate::outcome::{Outcome, Target};
use crate::plan::{CaseName, FileId, printable};
use crate::report::print;
use crate::repro::{Folder, Note, Observation, Reduction, Subject, regression_test, reproducer};
use crate::session::error::SessionError;
use crate::session::settings::Settings;
use crate::source::{Digests, Selection, Suite, TestRequest};

pub fn write_reproducer(id: &str, mut settings: Settings, output: &Path) -> Result<(), SessionError> {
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
    let folder = Folder::claim(output)?;
    let (suite, case) = find(id, &settings.tests)?;
    let trials = Trials::new(&settings, &suite)?;
    let trial = trials.first_to_fail(&case)?;
    let reduced = builtin.map(|_| reduce(&case, settings.tests.depth, &trial, &trials)).transpose()?;

    let subject = trials.subject(id, reduced.as_ref().map_or(&case, |it| &it.case), trial.target.as_ref());
    let part = reduced.as_ref().map(|it| (it.part, it.trial.outcome()));
    let verdict = write(subject, part, &trial, &trials, &folder)?;
    let evidence = match &trial.observation {
        Observation::Ran { explanation: text, .. } | Observation::NoDevice { cause: text } => text,
    };
    let device = trial.target.as_ref().map_or(String::new(), |target| format!("{id} on {}", target.device));
    let written = format!("The reproducer is in {}; start with its README.md.", output.display());
    let lines = [&device, evidence, &verdict, &written].map(|line| printable(line).into_owned());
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

/// Returns the note's verdict.
fn write(
    subject: Subject,
    part: Option<(Reduction, Option<Outcome>)>,
    trial: &Trial,
    trials: &Trials,
    folder: &Folder,
) -> Result<String, SessionError> {
    let reproducer = reproducer(subject).map_err(|cause| SessionError::Unreproducible {
        id: subject.id.to_owned(),
        cause: Box::new(cause),
    })?;
    // Before the folder is cleared, since the case's own headers may lie in it.
    let test = regression_test(subject);
    folder.clear()?;
    reproducer.files.iter().try_for_each(|file| folder.write(file).map(drop))?;
    let test = match test {
        Ok(file) => Ok(outcome_of_test(&folder.write(&file)?, trial, trials)?),
        Err(reason) => Err(reason),
    };
    let command: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let observation = &trial.observation;
    let note = Note { subject, reproducer: &reproducer, observation, part, test, command: &command };
    folder.write(&note.file())?;
    Ok(note.verdict())
}

/// The written test is run too, so that the note can say if it differs. A hang is not waited for twice.
fn outcome_of_test(path: &Path, trial: &Trial, trials: &Trials) -> Result<Option<Outcome>, SessionError> {
    let Some(target) = trial.target.as_ref().filter(|_| trial.outcome() != Some(Outcome::Timeout)) else {
        return Ok(None);
    };
    let case = match SingleCase::all_at(path) {
        Err(SessionError::InvalidCase(_)) => return Ok(Some(Outcome::Invalid)),
        cases => cases?.into_iter().next(),
    };
    // The user's options are part of the file by now.
    let target = Target { build_options: String::new(), ..target.clone() };
    case.map_or(Ok(None), |case| Ok(trials.run(&case, target)?.outcome()))
}
