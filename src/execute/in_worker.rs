//! The executor that drives one worker at a time: starts it if there is none, builds, runs, and
//! decides whether it can still be trusted.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Instant;

use super::body::{Task, absorb, micros};
use super::build::BuildConditions;
use super::calls::shrink;
use super::combined::combined;
use super::diagnosis::{diagnose, may_be_the_tests_fault, name_places};
use super::discover::rediscover;
use super::executor::{Blame, Builds, Deadlines, Executor, FailedBuilds, LoadedFile, Notice, Stopped, Tried};
use super::external::run_external;
use super::kept_output::{keep, save_buffers};
use super::reduction::{KernelReduction, Reducing, ReductionBudget};
use super::worker::{BuiltProgram, Worker};
use crate::device::{Phase, Version};
use crate::host::{KeptBuffers, NoReply, SpareWorkers, TranscriptPart, Watch};
use crate::outcome::{Attempt, BuildOutput, FailureSignature, Finding, Options, Outcome, Target};
use crate::plan::limits::GUARD_BYTES;
use crate::plan::{
    Arithmetic, Body, Case, KernelDeclaration, Language, Line, Program, ProgramId, SkipReason,
};
use crate::protocol::Request;
use crate::spirv;

/// What all attempts on one target have in common.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub target: &'a Target,
    pub options: &'a Options,
    pub deadlines: Deadlines,
    pub reducing: Reducing,
}

pub struct InWorker<'a> {
    pub(super) conditions: Conditions<'a>,
    pub(super) spares: &'a SpareWorkers,
    pub(super) notify: Box<dyn Fn(Notice) + 'a>,
    worker: Option<Worker>,
    /// Asked to exit. It does so while its successor loads the driver.
    leaving: Option<Worker>,
    budget: ReductionBudget,
}

