//! Reduces a random kernel that has gone wrong, within a budget, and writes it as a test.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::executor::{Builds, Deadlines, Executor, LoadedFile, Stopped};
use crate::device::Device;
use crate::format::write_cl;
use crate::outcome::{
    Attempt, CaseResult, Cause, CauseScope, Finding, Outcome, ReducedTest, Target, TargetId,
};
use crate::plan::{Case, CaseName, Plan, RandomKernel, Requirement, SmallestKernel};

const MOST_FOR_ONE: Duration = Duration::from_secs(120);
const NO_OPTIMISATION: &str = "-cl-opt-disable";

#[derive(Clone, Copy, Debug, Default)]
pub enum Reducing {
    #[default]
    Off,
    /// A lane may spend [`MOST_FOR_ONE`], and beyond that as long as it has spent on testing.
    WithinBudget { ends: Option<Instant> },
    /// Until nothing is left to try.
    Wholly,
}

/// What one lane has spent.
pub struct ReductionBudget {
    since: Instant,
    spent: Duration,
    /// Those that the driver's own words or frames tell apart. One reduced test shows each.
    shown: HashSet<Cause>,
}

impl Default for ReductionBudget {
    fn default() -> Self {
        Self { since: Instant::now(), spent: Duration::ZERO, shown: HashSet::new() }
    }
}

pub struct KernelReduction<'r, E> {
    pub executor: &'r mut E,
    pub target: &'r Target,
    pub deadlines: Deadlines,
    pub file: &'r LoadedFile,
    pub case: &'r Case,
}

/// On a device that others share, a kernel that hangs or strays must not run again and again.
fn may_repeat(attempt: &Attempt, device: &Device) -> bool {
    let is_harmless =
        |it: &Finding| it.is_about_build() || matches!(it, Finding::Mismatch(_) | Finding::Note { .. });
    Requirement::Killable.check(device).is_ok() || attempt.findings.iter().all(is_harmless)
}

impl<E: Executor> KernelReduction<'_, E> {
    pub fn run(
        mut self,
        kernel: &dyn RandomKernel,
        whole: &Attempt,
        reducing: Reducing,
        budget: &mut ReductionBudget,
    ) -> Result<Option<ReducedTest>, Stopped> {
        let (start, Some(cause)) = (Instant::now(), self.cause(whole)) else { return Ok(None) };
        let ends = match reducing {
            Reducing::Wholly => None,
            Reducing::WithinBudget { ends } if 2 * budget.spent < budget.since.elapsed() + MOST_FOR_ONE => {
                ends.into_iter().chain([start + MOST_FOR_ONE]).min()
            }
            Reducing::WithinBudget { .. } | Reducing::Off => return Ok(None),
        };
        if budget.shown.contains(&cause)
            || !may_repeat(whole, &self.target.device)
            || whole.findings.contains(&Finding::Flaky)
        {
            return Ok(None);
        }
        let (mut is_stopped, mut has_shrunk, mut is_safe) = (false, false, true);
        let deadlines = self.deadlines.for_reducing(whole.outcome);
        let smallest = kernel.reduce(&mut |plan| {
            let is_wanted = is_safe && ends.is_none_or(|it| Instant::now() < it);
            let attempt = is_wanted
                .then(|| self.attempt(plan.clone(), deadlines))?
                .inspect_err(|_| is_stopped = true)
                .ok()?;
            let fails = self.cause(&attempt).as_ref() == Some(&cause);
            (has_shrunk, is_safe) = (has_shrunk || fails, may_repeat(&attempt, &self.target.device));
            Some(fails)
        });
        let test = if is_stopped {
            Err(Stopped)
        } else if has_shrunk {
            self.confirm(smallest, &cause)
        } else {
            Ok(None)
        };
        if matches!((&test, &cause.scope), (Ok(Some(_)), CauseScope::Anywhere | CauseScope::Frames(_))) {
            budget.shown.insert(cause);
        }
        budget.spent += start.elapsed();
        test
    }

    fn cause(&self, attempt: &Attempt) -> Option<Cause> {
        let is_judged = attempt.outcome.is_bad()
            && !matches!(attempt.decisive()?, Finding::NotJudged { .. } | Finding::NoWorker { .. });
        Cause::of(&CaseResult::new(
            TargetId(0),
            &self.file.id,
            &self.case.name,
            self.case.line,
            attempt.clone(),
        ))
        .filter(|_| is_judged)
    }

    fn attempt(&mut self, plan: Plan, deadlines: Deadlines) -> Result<Attempt, Stopped> {
        // A candidate's program has the same number as one that the worker may hold.
        self.executor.end_file();
        let file = LoadedFile { id: self.file.id.clone(), plan };
        let tried = self.executor.attempt(&file, &file.plan.cases[0], &mut Builds::default(), deadlines);
        self.executor.end_file();
        tried.map(|it| it.attempt)
    }

    /// It must fail in a fresh worker, and with the time that a second attempt gets.
    fn confirm(&mut self, smallest: SmallestKernel, cause: &Cause) -> Result<Option<ReducedTest>, Stopped> {
        let SmallestKernel { mut plan, ingredients, is_finished } = smallest;
        self.executor.reset();
        let attempt = self.attempt(plan.clone(), self.deadlines.for_shrinking())?;
        if self.cause(&attempt).as_ref() != Some(cause) {
            return Ok(None);
        }
        plan.programs[0].recipe.options = NO_OPTIMISATION.to_owned();
        let is_cured_unoptimised =
            self.attempt(plan.clone(), self.deadlines.for_shrinking())?.outcome.is_good();

        plan.programs[0].recipe.options.clone_from(&self.target.build_options);
        plan.cases[0].name = CaseName::new(&format!("seed {}", self.case.name));
        let what = match attempt.outcome {
            Outcome::Crash => "crashes",
            Outcome::Timeout => "hangs",
            _ if attempt.findings.iter().any(Finding::is_about_build) => "refuses to build it",
            _ => "gives wrong results",
        };
        let remarks = [
            format!(
                "Reduced from {}{}.",
                self.file.id.case(&self.case.name),
                if is_finished { "" } else { ", until the time ran out" }
            ),
            format!("{} {what}.", self.target.device),
            format!("{NO_OPTIMISATION} {} it.", if is_cured_unoptimised { "cures" } else { "does not cure" }),
        ];
        let remarks: String = remarks
            .iter()
            .map(|it| format!("# {}\n", it.replace(|c: char| c.is_control() || "*\\".contains(c), " ")))
            .collect();
        let code_lines =
            plan.programs[0].recipe.code.sources().iter().map(|it| it.text.lines().count()).sum();
        let text = write_cl("A reduced random kernel", &plan)
            .map(|text| text.replacen("[config]", &(remarks + "[config]"), 1));
        Ok(text.ok().map(|text| ReducedTest { text, code_lines, ingredients, is_cured_unoptimised }))
    }
}
