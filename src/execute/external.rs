//! Runs a [`crate::plan::Body::External`], and reads its verdict by its suite's conventions. A pass
//! needs the program's word for it, a clean exit, and no sign that it ran on another device.

use std::collections::HashMap;
use std::io;
use std::sync::LazyLock;
use std::time::Instant;

use regex::Regex;
use tempfile::NamedTempFile;

use super::executor::{Deadlines, Stopped};
use super::kept_output::keep;
use crate::device::{Device, DeviceKind, Phase};
use crate::format::text;
use crate::host::{EndedProgram, Environment, Launcher, NOT_STARTED, OutputStream, ProgramCall};
use crate::outcome::{Attempt, Finding, Loss, Outcome, ProgramFault, ProgramReport, Subtest, Target};
use crate::plan::{CaseName, ExternalSuite, ExternalTest, FileId, SkipReason};

const MOST_ERRORS: usize = 20;
const MOST_ERROR_CHARACTERS: usize = 300;
const MOST_SUBTESTS: usize = 2000;
const RESULTS_VARIABLE: &str = "CL_CONFORMANCE_RESULTS_FILENAME";

pub fn run_external(
    launcher: &Launcher,
    test: &ExternalTest,
    names: (&Target, &FileId, &CaseName),
    deadlines: Deadlines,
) -> Result<Attempt, Stopped> {
    let not_judged = |error: io::Error| Some(Finding::NotJudged { cause: error.to_string() }.into());
    run(launcher, test, names, deadlines).unwrap_or_else(not_judged).ok_or(Stopped)
}

fn run(
    launcher: &Launcher,
    test: &ExternalTest,
    names @ (target, _, case): (&Target, &FileId, &CaseName),
    deadlines: Deadlines,
) -> io::Result<Option<Attempt>> {
    let (program, arguments) = (&test.program, &test.arguments);
    let variables = selection_of(&target.device, test);
    // The CTS's programs look for their data beside them.
    let folder = program.parent().filter(|_| test.suite == ExternalSuite::Cts);
    let mut call = ProgramCall { program, arguments, folder, variables };
    let (command, results) = (command_line(&call), NamedTempFile::new()?);
    call.variables.insert(RESULTS_VARIABLE.to_owned(), results.path().display().to_string());

    let (mut words, start) = (ProgramWords::default(), Instant::now());
    let limit = if test.suite == ExternalSuite::Cts { deadlines.cts_test } else { deadlines.case };
    let ended = launcher.run_program(&call, limit, |stream, line| match test.suite {
        ExternalSuite::Piglit => words.hear_piglit(stream, line),
        ExternalSuite::Cts => words.hear_cts(line, &target.device),
    })?;
    let Some(EndedProgram { end, output, log }) = ended else { return Ok(None) };
    let written = text::read(results.path()).unwrap_or_default();
    if !written.is_empty() {
        words.verdict = cts_verdict(&written, case);
    }
    let judged = words.finding(end).map_or_else(Attempt::default, Attempt::from);
    let program = Some(Box::new(ProgramReport { command, subtests: words.subtests }));
    let attempt = Attempt { run_us: start.elapsed().as_micros() as u64, output, program, ..judged };
    if let Some(folder) = &launcher.watch.log_folder {
        keep(folder, names, attempt.outcome, log.as_slice())?;
    }
    Ok(Some(attempt))
}