impl Executor for InWorker<'_> {
    fn attempt(
        &mut self,
        file: &LoadedFile,
        case: &Case,
        builds: &mut Builds,
        deadlines: Deadlines,
    ) -> Result<Tried, Stopped> {
        let Conditions { target, options, .. } = self.conditions;
        let arithmetic = Arithmetic::of(&target.device, &target.build_options);
        let admit = |case: &Case| {
            file.plan.admit(case, &target.device, options.clc_version)?;
            let mut routed = case.programs.iter().filter(|_| target.spirv.is_some());
            routed.try_for_each(|&id| spirv::admit(file.plan.program(id), &target.device))?;
            if case.random_kernel().is_some_and(|it| it.has_floats()) && !arithmetic.is_exact() {
                return Err(SkipReason::Lacks(
                    "IEEE 754 arithmetic, which the profile or a build option gives up".to_owned(),
                ));
            }
            let Body::Sweeps(sweeps) = &case.body else { return Ok(()) };
            sweeps.iter().find_map(|it| it.oracle.skip_reason(&arithmetic, options.rules)).map_or(Ok(()), Err)
        };
        let without_context = |attempt| Tried { attempt, blame: Blame::OnlyThisCase, is_copy: false };
        if let Err(reason) = admit(case) {
            return Ok(without_context(Finding::Skipped { reason }.into()));
        } else if let Body::Discover = case.body {
            return rediscover(self.spares, &target.device, deadlines.start).map(without_context);
        } else if let Body::External(test) = &case.body {
            self.announce(file, Some(case))?;
            let names = (target, &file.id, &case.name);
            return run_external(self.spares.launcher(), test, names, deadlines).map(without_context);
        }
        let Builds { failed, kernels, outlines, translations, combined: all_in_one } = builds;
        let all_in_one = all_in_one.get_or_init(|| combined(&file.plan, |case| admit(case).is_ok()));
        let mut wasted_us = 0;
        if let Some((id, program)) = all_in_one.as_ref().filter(|(id, _)| !failed.contains_key(id))
            && let Ok(routed) = self.route(&[(*id, program)], translations, deadlines.build)?
        {
            let programs = vec![(*id, &*routed[0].1)];
            let tried = self.carry_out(&Task { file, case, programs, deadlines, kept: &[] }, failed)?;
            if !failed.contains_key(id) {
                return Ok(tried);
            }
            log::debug!("{}: building each case by itself, to find which is to blame", file.id);
            wasted_us = tried.attempt.build_us;
        }
        let own = Vec::from_iter(case.programs.iter().map(|&id| (id, file.plan.program(id))));
        let routed = match self.route(&own, translations, deadlines.build)? {
            Ok(routed) => routed,
            Err(attempt) => return Ok(without_context(*attempt)),
        };
        let programs = routed.iter().map(|(id, program)| (*id, &**program)).collect();
        let kept = if let Body::Calls(calls) = &case.body { calls.all_commands() } else { Vec::new() };
        let task = Task { file, case, programs, deadlines, kept: &kept };
        let mut tried = self.carry_out(&task, failed)?;
        self.excuse_missing_signature(&mut tried.attempt);
        let is_generated = case.line == Line::NONE;
        for &(id, program) in own.iter().filter(|_| !is_generated) {
            if may_be_the_tests_fault(&tried.attempt) {
                if let Entry::Vacant(entry) = kernels.entry(id) {
                    entry.insert(self.describe(&task, program)?);
                }
                kernels[&id]
                    .iter()
                    .for_each(|kernels| diagnose(&mut tried.attempt, case.steps(), (id, program), kernels));
            }
        }
        if let Some(steps) = case.steps().filter(|_| !is_generated) {
            name_places(&mut tried.attempt, steps, &file.plan, outlines);
        }
        tried.attempt.build_us += wasted_us;
        Ok(tried)
    }

    fn shrink(&mut self, file: &LoadedFile, case: &Case, whole: &mut Attempt) -> Result<(), Stopped> {
        if let Some(kernel) = case.random_kernel() {
            let (Conditions { target, deadlines, reducing, .. }, mut budget) =
                (self.conditions, std::mem::take(&mut self.budget));
            let test = KernelReduction { executor: self, target, deadlines, file, case }.run(
                kernel,
                whole,
                reducing,
                &mut budget,
            );
            self.budget = budget;
            whole.reduced = test?.map(Box::new);
            return Ok(());
        }
        // A hang is not waited for again.
        let (Body::Calls(calls), Outcome::Fail | Outcome::Crash) = (&case.body, whole.outcome) else {
            return Ok(());
        };
        let (signature, deadlines) = (FailureSignature::of(whole), self.conditions.deadlines.for_shrinking());
        shrink(calls.all_commands(), |kept| {
            let part = Task { file, case, programs: Vec::new(), deadlines, kept };
            let mut attempt =
                self.build_and_run(&part, &mut FailedBuilds::default(), &mut Vec::new())?.attempt;
            if let (Some(Finding::WrongAnswer(part)), Some(Finding::WrongAnswer(all))) =
                (attempt.findings.first_mut(), whole.findings.first())
            {
                part.unshrunk_problem = Some(all.unshrunk_problem.as_ref().unwrap_or(&all.problem).clone());
            }
            let is_same = FailureSignature::of(&attempt) == signature;
            if is_same {
                attempt.findings.extend(whole.findings.iter().filter(|it| **it == Finding::Flaky).cloned());
                *whole = Attempt { run_us: whole.run_us, ..attempt };
            }
            Ok(is_same)
        })
    }

    fn end_file(&mut self) {
        let Some(mut worker) = self.worker.take() else { return };
        if let Err(no_reply) = worker.forget_programs(self.conditions.deadlines.start) {
            return self.report_loss(worker, no_reply);
        }
        let must_go = self.conditions.options.isolate || worker.is_leaking();
        self.worker = Some(worker);
        if must_go {
            self.reset();
        }
    }

    fn reset(&mut self) {
        let Some(mut worker) = self.worker.take().filter(|it| !it.has_mishandled_error) else { return };
        self.await_leaving();
        match worker.process.request(&Request::Exit, Phase::Exit, self.conditions.deadlines.start) {
            Ok(()) => self.leaving = Some(worker),
            Err(no_reply) => self.report_loss(worker, no_reply),
        }
    }

    fn finish(mut self) {
        self.reset();
        self.await_leaving();
    }
}

impl<'a> InWorker<'a> {
    pub fn new(
        conditions: Conditions<'a>,
        spares: &'a SpareWorkers,
        notify: Box<dyn Fn(Notice) + 'a>,
    ) -> Self {
        Self { conditions, spares, notify, worker: None, leaving: None, budget: ReductionBudget::default() }
    }

