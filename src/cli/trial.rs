//! Runs a suite of one case, with no record and no console, to see what a reproducer must show.

use std::collections::BTreeMap;

use super::error::{Error, Status};
use super::header::{Digests, header, invalid};
use super::settings::Settings;
use super::targets::{self, Scout};
use crate::config::Config;
use crate::outcome::{Outcome, Target, TargetId};
use crate::report::explain_case;
use crate::repro::{Observation, Subject};
use crate::suite::Suite;
use crate::supervisor::{Event, Job, Launcher, Run, Standby, Stop};

pub struct Bench<'a> {
    settings: &'a Settings,
    /// Or why there is none.
    targets: Result<Vec<Target>, String>,
    /// These stand in where there is no target.
    build_options: String,
    environment: BTreeMap<String, String>,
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

impl<'a> Bench<'a> {
    /// A missing device is no error: the reproducer may be meant for another machine.
    pub fn new(settings: &'a Settings, config: &Config, suite: &Suite) -> Result<Self, Error> {
        let configuration = settings.configurations(config).into_iter().next().flatten();
        let environment = config.profile(configuration, None).env;
        let mut scout = Scout::start(environment.clone(), 1, Stop::default())?;
        let targets = match targets::find(&mut scout, settings, config, &suite.catalogue) {
            Ok(targets) => Ok(targets),
            Err(error) if error.status() == Status::NothingRan => Err(error.explain()),
            Err(error) => return Err(error),
        };
        let own_options = configuration.map_or("", |it| &it.build_options);
        let build_options = format!("{} {own_options}", settings.build_options).trim().to_owned();
        Ok(Self { settings, targets, build_options, environment })
    }

    /// The trial on the first target where the case goes wrong, or else on the first where it runs.
    pub fn first_to_fail(&self, suite: &Suite) -> Result<Trial, Error> {
        let mut harmless = Vec::new();
        for target in self.targets.iter().flatten() {
            let trial = self.run(suite, target.clone())?;
            if trial.outcome().is_some_and(|outcome| self.settings.options.objects_to(outcome)) {
                return Ok(trial);
            }
            harmless.push(trial);
        }
        let first = harmless.into_iter().min_by_key(|trial| trial.outcome() == Some(Outcome::Skip));
        Ok(first.unwrap_or_else(|| self.without_device()))
    }

    /// Another case, where `earlier` ran. With no device, it is not run either.
    pub fn again(&self, earlier: &Trial, suite: &Suite) -> Result<Trial, Error> {
        earlier.target.clone().map_or_else(|| Ok(self.without_device()), |target| self.run(suite, target))
    }

    fn without_device(&self) -> Trial {
        let cause = self.targets.as_ref().err().cloned().unwrap_or_default();
        Trial { target: None, observation: Observation::NoDevice { cause } }
    }

    pub fn run(&self, suite: &Suite, target: Target) -> Result<Trial, Error> {
        let file = suite.files.first().ok_or(Error::NothingSelected("the file has no cases"))?;
        let mut result = invalid(TargetId(0), file);
        if let Ok(plan) = &file.parsed.plan {
            let run = Run {
                target: TargetId(0),
                device: &target.device,
                build_options: &target.build_options,
                options: &self.settings.options,
                deadlines: self.settings.deadlines,
                most_workers: 1,
                on_start: &|_| {},
                // The worker is fresh, so there is nothing to confirm, and a retry could hide the fault.
                is_final: &|_, _, _| true,
            };
            let launcher = Launcher { environment: target.environment.clone(), stop: Stop::default() };
            let job = Job { id: &file.id, plan, cases: plan.cases.iter().take(1).collect() };
            run.execute(vec![job], Standby::start(launcher, 0)?, |event| {
                if let Event::Case(found) = event {
                    result = Some(found);
                }
            })?;
        }
        let result = result.ok_or(Error::NothingSelected("the case gave no result"))?;
        let header = header(&self.settings.options, Vec::new(), suite, None, Digests::Unwanted);
        let explanation = match header.files.first() {
            Some(entry) if !result.attempt.findings.is_empty() => explain_case(&result, entry, &target),
            _ => String::new(),
        };
        let (outcome, findings) = (result.attempt.outcome, result.attempt.findings);
        Ok(Trial { target: Some(target), observation: Observation::Ran { outcome, findings, explanation } })
    }

    pub fn subject(
        &'a self,
        id: &'a str,
        suite: &'a Suite,
        target: Option<&'a Target>,
    ) -> Result<Subject<'a>, Error> {
        let plan = suite.files.first().and_then(|file| file.parsed.plan.as_ref().ok());
        let (plan, case) = (plan.and_then(|plan| Some((plan, plan.cases.first()?))))
            .ok_or(Error::NothingSelected("the file has no cases"))?;
        Ok(Subject {
            id,
            plan,
            case,
            device: target.map(|target| &target.device),
            build_options: target.map_or(&self.build_options, |target| &target.build_options),
            environment: target.map_or(&self.environment, |target| &target.environment),
            options: &self.settings.options,
            start_timeout: self.settings.deadlines.start,
        })
    }
}
