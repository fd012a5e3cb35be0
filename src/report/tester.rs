//! The standard output of Piglit's `cl-program-tester`. deqp-runner matches the `PIGLIT:` lines as
//! text, so their spacing is fixed, and it finds them anywhere in a line, so nothing else may hold
//! that word.

use std::fmt;

use super::explain::{describe_output, explain, explain_incident};
use super::piglit::is_subtest;
use crate::outcome::{CaseResult, FileEntry, Incident, Outcome, Target};
use crate::plan::printable;

/// Ordered as Piglit merges them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TesterResult {
    #[default]
    Skip,
    Pass,
    Warn,
    Fail,
    Timeout,
    Crash,
}

impl TesterResult {
    /// The stock tester has no guard zones, so it passes what is a warning here.
    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Pass | Outcome::Warn => Self::Pass,
            Outcome::Skip => Self::Skip,
            Outcome::Fail | Outcome::Invalid => Self::Fail,
            Outcome::Timeout => Self::Timeout,
            Outcome::Crash => Self::Crash,
        }
    }

    /// The last line of the output.
    pub fn line(self) -> String {
        format!("PIGLIT: {{\"result\": \"{self}\" }}\n")
    }
}

impl fmt::Display for TesterResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Turns one file's results into text, as they come.
#[derive(Default)]
pub struct TesterOutput {
    pub result: TesterResult,
    has_subtests: bool,
    /// Subtest lines that are not printed unless the file turns out to have subtests.
    held: String,
}

impl TesterOutput {
    /// Text that is for people only.
    pub fn comment(text: &str) -> String {
        defused(&printable(text)).trim_end().to_owned() + "\n"
    }

    /// One case's result on every target. It makes one subtest, since both Piglit and deqp-runner
    /// misread a name that is repeated.
    pub fn case(&mut self, file: &FileEntry, results: &[(&Target, &CaseResult)]) -> String {
        let mut text = String::new();
        for &(target, result) in results {
            let details = match result.outcome() {
                Outcome::Pass => describe_output(&result.attempt.output).join("\n"),
                _ if !self.held.is_empty() && !is_subtest(file, result) => continue,
                _ => explain(result, file, target),
            };
            text += &Self::comment(&format!(
                "> {}: {} on {}\n{details}",
                result.case,
                result.outcome(),
                target.name
            ));
        }
        let Some((_, first)) = results.first() else { return text };
        let result = results.iter().map(|it| TesterResult::of(it.1.outcome())).max().unwrap_or_default();
        let name = serde_json::Value::from(defused(&first.case.as_subtest()));
        self.held += &format!("PIGLIT: {{\"subtest\": {{{name} : \"{result}\"}}}}\n");
        self.result = self.result.max(result);
        self.has_subtests |= results.iter().any(|it| is_subtest(file, it.1));
        if self.has_subtests {
            text += &std::mem::take(&mut self.held);
        }
        text
    }

    pub fn incident(&mut self, incident: &Incident) -> String {
        self.result = self.result.max(TesterResult::of(incident.loss.outcome()));
        Self::comment(&explain_incident(incident))
    }
}

fn defused(text: &str) -> String {
    text.replace("PIGLIT:", "PIGLIT :")
}
