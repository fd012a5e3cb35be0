//! The note of a reproducer: what went wrong, on which driver, and how to see it again.

use super::Subject;
use super::c::{PROGRAM_FILE, Reproducer};
use super::folder::File;
use super::regression::{Inexpressible, TEST_FILE};
use crate::outcome::{Finding, Outcome};
use crate::plan::printable;

pub const NOTE_FILE: &str = "README.md";

/// These choose or reveal a driver, so the command would not find the same one without them.
const LOADER_VARIABLES: [&str; 4] = ["OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "RUSTICL_ENABLE", "LP_CL"];

/// What came of running the case.
pub enum Observation {
    Ran { outcome: Outcome, findings: Vec<Finding>, explanation: String },
    NoDevice { cause: String },
}

pub struct Note<'a> {
    pub subject: Subject<'a>,
    pub reproducer: &'a Reproducer,
    pub observation: &'a Observation,
    /// The outcome of the `.cl` test if it was run, or why there is no such test.
    pub test: Result<Option<Outcome>, Inexpressible>,
    /// How the case came about, where it is not one that `id` names as it stands.
    pub history: Option<&'a str>,
    /// The words of the command that wrote the reproducer.
    pub command: &'a [String],
}

impl Observation {
    /// One sentence on whether there is a fault to show.
    pub fn verdict(&self, subject: &Subject) -> &'static str {
        let Self::Ran { outcome, findings, .. } = self else {
            return "The case was not run, because there was no device, so no fault has been seen.";
        };
        let has_overrun = findings.iter().any(|finding| matches!(finding, Finding::Overrun { .. }));
        match outcome {
            Outcome::Pass => "The case passes on this driver, so the program shows no fault there.",
            Outcome::Warn if has_overrun && subject.options.deny_warnings => {
                "The kernel writes past the end of a buffer on this driver."
            }
            Outcome::Warn if has_overrun => {
                "The case passes on this driver, but writes past the end of a buffer. The program was \
                 written without --deny-warnings, so it does not count that as a fault."
            }
            Outcome::Warn => {
                "The case passes on this driver, with a warning that the program does not look for."
            }
            Outcome::Skip => "The case is skipped on this driver, so no fault has been seen.",
            Outcome::Fail | Outcome::Invalid => "The case fails on this driver.",
            Outcome::Crash => "The case crashes this driver.",
            Outcome::Timeout => "The case hangs on this driver.",
        }
    }
}

impl Note<'_> {
    pub fn file(&self) -> File {
        let mut parts = vec!["# OpenCL reproducer".to_owned(), verbatim(self.subject.id)];
        parts.push(self.observation.verdict(&self.subject).to_owned());
        parts.extend(self.history.map(str::to_owned));
        if let Some(device) = self.subject.device {
            parts.push("## Driver".to_owned());
            parts.push(verbatim(&format!(
                "device:   {} ({})\nplatform: {} ({})\ndriver:   {}\nlanguage: {}",
                device.name,
                device.version,
                device.platform.name,
                device.platform.version,
                device.driver_version,
                device.c_version
            )));
        }
        match self.observation {
            Observation::Ran { explanation, .. } if explanation.is_empty() => {}
            Observation::Ran { explanation, .. } => {
                parts.extend(["## Expected and actual".to_owned(), verbatim(explanation)]);
            }
            Observation::NoDevice { cause } => parts.push(verbatim(cause)),
        }
        parts.extend(self.how_to_run());
        parts.extend(self.contents());
        parts.push(format!("Written by clcheck {}:", env!("CARGO_PKG_VERSION")));
        parts.push(verbatim(&self.command.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")));
        File::new(NOTE_FILE, parts.join("\n\n") + "\n")
    }

    fn how_to_run(&self) -> [String; 3] {
        let is_inherited = |name: &&str| !self.subject.environment.contains_key(*name);
        let assignment = |name| Some(format!("{name}={} ", quoted(&std::env::var(name).ok()?)));
        let variables: String =
            LOADER_VARIABLES.into_iter().filter(is_inherited).filter_map(assignment).collect();
        [
            "## Running it".to_owned(),
            verbatim(&format!("cc *.c -lOpenCL -lm\n{variables}./a.out")),
            "The program exits with 1 while the fault is there, with 0 without it, and with 125 if the test could\n\
             not run. It takes the device with the same name, or else the first. An argument picks another:\n\
             part of a device's or a platform's name, or a number that counts all devices from 0."
                .to_owned(),
        ]
    }

    fn contents(&self) -> Vec<String> {
        let mut rows =
            vec![format!("- `{PROGRAM_FILE}`: the host program; the test is its last function, `run_case`.")];
        rows.extend(self.reproducer.parts.iter().map(|(name, purpose)| format!("- `{name}`: {purpose}.")));
        let test = format!(
            "- `{TEST_FILE}`: the case as one file in the format of Piglit's program tests, for a test suite."
        );
        rows.push(match (&self.test, self.observation) {
            (Ok(Some(own)), Observation::Ran { outcome, .. }) if own != outcome => {
                format!("{test}\n  Unlike the case, it gave `{own}` on this driver.")
            }
            (Ok(_), _) => test,
            (Err(reason), _) => format!("- There is no `{TEST_FILE}`, because {reason}."),
        });
        let mut parts = vec!["## Files".to_owned(), rows.join("\n")];
        if !self.reproducer.left_behind.is_empty() {
            parts.push("These headers are included by an absolute path, and are not copied:".to_owned());
            parts.push(verbatim(&self.reproducer.left_behind.join("\n")));
        }
        parts
    }
}

/// A code block, in which no text can act as Markdown or HTML.
fn verbatim(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}", printable(text))
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_cannot_close_its_code_block() {
        assert_eq!(super::verbatim("a\n```\n<b>\x1b"), "````text\na\n```\n<b>\\x1b\n````");
    }
}
