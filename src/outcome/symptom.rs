//! A finding without what varies from run to run. Baselines store digests of these texts, so they must not change.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Attempt, CallTrail, Finding, Loss, Outcome};
use crate::compare::{Fault, Fingerprint};
use crate::device::Phase;
use crate::device::quirks::invalid_access_in;

/// One finding's share of a signature and of a cause. A part is missing where an old record does not tell it.
pub(super) struct Symptom {
    pub kind: &'static str,
    pub cause: String,
    pub extent: Option<String>,
    pub values: Option<String>,
}

impl Symptom {
    /// The call that a lost worker was in, as written and with its arguments' values. It is no part
    /// of the cause, since one fault may show in many calls.
    pub fn of_last_call(trail: &CallTrail) -> Option<Self> {
        let entry = trail.unfinished.as_ref()?;
        // A sequence's arguments depend on how far it was shrunk.
        let call =
            trail.calls.iter().rfind(|call| call.starts_with(entry)).filter(|_| trail.script.is_none());
        Some(Self {
            kind: "call",
            cause: String::new(),
            extent: Some(entry.clone()),
            values: Some(call.cloned().unwrap_or_default()),
        })
    }

    pub fn of(finding: &Finding, attempt: &Attempt) -> Option<Self> {
        let plain = |kind, cause: &str, extent: &str| Self {
            kind,
            cause: cause.to_owned(),
            extent: Some(extent.to_owned()),
            values: Some(String::new()),
        };
        let wrong = |kind, cause: &str, subject: &str, fingerprint: Option<Fingerprint>| Self {
            extent: fingerprint.map(|it| format!("{subject} {}", it.places)),
            values: fingerprint.map(|it| it.values.to_string()),
            ..plain(kind, cause, "")
        };
        let from_lines = |kind, code: i32, lines: &[String]| {
            let cause = lines.first().map_or(String::new(), |line| without_names(line));
            let distinct: BTreeSet<&str> = lines.iter().map(String::as_str).collect();
            plain(kind, &format!("{code} {cause}"), &Vec::from_iter(distinct).join("\n"))
        };
        Some(match finding {
            Finding::Mismatch(mismatch) => match &mismatch.fault {
                Fault::Values(it) if it.unwritten_elements == it.elements => {
                    wrong("value", "unwritten", &mismatch.subject, it.fingerprint)
                }
                Fault::Values(it) => wrong("value", "wrong", &mismatch.subject, it.fingerprint),
                Fault::Matched => plain("value", "matched", &mismatch.subject),
                Fault::Measure { name, value, .. } => {
                    Self { values: Some(value.clone()), ..plain("value", name, &mismatch.subject) }
                }
            },
            Finding::WrongResults(it) => wrong("result", "", &it.sweep.to_string(), it.fingerprint),
            Finding::WrongAnswer(it) => {
                // A sequence's checks depend on how far it was shrunk.
                let (function, arguments) = it.check.split_once('(').unwrap_or_default();
                let is_sequence = attempt.trail.as_ref().is_some_and(|trail| trail.script.is_some());
                let problem = it.unshrunk_problem.as_ref().unwrap_or(&it.problem);
                let places = problem.split_once("; the first is").unwrap_or_default().0;
                let extent = format!("{} {places}", if is_sequence { "" } else { arguments });
                Self {
                    values: Some(problem.clone()),
                    ..plain("answer", &format!("{function} {:?}", it.status), &extent)
                }
            }
            Finding::Printed(it) => {
                let mut lines: Vec<&str> = attempt.output.stdout.lines().collect();
                lines.sort_unstable();
                Self {
                    values: Some(lines.join("\n")),
                    ..plain("printed", "", it.expected.as_deref().unwrap_or_default())
                }
            }
            Finding::Overrun { subject, bytes, .. } => plain("overrun", "", &format!("{subject} {bytes}")),
            Finding::StrayWrite { subject, margin, bytes, .. } => {
                plain("stray", &format!("{margin:?}"), &format!("{subject} {bytes}"))
            }
            Finding::NotRefused { subject, launch, expected, error, .. } => {
                let answer =
                    error.as_ref().map_or("accepted".to_owned(), |it| format!("{} {}", it.call, it.code));
                plain(
                    "unrefused",
                    &format!("{} {answer}", expected.join(" ")),
                    &format!("{subject} {launch}"),
                )
            }
            Finding::DriverComplaint => {
                let headings: BTreeSet<String> = complaints(attempt).map(without_numbers).collect();
                from_lines("complaint", 0, &Vec::from_iter(headings))
            }
            Finding::InvalidAccess => {
                plain("access", &finding.drivers_words(attempt).unwrap_or_default(), "")
            }
            Finding::SimulatorFailed => plain("simulator", "", ""),
            Finding::BuildFailed { error, log } => from_lines("build", error.code, &reasons_in(log)),
            Finding::RefusedForAnotherReason { reason, .. } => plain("refusal", &format!("{reason:?}"), ""),
            Finding::BuiltUnexpectedly => plain("built", "", ""),
            Finding::LogMismatch { pattern, .. } => plain("log", "", pattern),
            // Without its line, so that it outlasts an edit elsewhere in the file.
            Finding::BuildTextMismatch { problem, .. } => plain("log", "", &without_numbers(problem)),
            Finding::Api(it) => plain("api", &format!("{} {}", it.error.call, it.error.code), &it.subject),
            Finding::Binding { problem, .. } => plain("binding", &without_names(problem), problem),
            Finding::Program { fault, errors } => {
                let failed =
                    attempt.subtests().iter().filter(|it| it.outcome.is_bad()).map(|it| it.name.to_string());
                let lines = Vec::from_iter(errors.iter().map(|line| without_places(line)).chain(failed));
                let symptom = from_lines("program", 0, &lines);
                Self { cause: format!("{fault:?} {}", symptom.cause), ..symptom }
            }
            Finding::Lost { phase, loss } => {
                // A damaged heap may show at any later moment, so only the build is told from the rest.
                let stage = if *phase == Phase::Build { "build" } else { "run" };
                let how = match loss {
                    Loss::Signal { name, .. } => name,
                    Loss::Reboot => "reboot",
                    _ => "",
                };
                let kind = if loss.outcome() == Outcome::Timeout { "hang" } else { "crash" };
                let last_words = finding.drivers_words(attempt).map(|it| without_numbers(&it));
                plain(kind, &format!("{stage} {how} {}", last_words.unwrap_or_default()), "")
            }
            Finding::TookMachineDown { .. } => plain("crash", "machine", ""),
            Finding::Unknown(_) => plain("unknown", "", ""),
            Finding::Note { .. }
            | Finding::Skipped { .. }
            | Finding::Caution { .. }
            | Finding::Flaky
            | Finding::NoWorker { .. }
            | Finding::NotJudged { .. }
            | Finding::Invalid { .. } => return None,
        })
    }
}

