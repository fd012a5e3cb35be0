//! The note of a reproducer: what went wrong, on which driver, and how to see it again.

use super::Subject;
use super::c::{PROGRAM_FILE, Reproducer};
use super::folder::ReproFile;
use super::regression::TEST_FILE;
use crate::format::Inexpressible;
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

/// How much of a generated case a reproducer holds.
#[derive(Clone, Copy)]
pub enum Reduction {
    OneCall,
    Batch,
    Sample,
}

pub struct Note<'a> {
    pub subject: Subject<'a>,
    pub reproducer: &'a Reproducer,
    /// Of the case that the user named.
    pub observation: &'a Observation,
    /// For a generated case: the part of it that `subject` is, and that part's own outcome.
    pub part: Option<(Reduction, Option<Outcome>)>,
    /// The outcome of the `.cl` test if it was run, or why there is no such test.
    pub test: Result<Option<Outcome>, Inexpressible>,
    /// The words of the command that wrote the reproducer.
    pub command: &'a [String],
}

impl Observation {
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Ran { outcome, .. } => Some(*outcome),
            Self::NoDevice { .. } => None,
        }
    }

    /// One sentence on whether there is a fault to show.
    fn verdict(&self, subject: &Subject) -> &'static str {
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
    /// Whether there is a fault, and whether the program shows it.
    pub fn verdict(&self) -> String {
        let verdict = self.observation.verdict(&self.subject);
        let Some((part, own)) = self.part else { return verdict.to_owned() };
        let holds = match part {
            Reduction::OneCall => format!("one call, `{}`", self.subject.case.name),
            Reduction::Batch => "every form of the function, on a few dozen inputs".to_owned(),
            Reduction::Sample => "every form of the function, on a sample of its inputs".to_owned(),
        };
        let shows = match [self.observation.outcome(), own].map(|it| it.is_some_and(Outcome::is_bad)) {
            [true, true] => " That goes wrong too.",
            [true, false] => {
                " Neither that nor any smaller part goes wrong alone,\nso the program does not show the fault."
            }
            [false, true] => " Unlike the case, that goes wrong.",
            [false, false] => "",
        };
        format!("{verdict}\nIt is cut down here to {holds}.{shows}")
    }

    pub fn file(&self) -> ReproFile {
        let mut parts = vec!["# OpenCL reproducer".to_owned(), verbatim(self.subject.id), self.verdict()];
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
        ReproFile::new(NOTE_FILE, parts.join("\n\n") + "\n")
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
        let outcome = self.part.map_or(self.observation.outcome(), |(_, own)| own);
        rows.push(match (&self.test, outcome) {
            (Ok(Some(own)), Some(outcome)) if *own != outcome => {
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
