//! Builds a program, and holds the result and the log to what its test expects.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use regex::Regex;

use super::worker::{BuiltProgram, Worker, finding_of};
use crate::device::{ApiError, Phase, Version};
use crate::host::NoReply;
use crate::outcome::{Finding, OtherReason};
use crate::plan::limits::{CAPTURED_BYTES, SEARCHED_BINARY_BYTES, describe_bytes};
use crate::plan::{BuildExpectation, BuildText, Code, Demand, Program, ProgramId, Recipe, TextCheck};
use crate::protocol::{BuildReport, Reply, Request, RequestError};

/// For builds that only explain another. No case launches it.
pub const CONTROL: ProgramId = ProgramId(usize::MAX);

/// What a run brings to each build.
#[derive(Clone, Copy)]
pub struct BuildConditions<'a> {
    pub added_options: &'a str,
    pub language: Option<Version>,
    pub limit: Duration,
}

impl Worker {
    /// Returns the findings, and the log.
    pub fn build(
        &mut self,
        id: ProgramId,
        program: &Program,
        conditions: BuildConditions,
    ) -> Result<(Vec<Finding>, Arc<str>), NoReply> {
        let BuildReport { status, log, binary } = self.compile(id, program, conditions)?;
        self.process.add_to_transcript(&log);
        let log: Arc<str> = log.into();
        let fault = match (status, program.expectation) {
            (Ok(()), BuildExpectation::Builds) => None,
            (Ok(()), BuildExpectation::Fails) => Some(Finding::BuiltUnexpectedly),
            (Err(RequestError::Api { error, .. }), BuildExpectation::Fails) if error.rejects_program() => {
                let reason = self.other_reason(program, &error, &log, conditions)?;
                reason.map(|reason| Finding::RefusedForAnotherReason { reason, log: log.clone() })
            }
            (Err(RequestError::Api { error, .. }), _) if error.rejects_program() => {
                Some(Finding::BuildFailed { error, log: log.clone() })
            }
            (Err(error), _) => Some(finding_of(error, Phase::Build)),
        };
        Ok((fault.map_or_else(|| judge_texts(program, &log, &binary), |fault| vec![fault]), log.clone()))
    }

    pub fn compile(
        &mut self,
        id: ProgramId,
        program: &Program,
        conditions: BuildConditions,
    ) -> Result<BuildReport, NoReply> {
        self.sticky_options.add_from(&program.recipe.options);
        let options = program.options_with(conditions.added_options, conditions.language);
        let request = Request::Build { program: id, recipe: Recipe { options, ..program.recipe.clone() } };
        let Reply::Built(report) = self.ask(&request, Phase::Build, conditions.limit)? else {
            return Err(self.process.garbled());
        };
        if report.status.is_ok() {
            self.built.insert(id, BuiltProgram::default());
        }
        Ok(report)
    }

    /// Why a program that must not build would have been refused whatever its source said, if it would.
    fn other_reason(
        &mut self,
        program: &Program,
        error: &ApiError,
        log: &str,
        conditions: BuildConditions,
    ) -> Result<Option<OtherReason>, NoReply> {
        static MISSING_HEADER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("(?i)file not found|(cannot|could not) open (source|include) file|no such file")
                .expect("it is a valid expression")
        });
        let mut control = program.clone();
        control.recipe.options.clear();
        control.recipe.reports_binary = false;
        let code = std::mem::replace(&mut control.recipe.code, Code::empty_kernel());
        let options = control.options_with(conditions.added_options, conditions.language);
        if !self.accepted_options.contains(&options) {
            if self.compile(CONTROL, &control, conditions)?.status.is_err() {
                return Ok(Some(OtherReason::NothingBuilds));
            }
            self.accepted_options.insert(options);
        }
        control.recipe.code = code;
        Ok(match () {
            // The test says itself which refusal it means.
            () if program.text_checks.iter().any(|check| check.demand != Demand::Absent) => None,
            () if MISSING_HEADER.is_match(log) => Some(OtherReason::MissingHeader),
            // A test may be about its options, but then its source is sound.
            () if error.rejects_options() && self.compile(CONTROL, &control, conditions)?.status.is_err() => {
                Some(OtherReason::Options)
            }
            () => None,
        })
    }
}

fn judge_texts(program: &Program, log: &Arc<str>, binary: &[u8]) -> Vec<Finding> {
    let mismatch = |check: &TextCheck, problem| Finding::BuildTextMismatch {
        line: check.line,
        problem,
        log: (check.text == BuildText::Log).then(|| log.clone()),
    };
    // Nothing is known to be absent from a text that is not all there.
    for check in &program.text_checks {
        let problem = match (check.text, check.demand) {
            (BuildText::Log, Demand::Absent) if log.len() > CAPTURED_BYTES => {
                format!("the build log is over {}, too long to search", describe_bytes(CAPTURED_BYTES as u64))
            }
            (BuildText::Binary, _) if binary.is_empty() => {
                format!(
                    "the program's binary is empty, or over {}",
                    describe_bytes(SEARCHED_BINARY_BYTES as u64)
                )
            }
            _ => continue,
        };
        return vec![mismatch(check, problem)];
    }
    let texts = [BuildText::Log, BuildText::Binary].into_iter().filter(|&text| program.checks(text));
    let failed = texts.flat_map(|text| {
        let contents = match text {
            BuildText::Log => without_paths(log, &program.recipe),
            BuildText::Binary => String::from_utf8_lossy(binary).replace('\0', "\n"),
        };
        text.failed(&program.text_checks, &contents)
    });
    let finding = |check: &TextCheck| match check {
        TextCheck { line, text: BuildText::Log, demand: Demand::Present, pattern, diagnostic: None } => {
            Finding::LogMismatch { line: *line, pattern: pattern.to_string(), log: log.clone() }
        }
        _ => mismatch(check, check.problem()),
    };
    failed.map(finding).collect()
}

/// A test is often named after the error that it expects, so `recursion.cl:3:1:` becomes `:3:1:`.
fn without_paths(log: &str, recipe: &Recipe) -> String {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[^\s:]+(:[0-9]+:)").expect("it is a valid expression"));
    // These may hold spaces, so each becomes one word first.
    let files = recipe.code.sources().into_iter().map(|source| (format!("{}:", source.origin), "_:"));
    let folders = recipe.include_folders.iter().filter(|folder| folder.parent().is_some());
    let folders = folders.map(|it| (format!("{}/", PathBuf::from_iter(it.components()).display()), ""));
    let log = files.chain(folders).fold(log.to_owned(), |log, (path, word)| log.replace(&path, word));
    PLACE.replace_all(&log, "$1").into_owned()
}
