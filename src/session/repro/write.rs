//! Finds one case, runs it, and writes what a driver's makers need to see it fail.

use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

use super::recorded::recorded;
use super::reduction::{prune, reduce};
use super::trial::{Trial, Trials};
use crate::compare::Mode;
use crate::host::Stop;
use crate::outcome::{Outcome, Target};
use crate::plan::{Body, printable};
use crate::report::{findings, print};
use crate::repro::{
    FolderUse, GeneratedFile, GeneratedFolder, Note, Observation, SuiteBoundary, regression_test, reproducer,
};
use crate::session::error::SessionError;
use crate::session::settings::Settings;
use crate::session::single_case::SingleCase;
use crate::spirv;

pub struct ReproSettings {
    pub id: String,
    pub output: PathBuf,
    pub copy_outside_files: bool,
    /// The case is not run, and its failure is taken from here.
    pub record: Option<PathBuf>,
    /// The user has said where the tests are, which a record says too.
    pub names_tests: bool,
}

pub fn write_reproducer(repro: &ReproSettings, mut settings: Settings) -> Result<(), SessionError> {
    let (id, output) = (repro.id.as_str(), &repro.output);
    let folder = GeneratedFolder::open(output, FolderUse::Reproducer).map_err(io::Error::from)?;
    let (suite, mut case, stored) = match &repro.record {
        Some(path) => recorded(id, path, &mut settings, repro.names_tests).map(|it| (it.0, it.1, Some(it.2))),
        None => SingleCase::find(id, &settings.tests).map(|(suite, case)| (suite, case, None)),
    }?;
    let is_sweep = matches!(case.case().body, Body::Sweeps(_));
    if is_sweep {
        // No mode loosens a generated case, so none may loosen the test that is cut from it.
        settings.options.compare = Mode::Strict;
    }
    let trials = if stored.is_some() { Trials::none(&settings) } else { Trials::new(&settings, &suite)? };
    let trial = stored.map_or_else(|| trials.first_to_fail(&case), Ok)?;
    if let (Body::Calls(calls), Some(script)) = (&mut case.plan.cases[0].body, &trial.shrunk) {
        calls.script = Arc::new(script.clone());
    }
    let scratch = tempfile::tempdir()?;
    let trial = match &trial.reduced {
        Some((outcome, test)) => {
            case = SingleCase::all_at(&findings::write_one(*outcome, test, scratch.path())?)?
                .into_iter()
                .next()
                .unwrap_or(case);
            // The user's options are part of the file by now.
            let target = trial.target.clone().map(|it| Target { build_options: String::new(), ..it });
            let trial = Trial { target, ..trial };
            if trials.has_device() { trials.again(&trial, &case)? } else { trial }
        }
        None => trial,
    };
    let reduced = is_sweep.then(|| reduce(&case, settings.tests.depth, &trial, &trials)).transpose()?;
    let pruned = prune(&case, &trial, &trials)?;

    let own = (pruned.as_ref().unwrap_or(&case), &trial);
    let (written_case, written_trial) = reduced.as_ref().map_or(own, |it| (&it.case, &it.trial));
    let written_case = &as_built(written_case, trial.target.as_ref(), &settings)?;
    let boundary = SuiteBoundary::around(&written_case.path, &written_case.plan, repro.copy_outside_files);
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

/// On the SPIR-V route the driver's fault is in what it made of the module, so that is what is written.
fn as_built(
    case: &SingleCase,
    target: Option<&Target>,
    settings: &Settings,
) -> Result<SingleCase, SessionError> {
    let (mut case, stop) = (case.clone(), &Stop::default());
    let Some(target) = target.filter(|it| it.spirv.is_some()) else { return Ok(case) };
    let target =
        Target { spirv: Some(spirv::find_tools(settings.spirv_command.as_deref(), stop)?), ..target.clone() };
    for id in case.case().programs.clone() {
        let program = &mut case.plan.programs[id.0];
        let language =
            program.admit(&target.device, settings.options.clc_version).unwrap_or(program.language.lowest());
        let module = spirv::translate(program, &target, language, (settings.deadlines.build, stop));
        let unreproducible =
            |cause| SessionError::Unreproducible { id: case.file.id.to_string(), cause: Box::new(cause) };
        if let Some(module) = module.map_err(unreproducible)? {
            *program = module;
        }
    }
    Ok(case)
}

/// Runs `test.cl` away from the suite, as its readers will, so that the note can say if it ends in
/// another way than the case. A hang is not waited for twice.
fn run_test(
    test: &GeneratedFile,
    trial: &Trial,
    trials: &Trials,
) -> Result<Option<Observation>, SessionError> {
    let Some(target) =
        trial.target.as_ref().filter(|_| trials.has_device() && trial.outcome() != Some(Outcome::Timeout))
    else {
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
