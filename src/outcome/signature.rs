//! What tells one failure from another, and stays the same from run to run. Baselines store these, so
//! the way they are made must not change.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::symptom::Symptom;
use super::{Attempt, CaseResult, Finding, Loss};
use crate::device::quirks::hides_first_signal;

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
        let kind = Symptom::of(attempt.decisive()?, attempt)?.kind;
        if let Finding::Lost { loss: Loss::Signal { name, .. }, .. } = attempt.decisive()?
            && hides_first_signal(name, &attempt.output.stderr)
        {
            return Some(Self(kind.to_owned()));
        }
        let mut all: Vec<Symptom> =
            attempt.findings.iter().filter_map(|it| Symptom::of(it, attempt)).collect();
        let causes: BTreeSet<String> = all.iter().map(|it| format!("{} {}", it.kind, it.cause)).collect();
        all.extend(attempt.trail.as_deref().and_then(Symptom::of_last_call));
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
        Self::of_attempts(result).into_iter().reduce(|own, other| own.shared_with(&other).unwrap_or(own))
    }

    /// Of the attempt that counts, and of each other one that failed in the same kind of way.
    pub fn of_attempts(result: &CaseResult) -> Vec<Self> {
        let Some(own) = Self::of(&result.attempt) else { return Vec::new() };
        let others = result.other_attempts.iter().filter_map(Self::of);
        others.filter(|other| own.shared_with(other).is_some()).chain([own.clone()]).collect()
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

    pub fn reaches(&self, precision: Precision) -> bool {
        self.parts().count() >= precision as usize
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::{ApiError, Phase};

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

    #[test]
    fn a_log_with_no_error_is_known_by_its_other_lines() {
        let known = of_log("ptxas /tmp/a, line 3; fatal : Unknown symbol");
        assert_eq!(known, of_log("warning: w\nptxas /tmp/b, line 9; fatal : Unknown symbol\n"));
        assert_ne!(known, of_log("Compilation failed: out of registers"));
    }

    #[test]
    fn a_crash_whose_signal_llvm_hid_may_be_any_known_crash() {
        let crash = |name: &str, stderr: &str| {
            let loss = Loss::Signal { number: 0, name: name.into() };
            let mut attempt = Attempt::from(Finding::Lost { phase: Phase::Build, loss });
            attempt.output.stderr = stderr.into();
            FailureSignature::of(&attempt).unwrap()
        };
        let known = crash("SIGSEGV", "Stack dump:\n");
        assert!(known.agrees_with(&crash("SIGALRM", "Stack dump:\n"), Precision::Values));
        assert!(!known.agrees_with(&crash("SIGALRM", ""), Precision::Values));
        assert!(!known.agrees_with(&crash("SIGABRT", "Stack dump:\n"), Precision::Values));
        assert!(!of_log("error: no").agrees_with(&crash("SIGALRM", "Stack dump:\n"), Precision::Values));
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