    fn carry_out(&mut self, task: &Task, failed: &mut FailedBuilds) -> Result<Tried, Stopped> {
        let mut transcript = Vec::new();
        let mut tried = self.build_and_run(task, failed, &mut transcript)?;
        tried.attempt.seen.spirv_versions =
            task.programs.iter().filter_map(|it| it.1.recipe.code.spirv_version()).collect();
        let (names, outcome) =
            ((self.conditions.target, &task.file.id, &task.case.name), tried.attempt.outcome);
        let Watch { output_folder, buffers, .. } = &self.spares.launcher().watch;
        let mut kept = output_folder.iter().try_for_each(|folder| keep(folder, names, outcome, &transcript));
        if let (KeptBuffers::WrongOnesIn(folder), Some(steps)) = (buffers, task.case.steps()) {
            kept = kept.and_then(|()| save_buffers(folder, names, steps, &mut tried.attempt));
        }
        if let Err(error) = kept {
            tried.attempt.add(Finding::NotJudged { cause: error.to_string() });
            tried.attempt.findings.rotate_right(1);
        }
        Ok(tried)
    }

    fn build_and_run(
        &mut self,
        task: &Task,
        failed: &mut FailedBuilds,
        transcript: &mut Vec<TranscriptPart>,
    ) -> Result<Tried, Stopped> {
        if let Some((tried, parts)) = task.programs.iter().find_map(|(id, _)| failed.get(id)) {
            transcript.clone_from(parts);
            return Ok(Tried {
                attempt: Attempt { build_us: 0, ..tried.attempt.clone() },
                is_copy: true,
                ..*tried
            });
        }
        let earlier = self.worker.as_ref().map(|worker| worker.sticky_options).unwrap_or_default();
        let is_swayed = match task.case.body {
            Body::Calls(_) => earlier.fails_on_warnings,
            _ => task.programs.iter().any(|(_, program)| program.is_swayed_by(earlier)),
        };
        if is_swayed {
            self.reset();
        }
        let mut worker = match self.worker.take().map_or_else(|| self.start_worker(), |it| Ok(Ok(it)))? {
            Ok(worker) => worker,
            Err(attempt) => return Ok(Tried { attempt, blame: Blame::MayLieElsewhere, is_copy: false }),
        };
        let blame = match worker.last_file.replace(task.file.id.clone()) {
            Some(_) => Blame::MayLieElsewhere,
            None => Blame::OnlyThisCase,
        };

        let mut attempt = Attempt::default();
        let unbuilt = self.build(&mut worker, task, &mut attempt)?;
        if unbuilt.is_none() {
            self.run_body(&mut worker, task, &mut attempt)?;
        }
        for built in task.programs.iter().filter_map(|(id, _)| worker.built.get(id)) {
            transcript.extend(built.transcript.clone());
            if !matches!(attempt.outcome, Outcome::Pass | Outcome::Skip)
                && *built.output != BuildOutput::default()
            {
                attempt.builds.push(built.output.clone());
            }
        }
        transcript.extend(worker.process.take_transcript());
        for note in task.programs.iter().flat_map(|(_, program)| self.notes(program)) {
            if !attempt.findings.contains(&note) {
                attempt.add(note);
            }
        }

        // Such a worker may not even exit cleanly, so it is killed.
        let kind = self.conditions.target.device.kind;
        let is_spoilt =
            matches!(attempt.decisive(), Some(Finding::WrongAnswer(it)) if it.spoils_worker(kind));
        if !attempt.is_breakdown() && !is_spoilt {
            self.worker = Some(worker);
            if attempt.findings.iter().any(may_have_spoilt_worker) {
                self.reset();
            }
        }
        let tried = Tried { attempt, blame, is_copy: false };
        failed.extend(unbuilt.map(|id| (id, (tried.clone(), transcript.clone()))));
        Ok(tried)
    }

