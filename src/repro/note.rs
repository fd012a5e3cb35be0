//! The note of a reproducer: what went wrong, on which driver, and how to see it again.

use super::Subject;
use super::boundary::MissingFile;
use super::c::{PROGRAM_FILE, Reproducer};
use super::folder::GeneratedFile;
use super::headers::without_folders;
use super::regression::TEST_FILE;
use crate::format::Inexpressible;
use crate::outcome::{Finding, Outcome};
use crate::plan::{Code, Grid, Launch, printable};

const NOTE_FILE: &str = "README.md";
const MOST_LAUNCHES: usize = 10;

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
    /// What came of the `.cl` test, if that differs from the case; or why there is no such test.
    pub test: Result<Option<&'a Observation>, Inexpressible>,
    /// Of the command that wrote the reproducer. They leave out the path of clcheck itself.
    pub arguments: &'a [String],
}

impl Observation {
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Ran { outcome, .. } => Some(*outcome),
            Self::NoDevice { .. } => None,
        }
    }

    /// Whether both have one outcome for one kind of reason: a failed build is not like a wrong value.
    pub fn is_like(&self, other: &Self) -> bool {
        let cause = |observation: &Self| match observation {
            Self::Ran { outcome, findings, .. } if outcome.is_bad() => {
                findings.iter().find(|it| it.outcome() == *outcome).map(std::mem::discriminant)
            }
            _ => None,
        };
        self.outcome() == other.outcome() && cause(self) == cause(other)
    }

    /// One sentence on whether there is a fault to show.
    fn verdict(&self, subject: &Subject) -> &'static str {
        let Self::Ran { outcome, findings, .. } = self else {
            return "The case was not run, because there was no device, so no fault has been seen.";
        };
        let has_overrun = findings.iter().any(|finding| matches!(finding, Finding::Overrun { .. }));
        match outcome {
            Outcome::Pass => "The case passes on this driver, so the program shows no fault there.",
            Outcome::Warn if has_overrun && subject.overrun_fails() => {
                "The kernel writes past the end of a buffer on this driver."
            }
            Outcome::Warn if has_overrun => {
                "The case passes on this driver, but writes past the end of a buffer. The program was \
                 written with --compare piglit, so it does not count that as a fault."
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
            [true, false] if own.is_none() => " That has not been run alone.",
            [true, true] => " That goes wrong too.",
            [true, false] => {
                " Neither that nor any smaller part goes wrong alone,\nso the program does not show the fault."
            }
            [false, true] => " Unlike the case, that goes wrong.",
            [false, false] => "",
        };
        format!("{verdict}\nIt is cut down here to {holds}.{shows}")
    }

    pub fn file(&self) -> GeneratedFile {
        let mut parts = vec!["# OpenCL reproducer".to_owned(), verbatim(self.subject.id), self.verdict()];
        if let Some(device) = self.subject.device {
            parts.push("## Driver".to_owned());
            parts.push(verbatim(&format!(
                "device:   {} ({})\nplatform: {} ({})\ndriver:   {}",
                device.name,
                device.version,
                device.platform.name,
                device.platform.version,
                device.driver_version,
            )));
        }
        parts.extend(self.conditions());
        match self.observation {
            Observation::Ran { explanation, .. } if explanation.is_empty() => {}
            Observation::Ran { .. } if self.may_quote_outside_files() => parts.push(
                "What the driver said is left out, because it may quote a file from outside the suite."
                    .to_owned(),
            ),
            Observation::Ran { explanation, .. } => {
                parts.extend(["## Expected and actual".to_owned(), verbatim(explanation)]);
            }
            Observation::NoDevice { cause } => parts.push(verbatim(cause)),
        }
        parts.extend(self.how_to_run());
        let hidden = Vec::from_iter(self.subject.variables().filter(|it| it.1.is_none()).map(|it| it.0));
        if !hidden.is_empty() {
            parts.push("The case ran with these variables too. Their values may be secret, so the program does not set them:".to_owned());
            parts.push(verbatim(&hidden.join("\n")));
        }
        parts.extend(self.contents());
        parts.push(format!("Written by clcheck {}:", env!("CARGO_PKG_VERSION")));
        let arguments: String = self.arguments.iter().map(|word| format!(" {}", quoted(word))).collect();
        parts.push(verbatim(&format!("clcheck{arguments}")));
        GeneratedFile::new(NOTE_FILE, parts.join("\n\n") + "\n")
    }

    /// How each program is built, and each kernel launched.
    fn conditions(&self) -> Vec<String> {
        let subject = &self.subject;
        let mut lines = Vec::new();
        for program in subject.case.programs.iter().map(|&id| subject.plan.program(id)) {
            let options = without_folders(
                &program.options_with(subject.build_options, Some(subject.language(program))),
            );
            let asked = options.split_whitespace().rev().find_map(|word| word.strip_prefix("-cl-std="));
            lines.push(match (&program.recipe.code, asked.map(|it| it.strip_prefix("CL").ok_or(it))) {
                (Code::Spirv { .. }, _) => "language: SPIR-V".to_owned(),
                (_, Some(Ok(version))) => format!("language: OpenCL C {version}"),
                (_, Some(Err(other))) => format!("language: {other}"),
                (_, None) => format!("language: OpenCL C {}", subject.language(program)),
            });
            lines.push(format!("options:  {}", if options.is_empty() { "none" } else { &options }));
        }
        lines
            .extend(subject.steps().procedure.launches().into_iter().take(MOST_LAUNCHES).map(describe_range));
        if lines.is_empty() { lines } else { vec!["## The case".to_owned(), verbatim(&lines.join("\n"))] }
    }

    /// What to do about the files that were not copied, and a line for each.
    pub fn missing_files(&self) -> Option<(String, String)> {
        let line = |MissingFile { name, place, is_outside }: &MissingFile| {
            let reason = if *is_outside { "outside the suite" } else { "included by an absolute path" };
            let place = place.as_ref().map_or(String::new(), |it| format!("; its place is {}", it.display()));
            format!("{name}: {reason}{place}")
        };
        let missing = &self.reproducer.missing;
        let mut advice = "These files are not copied, and the build may need them.".to_owned();
        if missing.iter().any(|file| file.is_outside) {
            advice += "\n`clcheck repro --copy-outside-files` takes files from outside the suite too.";
        }
        (!missing.is_empty()).then(|| (advice, Vec::from_iter(missing.iter().map(line)).join("\n")))
    }

    /// Such a file may include others, whose names are not known here.
    fn may_quote_outside_files(&self) -> bool {
        self.reproducer.missing.iter().any(|file| file.is_outside)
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
             not run. It takes the device with the same name, or else the first of that platform. An argument picks\n\
             another: part of a device's or a platform's name, or a number that counts all devices from 0.\n\
             Under a debugger, or after `--no-fork`, it stays in one process and has no deadlines."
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
        let case_outcome = self.part.map_or(self.observation.outcome(), |(_, own)| own);
        rows.push(match self.test.map(|differing| differing.and_then(Observation::outcome)) {
            Ok(None) => test,
            Ok(own) if own == case_outcome => {
                format!("{test}\n  It goes wrong in another way than the case on this driver.")
            }
            Ok(Some(own)) => format!("{test}\n  Unlike the case, it gave `{own}` on this driver."),
            Err(reason) => format!("- There is no `{TEST_FILE}`, because {reason}."),
        });
        let mut parts = vec!["## Files".to_owned(), rows.join("\n")];
        if let Some((advice, list)) = self.missing_files() {
            parts.extend(["## Missing files".to_owned(), advice, verbatim(&list)]);
        }
        parts
    }
}

fn describe_range(launch: &Launch) -> String {
    let sizes = |sizes: &[u64]| sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(" x ");
    let range = match &launch.grid {
        Grid::Items { global, local, .. } => {
            let local = local.as_deref().map_or("left to the driver".to_owned(), sizes);
            format!("global size {}, local size {local}", sizes(global))
        }
        Grid::Groups { count, .. } => format!("{} work-groups", sizes(count)),
    };
    let offset = launch.grid.offset().map_or(String::new(), |offset| format!(", offset {}", sizes(offset)));
    format!("launch:   {}, {range}{offset}", launch.kernel)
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
