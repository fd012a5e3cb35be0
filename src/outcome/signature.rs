//! What tells one failure from another, and stays the same from run to run. Baselines store these, so
//! the way they are made must not change.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Attempt, CaseResult, Finding, Loss, Outcome};
use crate::compare::{Fault, Fingerprint};
use crate::device::Phase;

/// Up to four parts between slashes, each finer than the last: the kind of failure, and digests of its
/// *cause* (without names and numbers), its *extent* (all that is wrong) and the wrong *values*.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FailureSignature(String);

/// How much of a signature is looked at.
#[derive(Clone, Copy)]
pub enum Precision {
    Cause = 2,
    Extent = 3,
    Values = 4,
}

impl FailureSignature {
    pub fn parse(text: &str) -> Option<Self> {
        let (kind, digests) = text.split_once('/').map_or((text, None), |(kind, rest)| (kind, Some(rest)));
        let is_digest = |part: &str| part.len() == 8 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_sound = !kind.is_empty()
            && kind.bytes().all(|byte| byte.is_ascii_alphabetic())
            && digests.is_none_or(|rest| rest.split('/').count() <= 3 && rest.split('/').all(is_digest));
        is_sound.then(|| Self(text.to_ascii_lowercase()))
    }

    /// Of all that went wrong in an attempt.
    pub fn of(attempt: &Attempt) -> Option<Self> {
        let kind = Traits::of(attempt.decisive()?, attempt)?.kind;
        let all: Vec<Traits> = attempt.findings.iter().filter_map(|it| Traits::of(it, attempt)).collect();
        let causes: BTreeSet<String> = all.iter().map(|it| format!("{} {}", it.kind, it.cause)).collect();
        let parts: [Option<Vec<&str>>; 3] = [
            Some(causes.iter().map(String::as_str).collect()),
            all.iter().map(|it| it.extent.as_deref()).collect(),
            all.iter().map(|it| it.values.as_deref()).collect(),
        ];
        let digests = parts.into_iter().map_while(|texts| Some(xxh3_64(texts?.join("\n").as_bytes()) as u32));
        Some(Self(digests.fold(kind.to_owned(), |text, digest| format!("{text}/{digest:08x}"))))
    }

    /// As much as all of a case's bad attempts agree on. Garbage, for one, differs each time.
    pub fn steady(result: &CaseResult) -> Option<Self> {
        let others = result.other_attempts.iter().filter_map(Self::of);
        Self::of(&result.attempt)
            .map(|own| others.fold(own, |own, other| own.shared_with(&other).unwrap_or(own)))
    }

    /// The leading parts that both have, if any.
    pub fn shared_with(&self, other: &Self) -> Option<Self> {
        let shared: Vec<&str> =
            self.parts().zip(other.parts()).take_while(|(a, b)| a == b).map(|it| it.0).collect();
        (!shared.is_empty()).then(|| Self(shared.join("/")))
    }

    /// Whether they agree as far as the shorter one goes.
    pub fn agrees_with(&self, other: &Self, precision: Precision) -> bool {
        self.parts().zip(other.parts()).take(precision as usize).all(|(a, b)| a == b)
    }

    fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.split('/')
    }
}

impl fmt::Display for FailureSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One finding's share of a signature. A part is missing where an old record does not tell it.
struct Traits {
    kind: &'static str,
    cause: String,
    extent: Option<String>,
    values: Option<String>,
}

