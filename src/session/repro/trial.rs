//! Runs one case, with no record and no console, to see what a reproducer must show.

use crate::execute::{Conditions, Reducing};
use crate::host::{Environment, SpareWorkers, Stop, Watch};
use crate::outcome::{CaseResult, FailureSignature, FileEntry, Outcome, ReducedTest, Target};
use crate::report::explain_case;
use crate::repro::{Observation, Subject, SuiteBoundary};
use crate::session::error::{Conclusion, SessionError};
use crate::session::settings::Settings;
use crate::session::single_case::SingleCase;
use crate::session::targets;
use crate::source::Suite;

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
    pub signature: Option<FailureSignature>,
    /// What is left of a sequence of calls that has been shrunk.
    pub shrunk: Option<String>,
    /// Likewise of a random kernel, with the outcome.
    pub reduced: Option<(Outcome, Box<ReducedTest>)>,
}

impl Trial {
    pub fn of(result: CaseResult, file: &FileEntry, target: Target) -> Self {
        let has_findings = !result.attempt.findings.is_empty();
        let explanation = if has_findings { explain_case(&result, file, &target) } else { String::new() };
        let signature = FailureSignature::of(&result.attempt);
        let (outcome, findings) = (result.attempt.outcome, result.attempt.findings);
        Self {
            target: Some(target),
            observation: Observation::Ran { outcome, findings, explanation },
            signature,
            shrunk: result.attempt.trail.and_then(|trail| trail.script),
            reduced: result.attempt.reduced.map(|test| (outcome, test)),
        }
    }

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
        Ok(Self { targets, ..Self::none(settings) })
    }

    /// For a reproducer that is written from a record. Nothing is run.
    pub fn none(settings: &'a Settings) -> Self {
        let build_options = settings.build_options(settings.configurations()[0]);
        Self {
            settings,
            targets: Err(String::new()),
            build_options,
            environment: settings.first_environment(),
        }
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
        let target = earlier.target.clone().filter(|_| self.has_device());
        target.map_or_else(|| Ok(self.without_device()), |target| self.run(case, target))
    }

    pub fn has_device(&self) -> bool {
        self.targets.is_ok()
    }

    fn without_device(&self) -> Trial {
        let cause = self.targets.as_ref().err().cloned().unwrap_or_default();
        Trial {
            target: None,
            observation: Observation::NoDevice { cause },
            signature: None,
            shrunk: None,
            reduced: None,
        }
    }

    pub fn run(&self, case: &SingleCase, target: Target) -> Result<Trial, SessionError> {
        let conditions = Conditions {
            target: &target,
            options: &self.settings.options,
            deadlines: self.settings.deadlines,
            reducing: Reducing::Wholly,
        };
        let workers = SpareWorkers::start(
            self.settings.launcher(target.environment.clone(), Watch::default(), Stop::default()),
            0,
        )?;
        let mut result = None;
        case.run(conditions, workers, |found| result = Some(found))?;
        let result = result.ok_or(SessionError::NothingSelected("the case gave no result"))?;
        Ok(Trial::of(result, &case.file, target))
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
