//! `repro`: finds one case, runs it, and writes what a driver's makers need to see it fail.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{RunArguments, SelectionArguments, SuiteArguments};
use super::error::{Error, Status};
use super::reduction::reduce;
use super::settings::{Settings, load_suite};
use super::start::print;
use super::trial::{Bench, Trial};
use crate::builtins;
use crate::compare::Mode;
use crate::config::{ClcVersion, Config, Seconds, Selector};
use crate::format::{Severity, Strictness};
use crate::outcome::{Outcome, ShortName, Target};
use crate::plan::{Depth, FileId, printable};
use crate::repro::{Folder, Note, Observation, Reduction, Subject, regression_test, reproducer};
use crate::suite::{self, Selection, Suite};

#[derive(Debug, Args)]
pub struct ReproArguments {
    /// The case, as `clcheck list` and the reports name it
    #[arg(value_name = "ID")]
    id: String,
    #[command(flatten)]
    suite: SuiteArguments,
    /// The folder to write: a new one, an empty one, or that of an earlier reproducer
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// For a case of `clcheck builtins`: how many inputs to try
    #[arg(long, default_value_t)]
    depth: Depth,

    /// The platform: its index, or part of its name
    #[arg(long, help_heading = "Device")]
    platform: Option<Selector>,
    /// The device: its index, part of its name, or `all` for the first on which the case fails
    #[arg(long, help_heading = "Device")]
    device: Option<Selector>,
    /// This one of the configurations in runner.toml [default: the first under which the case fails]
    #[arg(long, value_name = "NAME", help_heading = "Device")]
    configuration: Option<ShortName>,
    /// Add these to every program's build options
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, help_heading = "Device")]
    build_options: Option<String>,
    /// Use no later version of OpenCL C
    #[arg(long, value_name = "X.Y", help_heading = "Device")]
    clc_version: Option<ClcVersion>,

    /// How long the case may take, in the reproducer too [default: 60]
    #[arg(long, value_name = "SECONDS", help_heading = "Judging")]
    timeout: Option<Seconds>,
    /// How long one build may take [default: as --timeout]
    #[arg(long, value_name = "SECONDS", help_heading = "Judging")]
    build_timeout: Option<Seconds>,
    /// How to compare floating-point results [default: strict]
    #[arg(long, value_name = "MODE", help_heading = "Judging")]
    compare: Option<Mode>,
    /// Count a write past the end of a buffer as the fault
    #[arg(long, help_heading = "Judging")]
    deny_warnings: bool,
}

pub fn run(arguments: ReproArguments, config: &Config, named_config: Option<&Path>) -> Result<Status, Error> {
    let id = arguments.id.as_str();
    let suite = match builtins::ids().find(|file| is_in(id, file)) {
        Some(file) => SuiteArguments {
            paths: vec![file.as_str().into()],
            program: None,
            builtins: Some(arguments.depth),
        },
        None => arguments.suite,
    };
    let as_for_run = RunArguments {
        suite,
        selection: SelectionArguments { clc_version: arguments.clc_version, ..Default::default() },
        platform: arguments.platform,
        device: Vec::from_iter(arguments.device),
        configuration: Vec::from_iter(arguments.configuration),
        build_options: arguments.build_options,
        timeout: arguments.timeout,
        build_timeout: arguments.build_timeout,
        compare: arguments.compare,
        deny_warnings: arguments.deny_warnings,
        ..Default::default()
    };
    let mut settings = Settings::new(as_for_run, config, named_config)?;
    if settings.suite.builtins.is_some() {
        // No mode loosens a generated case, so none may loosen the test that is cut from it.
        settings.options.compare = Mode::Strict;
    }
    let folder = Folder::claim(&arguments.output)?;
    let suite = find(id, &settings, config)?;
    let bench = Bench::new(&settings, config, &suite)?;
    let trial = bench.first_to_fail(&suite)?;
    let reduced = settings.suite.builtins.map(|depth| reduce(&suite, depth, &trial, &bench)).transpose()?;

    let subject =
        bench.subject(id, reduced.as_ref().map_or(&suite, |it| &it.suite), trial.target.as_ref())?;
    let part = reduced.as_ref().map(|it| (it.part, it.trial.outcome()));
    let verdict = write(subject, part, &trial, &bench, &folder)?;
    let evidence = match &trial.observation {
        Observation::Ran { explanation: text, .. } | Observation::NoDevice { cause: text } => text,
    };
    let device = trial.target.as_ref().map_or(String::new(), |target| format!("{id} on {}", target.device));
    let written = format!("The reproducer is in {}; start with its README.md.", arguments.output.display());
    let lines = [&device, evidence, &verdict, &written].map(|line| printable(line).into_owned());
    print(&lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect::<String>())?;
    Ok(Status::AsExpected)
}