impl Traits {
    fn of(finding: &Finding, attempt: &Attempt) -> Option<Self> {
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
            Finding::Printed(it) => {
                let mut lines: Vec<&str> = attempt.output.stdout.lines().collect();
                lines.sort_unstable();
                Self {
                    values: Some(lines.join("\n")),
                    ..plain("printed", "", it.expected.as_deref().unwrap_or_default())
                }
            }
            Finding::Overrun { subject, bytes, .. } => plain("overrun", "", &format!("{subject} {bytes}")),
            Finding::DriverComplaint => {
                let headings =
                    attempt.output.stderr.lines().filter(|line| line.starts_with(char::is_alphabetic));
                let headings: BTreeSet<String> = headings.map(without_numbers).collect();
                from_lines("complaint", 0, &Vec::from_iter(headings))
            }
            Finding::SimulatorFailed => plain("simulator", "", ""),
            Finding::BuildFailed { error, log } => from_lines("build", error.code, &errors_in(log)),
            Finding::RefusedForAnotherReason { reason, .. } => plain("refusal", &format!("{reason:?}"), ""),
            Finding::BuiltUnexpectedly => plain("built", "", ""),
            Finding::LogMismatch { pattern, .. } => plain("log", "", pattern),
            Finding::Api(it) => plain("api", &format!("{} {}", it.error.call, it.error.code), &it.subject),
            Finding::Binding { problem, .. } => plain("binding", &without_names(problem), problem),
            Finding::Lost { phase, loss } => {
                // A damaged heap may show at any later moment, so only the build is told from the rest.
                let stage = if *phase == Phase::Build { "build" } else { "run" };
                let how = if let Loss::Signal { name, .. } = loss { name } else { "" };
                let kind = if loss.outcome() == Outcome::Timeout { "hang" } else { "crash" };
                let assertion =
                    attempt.output.stderr.lines().find(|line| line.contains("ssertion")).map(without_places);
                plain(kind, &format!("{stage} {how}"), &assertion.unwrap_or_default())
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

fn regex(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid expression")
}

/// The lines of a build log that tell of an error. The others may name the machine or a temporary file.
fn errors_in(log: &str) -> Vec<String> {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\berror\b ?[:#]|cannot find|undefined|unresolved"));
    log.lines().filter(|line| ERROR.is_match(line)).map(without_places).collect()
}

/// Without the paths and line numbers that follow from where a test lies and how it is laid out.
fn without_places(line: &str) -> String {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:.*?:\d+(?::\d+)?:)|\S*/\S*"));
    without_numbers(PLACE.replace_all(line, "").trim())
}

fn without_numbers(line: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(?:0x[[:xdigit:]]+|\d+)\b"));
    NUMBER.replace_all(line, "N").into_owned()
}

fn without_names(line: &str) -> String {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"'[^']*'|"[^"]*"|`[^`']*[`']"#));
    QUOTED.replace_all(line, "NAME").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::ApiError;

    fn of_log(log: &str) -> FailureSignature {
        let error = ApiError { call: "clBuildProgram".into(), code: -11, name: String::new() };
        FailureSignature::of(&Finding::BuildFailed { error, log: log.into() }.into()).unwrap()
    }

    #[test]
    fn a_failed_build_is_known_by_its_errors_and_not_by_their_places() {
        let known =
            of_log("error: /a b/x.cl:3:1: use of undeclared identifier 'p'\nDevice A failed to build");
        assert_eq!(
            known,
            of_log(
                "error: y.cl:70:12: use of undeclared identifier 'p'\nwarning: w\nDevice B failed to build"
            )
        );
        let renamed = of_log("error: x.cl:3:1: use of undeclared identifier 'q'");
        assert!(
            known.agrees_with(&renamed, Precision::Cause) && !known.agrees_with(&renamed, Precision::Extent)
        );
        assert!(!known.agrees_with(&of_log("error: x.cl:3:1: expected ';'"), Precision::Cause));
    }

    /// Users' baselines hold these.
    #[test]
    fn the_digests_never_change() {
        assert_eq!(of_log("x.cl:1:1: error: no").to_string(), "build/d7d51fa4/0b856092/38d394c2");
    }

    #[test]
    fn only_a_signature_parses() {
        assert!(FailureSignature::parse("value/0123ABcd").is_some_and(|it| it.0 == "value/0123abcd"));
        assert!(
            ["", "value/", "value/0123", "/0123abcd", "7"]
                .iter()
                .all(|it| FailureSignature::parse(it).is_none())
        );
    }
}