impl Finding {
    /// The line in which the driver says what is wrong, without its place.
    pub fn drivers_words(&self, attempt: &Attempt) -> Option<String> {
        static FATAL: LazyLock<Regex> =
            LazyLock::new(|| regex("[Aa]ssertion|LLVM ERROR|UNREACHABLE|panicked at|terminate called"));
        let mut stderr = attempt.output.stderr.lines();
        let line = match self {
            Self::BuildFailed { log, .. } => errors_in(log).next(),
            Self::Program { errors, .. } => errors.first().map(String::as_str),
            Self::DriverComplaint => complaints(attempt).next(),
            Self::SimulatorFailed => complaints(attempt).nth(1),
            Self::InvalidAccess => invalid_access_in(&attempt.output.stderr),
            Self::Lost { loss: Loss::Deadline { .. }, .. } => None,
            Self::Lost { .. } => stderr.find(|line| FATAL.is_match(line)),
            _ => None,
        };
        // Clang's second place, for an error inside a macro.
        static SPELLING: LazyLock<Regex> = LazyLock::new(|| regex(" <Spelling=[^>]*>"));
        line.map(|line| without_paths(&SPELLING.replace(line, "")))
    }
}

fn regex(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid expression")
}

/// The headings of Oclgrind's findings.
fn complaints(attempt: &Attempt) -> impl Iterator<Item = &str> {
    attempt.output.stderr.lines().filter(|line| line.starts_with(char::is_alphabetic))
}

/// The lines of a build log that tell of an error. The others may name the machine or a temporary file.
fn errors_in(log: &str) -> impl Iterator<Item = &str> {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\berror\b ?[:#\]]|cannot find|undefined|unresolved"));
    log.lines().filter(|line| ERROR.is_match(line))
}

/// A log's errors or, where it marks none, all of it but for warnings and PoCL's line with the processor's name.
fn reasons_in(log: &str) -> Vec<String> {
    static ASIDE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)^\s*$|\b(?:warning|remark|note)\b|^Device .* failed to build"));
    let mut lines = Vec::from_iter(errors_in(log));
    if lines.is_empty() {
        lines.extend(log.lines().filter(|line| !ASIDE.is_match(line)));
    }
    lines.into_iter().map(without_places).collect()
}

/// Without the paths and line numbers that follow from where a test lies and how it is laid out.
fn without_paths(line: &str) -> String {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:[^']*?:\d+(?::\d+)?:)|\S*/\S*"));
    PLACE.replace_all(line, "").trim().to_owned()
}

fn without_places(line: &str) -> String {
    without_numbers(&without_paths(line))
}

pub(super) fn without_numbers(line: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(?:0x[[:xdigit:]]+|\d+)\b"));
    NUMBER.replace_all(line, "N").into_owned()
}

fn without_names(line: &str) -> String {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"'[^']*'|"[^"]*"|`[^`']*[`']"#));
    QUOTED.replace_all(line, "NAME").into_owned()
}