fn is_in(id: &str, file: &FileId) -> bool {
    id.strip_prefix(file.as_str()).is_some_and(|rest| rest.starts_with("::"))
}

/// A suite of the one case.
fn find(id: &str, settings: &Settings, config: &Config) -> Result<Suite, Error> {
    let exactly = |text: &str| format!("^{}$", regex::escape(text)).parse().map_err(Error::Usage);
    let selection = Selection { filter: vec![exactly(id)?], ..Selection::default() };
    let missing = || {
        Error::NothingSelected(
            "no case has this id; `clcheck list` shows those in these paths, and with --builtins the generated ones",
        )
    };
    let mut suite = load_suite(&settings.suite, config, &selection, Strictness::Normal)
        .map_err(|error| if matches!(error, Error::NothingSelected(_)) { missing() } else { error })?;
    // A file with errors is selected even if it could only perhaps hold the case.
    suite.files.retain(|file| is_in(id, &file.id));
    suite.files.sort_by_key(|file| file.parsed.plan.is_err());
    suite.files.truncate(1);
    let file = suite.files.first().ok_or_else(missing)?;
    if file.parsed.plan.is_err() {
        let diagnostics = file.render(|severity| severity == Severity::Error);
        return Err(Error::Usage(format!("the case's file has errors\n{}", diagnostics.trim_end())));
    }
    Ok(suite)
}

/// Returns the note's verdict.
fn write(
    subject: Subject,
    part: Option<(Reduction, Option<Outcome>)>,
    trial: &Trial,
    bench: &Bench,
    folder: &Folder,
) -> Result<String, Error> {
    let reproducer = reproducer(subject).map_err(|cause| {
        Error::Usage(format!("cannot write a reproducer of {}, because {cause}", subject.id))
    })?;
    // Before the folder is cleared, since the case's own headers may lie in it.
    let test = regression_test(subject);
    folder.clear()?;
    reproducer.files.iter().try_for_each(|file| folder.write(file).map(drop))?;
    let test = match test {
        Ok(file) => Ok(outcome_of_test(&folder.write(&file)?, trial, bench)?),
        Err(reason) => Err(reason),
    };
    let command: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let observation = &trial.observation;
    let note = Note { subject, reproducer: &reproducer, observation, part, test, command: &command };
    folder.write(&note.file())?;
    Ok(note.verdict())
}

/// The written test is run too, so that the note can say if it differs. A hang is not waited for twice.
fn outcome_of_test(path: &Path, trial: &Trial, bench: &Bench) -> Result<Option<Outcome>, Error> {
    let Some(target) = trial.target.as_ref().filter(|_| trial.outcome() != Some(Outcome::Timeout)) else {
        return Ok(None);
    };
    let suite = suite::load(&[path.to_owned()], None, &Selection::default(), Strictness::Normal)?;
    // The user's options are part of the file by now.
    let target = Target { build_options: String::new(), ..target.clone() };
    Ok(bench.run(&suite, target)?.outcome())
}