/// The variables by which a suite's programs choose their device.
fn selection_of(device: &Device, test: &ExternalTest) -> Environment {
    // Several of the CTS's programs fail if this is `ALL`.
    let kind = match device.kind {
        DeviceKind::Other => "DEFAULT".to_owned(),
        kind => kind.to_string().to_uppercase(),
    };
    let variables = match test.suite {
        ExternalSuite::Piglit => {
            vec![
                ("PIGLIT_CL_PLATFORM", device.platform.name.clone()),
                ("PIGLIT_CL_DEVICE", device.name.clone()),
            ]
        }
        ExternalSuite::Cts => vec![
            ("CL_PLATFORM_INDEX", device.location.platform.to_string()),
            ("CL_DEVICE_INDEX", device.location.among_kind.to_string()),
            ("CL_DEVICE_TYPE", format!("CL_DEVICE_TYPE_{kind}")),
        ],
    };
    variables.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn command_line(ProgramCall { program, arguments, folder, variables }: &ProgramCall) -> String {
    let quote = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    let change = folder.map(|folder| format!("cd {} &&", quote(&folder.to_string_lossy())));
    let variables = variables.iter().map(|(name, value)| format!("{name}={}", quote(value)));
    let words = [quote(&program.to_string_lossy())].into_iter().chain(arguments.iter().map(|it| quote(it)));
    Vec::from_iter(change.into_iter().chain(variables).chain(words)).join(" ")
}

fn outcome_named(word: &str) -> Outcome {
    let known = [Outcome::Pass, Outcome::Skip, Outcome::Warn];
    known.into_iter().find(|outcome| outcome.word() == word).unwrap_or(Outcome::Fail)
}

/// The CTS writes the program's path and arguments into its JSON with no escapes, so only the results are read.
fn cts_verdict(results: &str, test: &CaseName) -> Option<Outcome> {
    let object = results.rsplit_once("\"results\":")?.1;
    let verdicts: HashMap<String, String> =
        serde_json::Deserializer::from_str(object).into_iter().next()?.ok()?;
    verdicts.get(test.as_str()).map(|word| outcome_named(word))
}

fn regex(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid expression")
}

/// What matters of all that a program has printed.
#[derive(Default)]
struct ProgramWords {
    verdict: Option<Outcome>,
    subtests: Vec<Subtest>,
    errors: Vec<String>,
    /// Why it may not have had the target's device.
    wrong_device: Option<String>,
    /// Its words on an argument that made it test less, and pass all the same.
    misused: Option<String>,
}

impl ProgramWords {
    fn hear_piglit(&mut self, stream: OutputStream, line: &str) {
        // Names are printed with no escapes, so these lines are not always JSON.
        static REPORT: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"^PIGLIT: \{"(?:result"|subtest": *\{"(.*)") *: *"(\w+)" *\}"#));
        static NO_DEVICE: LazyLock<Regex> = LazyLock::new(|| {
            regex("^Could not (?:find (?:platform|device)|get number of (?:platforms|devices))")
        });
        let Some(report) = REPORT.captures(line).filter(|_| stream == OutputStream::Stdout) else {
            if NO_DEVICE.is_match(line) {
                self.wrong_device = Some(line.to_owned());
            }
            return self.note_error(line);
        };
        let (name, outcome) = (report.get(1).map(|it| CaseName::new(it.as_str())), outcome_named(&report[2]));
        let (count, worse) = (self.subtests.len(), |known| worse_for_piglit(known, outcome));
        match (self.subtests.iter_mut().find(|it| Some(&it.name) == name.as_ref()), name) {
            (Some(known), _) => known.outcome = worse(known.outcome),
            (None, Some(name)) if count < MOST_SUBTESTS => self.subtests.push(Subtest { name, outcome }),
            (None, Some(_)) if outcome < Outcome::Fail => {}
            (None, _) => self.verdict = Some(self.verdict.map_or(outcome, worse)),
        }
    }

    fn hear_cts(&mut self, line: &str, device: &Device) {
        let name = line
            .strip_prefix("Compute Device Name = ")
            .and_then(|it| it.split_once(", Compute Device Vendor"));
        match name {
            Some((name, _)) if name.trim() == device.name.trim() => {}
            Some((name, _)) => self.wrong_device = Some(format!("the program ran on {name}")),
            None => self.note_error(line),
        }
        // What it prints counts only if it writes no results, as the programs with their own `main` do not.
        static PASSED: LazyLock<Regex> = LazyLock::new(|| regex(r"^PASSED (?:test\.$|(\d+) of (\d+) test)"));
        static FAILED: LazyLock<Regex> = LazyLock::new(|| regex(r"^FAILED .*test"));
        static SKIPPED: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"^\S+ (?:test not supported$|skipped \(requires)|^Test not run because|^(?:cl_khr_spir|Spir extension .*) is not supported",
            )
        });
        let has_passed = PASSED
            .captures(line)
            .is_some_and(|it| it.get(1).map(|it| it.as_str()) == it.get(2).map(|it| it.as_str()));
        let told = [
            (has_passed, Outcome::Pass),
            (SKIPPED.is_match(line), Outcome::Skip),
            (FAILED.is_match(line), Outcome::Fail),
        ];
        self.verdict = self.verdict.max(told.into_iter().find(|it| it.0).map(|it| it.1));
        if line.contains("Unable to parse function name") {
            self.misused = Some(line.to_owned());
        }
    }

    fn note_error(&mut self, line: &str) {
        static ERROR: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)\b(?:error|fail(?:ed|ure)?|mismatch)\b"));
        // These only sum up, or come of a passing build.
        static ASIDE: LazyLock<Regex> =
            LazyLock::new(|| regex(r"^FAILED .*tests?\.$|^\S+ FAILED$|(?i:\bwarning\b|max(?:imum)? error)"));
        if self.errors.len() < MOST_ERRORS && ERROR.is_match(line) && !ASIDE.is_match(line) {
            let line = console::truncate_str(line.trim(), MOST_ERROR_CHARACTERS, "...").into_owned();
            if !self.errors.contains(&line) {
                self.errors.push(line);
            }
        }
    }

    fn finding(&self, end: Loss) -> Option<Finding> {
        let Loss::Exited { status } = end else {
            return Some(Finding::Lost { phase: Phase::Program, loss: end });
        };
        let verdict =
            self.verdict.map(|own| self.subtests.iter().map(|it| it.outcome).fold(own, worse_for_piglit));
        if let Some(words) = &self.misused {
            return Some(Finding::NotJudged {
                cause: format!("the program did not take its arguments: {words}"),
            });
        }
        let fault = match (verdict, &self.wrong_device) {
            (None, _) if status == i32::from(NOT_STARTED) => {
                return Some(Finding::NotJudged { cause: "its program could not start".to_owned() });
            }
            (_, Some(cause)) => return Some(Finding::NoWorker { cause: cause.clone() }),
            (None, _) => ProgramFault::NoVerdict(status),
            (Some(outcome), _) if outcome.is_bad() => ProgramFault::ReportedFailure,
            _ if status != 0 => ProgramFault::BadExit(status),
            (Some(Outcome::Warn), _) => ProgramFault::ReportedWarning,
            (Some(Outcome::Skip), _) => {
                let reason = SkipReason::Unsupported("its own program skips it".to_owned());
                return Some(Finding::Skipped { reason });
            }
            _ => return None,
        };
        Some(Finding::Program { fault, errors: self.errors.clone() })
    }
}

/// A program in which anything passed was not skipped.
fn worse_for_piglit(a: Outcome, b: Outcome) -> Outcome {
    std::cmp::max_by_key(a, b, |&outcome| (outcome != Outcome::Skip, outcome))
}
