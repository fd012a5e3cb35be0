//! Runs one case, with no record and no console, to see what a reproducer must show.

use std::path::{Path, PathBuf};

use crate::execute::{Conditions, LoadedFile};
use crate::format::Severity;
use crate::host::{Environment, Launcher, SpareWorkers, Stop};
use crate::outcome::{FileEntry, Outcome, Target, TargetId};
use crate::plan::{Case, Plan};
use crate::report::explain_case;
use crate::repro::{Observation, Subject, SuiteBoundary};
use crate::schedule::{Event, Job};
use crate::session::error::{Conclusion, SessionError};
use crate::session::header::file_entry;
use crate::session::settings::Settings;
use crate::session::target_run::TargetRun;
use crate::session::targets;
use crate::source::{Suite, TestFile};

/// One case, with its file.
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
}

pub struct Trials<'a> {
    settings: &'a Settings,
    /// Or the reason why there is no device.
    targets: Result<Vec<Target>, String>,
    /// With `environment`, what the reproducer gets where there is no target.
    build_options: String,
    environment: Environment,
}

pub struct Trial {
    pub target: Option<Target>,
    pub observation: Observation,
}

impl Trial {
    pub fn outcome(&self) -> Option<Outcome> {
        self.observation.outcome()
    }
}

impl<'a> Trials<'a> {
    /// A missing device is no error: the reproducer may be meant for another machine.
    pub fn new(settings: &'a Settings, suite: &Suite) -> Result<Self, SessionError> {
        let mut probe = targets::start_probe(settings, 1, Stop::default())?;
        let targets = match targets::find(&mut probe, settings, suite) {
            Ok(targets) => Ok(targets),
            Err(error) if error.conclusion() == Conclusion::NothingRan => Err(error.explain()),
            Err(error) => return Err(error),
        };
        let configuration = settings.configurations()[0];
        let environment = settings.config.profile(configuration, None).env;
        Ok(Self { settings, targets, build_options: settings.build_options(configuration), environment })
    }

    /// The trial on the first target where the case goes wrong, or else on the first where it runs.
    pub fn first_to_fail(&self, case: &SingleCase) -> Result<Trial, SessionError> {
        let mut harmless = Vec::new();
        for target in self.targets.iter().flatten() {
            let trial = self.run(case, target.clone())?;
            if trial.outcome().is_some_and(|outcome| self.settings.options.objects_to(outcome)) {
                return Ok(trial);
            }
            harmless.push(trial);
        }
        let first = harmless.into_iter().min_by_key(|trial| trial.outcome() == Some(Outcome::Skip));
        Ok(first.unwrap_or_else(|| self.without_device()))
    }

    /// Another case, where `earlier` ran. With no device, it is not run either.
    pub fn again(&self, earlier: &Trial, case: &SingleCase) -> Result<Trial, SessionError> {
        earlier.target.clone().map_or_else(|| Ok(self.without_device()), |target| self.run(case, target))
    }

    fn without_device(&self) -> Trial {
        let cause = self.targets.as_ref().err().cloned().unwrap_or_default();
        Trial { target: None, observation: Observation::NoDevice { cause } }
    }

    pub fn run(&self, case: &SingleCase, target: Target) -> Result<Trial, SessionError> {
        let conditions = Conditions {
            target: &target,
            options: &self.settings.options,
            deadlines: self.settings.deadlines,
        };
        let load = Box::new(|| Ok(LoadedFile { id: case.file.id.clone(), plan: case.plan.clone() }));
        let workers = SpareWorkers::start(
            Launcher { environment: target.environment.clone(), ..Launcher::default() },
            0,
        )?;
        let mut result = None;
        TargetRun::once_each(TargetId(0), conditions).run(
            vec![Job { weight: 1, load }],
            workers,
            |event| {
                if let Event::Case(found, _) = event {
                    result = Some(found);
                }
            },
        )?;
        let result = result.ok_or(SessionError::NothingSelected("the case gave no result"))?;
        let has_findings = !result.attempt.findings.is_empty();
        let explanation =
            if has_findings { explain_case(&result, &case.file, &target) } else { String::new() };
        let (outcome, findings) = (result.attempt.outcome, result.attempt.findings);
        Ok(Trial { target: Some(target), observation: Observation::Ran { outcome, findings, explanation } })
    }

    pub fn subject(
        &'a self,
        id: &'a str,
        case: &'a SingleCase,
        target: Option<&'a Target>,
        boundary: &'a SuiteBoundary,
    ) -> Subject<'a> {
        Subject {
            id,
            plan: &case.plan,
            case: case.case(),
            device: target.map(|target| &target.device),
            build_options: target.map_or(&self.build_options, |target| &target.build_options),
            environment: target.map_or(&self.environment, |target| &target.environment),
            options: &self.settings.options,
            start_timeout: self.settings.deadlines.start,
            boundary,
        }
    }
}