    /// Builds the programs that the worker lacks. Returns the one that went wrong, if any.
    fn build(
        &self,
        worker: &mut Worker,
        task: &Task,
        attempt: &mut Attempt,
    ) -> Result<Option<ProgramId>, Stopped> {
        for &(id, program) in &task.programs {
            if worker.built.contains_key(&id) {
                continue;
            }
            self.announce(task.file, None)?;
            let start = Instant::now();
            let built = worker.build(id, program, self.build_conditions(task, program));
            attempt.build_us += micros(start);
            let (mut printed, mut log) = (worker.process.take_output(), String::new());
            let findings = built.map(|(findings, whole_log)| {
                // Any other finding has the log itself.
                if findings.iter().all(|it| *it == Finding::BuiltUnexpectedly) {
                    log = whole_log.to_string();
                }
                findings
            });
            absorb(findings, attempt)?;
            if attempt.outcome.is_bad() || matches!(task.case.body, Body::Build) {
                attempt.output = std::mem::take(&mut printed);
            }
            if let Some(built) = worker.built.get_mut(&id) {
                let output = Arc::new(BuildOutput { log, printed });
                *built = BuiltProgram { output, transcript: worker.process.take_transcript() };
            }
            if attempt.outcome.is_bad() {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Whatever goes wrong here is no part of the case's outcome.
    fn describe(
        &mut self,
        task: &Task,
        program: &Program,
    ) -> Result<Option<Vec<KernelDeclaration>>, Stopped> {
        let Ok(mut worker) = self.worker.take().map_or_else(|| self.start_worker(), |it| Ok(Ok(it)))? else {
            return Ok(None);
        };
        let has_option = self.conditions.target.device.api_version() >= Version::V1_2;
        match worker.describe(program, self.build_conditions(task, program), has_option) {
            Ok(kernels) => {
                worker.process.take_output();
                worker.process.take_transcript();
                self.worker = Some(worker);
                Ok(kernels)
            }
            Err(NoReply::Lost { .. }) => Ok(None),
            Err(NoReply::Stopped) => Err(Stopped),
        }
    }

    fn build_conditions(&self, task: &Task, program: &Program) -> BuildConditions<'a> {
        BuildConditions {
            added_options: &self.conditions.target.build_options,
            language: self.language(program),
            // For a case that only builds, the build is what its own deadline is about.
            limit: (task.deadlines.own(task.case))
                .filter(|_| matches!(task.case.body, Body::Build))
                .unwrap_or(task.deadlines.build),
        }
    }

    /// A worker with the device open, or the attempt that stands for the failure to get one.
    fn start_worker(&mut self) -> Result<Result<Worker, Attempt>, Stopped> {
        (self.notify)(Notice::WorkerStarting);
        let spare = self.spares.take();
        self.await_leaving();
        let (mut worker, since) = match spare {
            Ok((process, since)) => (Worker::new(process), since),
            Err(error) => {
                return Ok(Err(
                    Finding::NoWorker { cause: format!("cannot start a process: {error}") }.into()
                ));
            }
        };
        let opened = worker.open(&self.conditions.target.device, self.conditions.deadlines.start);
        let mut attempt = Attempt { output: worker.process.take_output(), ..Attempt::default() };
        absorb(opened, &mut attempt)?;
        if attempt.outcome.is_bad() {
            return Ok(Err(attempt));
        }
        (self.notify)(Notice::WorkerStarted(since.elapsed()));
        Ok(Ok(worker))
    }

    pub(super) fn announce(&self, file: &LoadedFile, case: Option<&Case>) -> Result<(), Stopped> {
        (self.notify)(Notice::Starting(file.id.clone(), case.map(|it| it.name.clone())));
        if self.spares.launcher().stop.is_requested() { Err(Stopped) } else { Ok(()) }
    }

    pub(super) fn language(&self, program: &Program) -> Option<Version> {
        program.admit(&self.conditions.target.device, self.conditions.options.clc_version).ok()
    }

    fn notes(&self, program: &Program) -> Vec<Finding> {
        let substitution = match (program.language, self.language(program)) {
            (Language::Exactly { version, .. }, Some(used)) if used > version => Some(format!(
                "built as OpenCL C {used}, because the device lacks {version}; features that {used} makes optional may be absent"
            )),
            (language, Some(Version::V1_1))
                if language.highest(self.conditions.options.clc_version) == Some(Version::V1_0) =>
            {
                Some("built as OpenCL C 1.1, the lowest that a build can ask for".to_owned())
            }
            _ => None,
        };
        program.notes.iter().cloned().chain(substitution).map(|text| Finding::Note { text }).collect()
    }

    fn await_leaving(&mut self) {
        if let Some(mut worker) = self.leaving.take()
            && let Err(no_reply) = worker.process.await_exit()
        {
            self.report_loss(worker, no_reply);
        }
    }

    fn report_loss(&self, mut worker: Worker, no_reply: NoReply) {
        if let NoReply::Lost { phase, loss } = no_reply {
            let output = worker.process.take_output();
            (self.notify)(Notice::WorkerLost { file: worker.last_file, phase, loss, output });
        }
    }
}

/// Whether a worker that still works should be replaced all the same. An overrun that ended well
/// inside its guard has touched nothing else, and a new context costs a GPU a third of a second.
fn may_have_spoilt_worker(finding: &Finding) -> bool {
    match finding {
        Finding::Overrun { bytes, .. } => *bytes > GUARD_BYTES / 4,
        Finding::StrayWrite { .. } => true,
        Finding::WrongAnswer(answer) => answer.may_have_lost_context(),
        // valgrind reports each place only once.
        Finding::DriverComplaint
        | Finding::InvalidAccess
        | Finding::SimulatorFailed
        | Finding::NotJudged { .. } => true,
        _ => false,
    }
}
