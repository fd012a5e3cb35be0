//! Says what went wrong with a case, in plain text that is safe for a terminal and for XML.

use super::sweep::{self, describe_inputs};
use crate::compare::{Difference, Differences, Fault, Mismatch};
use crate::device::Phase;
use crate::outcome::{
    ApiFailure, Attempt, CallTrail, CaseResult, FileEntry, Finding, Incident, Loss, Outcome, Output,
    ReducedTest, Target,
};
use crate::plan::limits::describe_bytes;
use crate::plan::{Line, Margin, printable};

const MOST_FINDINGS: usize = 10;
const MOST_REDUCED_LINES: usize = 40;
const MOST_CALLS: usize = 12;
pub(super) const MOST_FRAMES: usize = 12;
pub(super) const MOST_OUTPUT_LINES: usize = 20;
/// What the last line of an explanation starts with.
pub(super) const RERUN: &str = "rerun: ";

/// One line on what decided the outcome.
pub fn headline(attempt: &Attempt) -> String {
    let words = |finding: &Finding| match (finding, finding.drivers_words(attempt).map(shortened)) {
        (Finding::BuildFailed { .. }, Some(words)) => format!("the build failed: {words}"),
        (_, Some(words)) => format!("{}: {words}", summarise(finding)),
        (_, None) => summarise(finding),
    };
    on_one_line(&in_call(attempt.decisive().map_or(attempt.outcome.to_string(), words), attempt))
}

pub(super) fn on_one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// Names the entry point that a lost worker was in.
pub(super) fn in_call(text: String, attempt: &Attempt) -> String {
    match attempt.trail.as_ref().and_then(|trail| trail.unfinished.as_ref()) {
        Some(call) => text.replace(&Phase::Calls.to_string(), call),
        None => text,
    }
}

fn describe_trail(CallTrail { section, calls, script, .. }: &CallTrail) -> Vec<String> {
    let (title, lines) = match script {
        Some(script) => ("the fewest commands that show it", script.lines().collect()),
        None => (
            "the last calls",
            Vec::from_iter(calls.iter().skip(calls.len().saturating_sub(MOST_CALLS)).map(String::as_str)),
        ),
    };
    let lines = lines.into_iter().map(|line| format!("  | {}", console::truncate_str(line, 240, "...")));
    [format!("the rule is in \"{section}\" of the OpenCL API specification"), format!("{title}:")]
        .into_iter()
        .chain(lines)
        .collect()
}

fn describe_reduced(ReducedTest { text, code_lines, is_cured_unoptimised, .. }: &ReducedTest) -> Vec<String> {
    let cure = if *is_cured_unoptimised { "cures" } else { "does not cure" };
    let code = text.lines().skip(text.lines().count().saturating_sub(*code_lines));
    let code = quoted(code.take(MOST_REDUCED_LINES)).into_iter().map(|line| format!("  {line}"));
    [format!("reduced to {code_lines} lines, which -cl-opt-disable {cure}:")]
        .into_iter()
        .chain(code)
        .collect()
}

/// glibc puts a function's whole signature before its assertion.
fn shortened(words: String) -> String {
    let start = words.find(": Assertion").map_or(0, |at| at + 2);
    console::truncate_str(&words[start..], 300, "...").into_owned()
}

fn loss_during(loss: &Loss, phase: Phase, option: &str) -> String {
    let advice =
        if let Loss::Deadline { .. } = loss { format!(" (the limit of {option})") } else { String::new() };
    format!("{loss} during {phase}{advice}")
}

pub(super) fn summarise(finding: &Finding) -> String {
    match finding {
        Finding::Note { text } => format!("note: {text}"),
        Finding::Skipped { reason } => reason.to_string(),
        Finding::Overrun { subject, bytes, .. } => {
            format!("the kernel wrote up to {} past the end of {subject}", describe_bytes(*bytes as u64))
        }
        Finding::StrayWrite { subject, margin, bytes, .. } => {
            let bytes = describe_bytes(*bytes as u64);
            match margin {
                Margin::ParentBefore => {
                    format!("{bytes} of the parent buffer changed before the start of {subject}")
                }
                Margin::ParentAfter => {
                    format!("{bytes} of the parent buffer changed past the end of {subject}")
                }
                Margin::Padding => format!("reading {subject} changed {bytes} of the padding in host memory"),
            }
        }
        Finding::NotRefused { subject, expected, error, .. } => {
            let answer = error.as_ref().map_or("the launch was accepted".to_owned(), ToString::to_string);
            format!("{subject}: {answer}, and the test expects {}", expected.join(" or "))
        }
        Finding::Caution { text, .. } => text.clone(),
        Finding::DriverComplaint => "the driver found a fault in the kernel".to_owned(),
        Finding::InvalidAccess => "valgrind found a fault".to_owned(),
        Finding::SimulatorFailed => {
            "the simulator itself failed, which says nothing against the kernel".to_owned()
        }
        Finding::Flaky => "flaky: it went wrong, and then did not in a fresh worker".to_owned(),
        Finding::Mismatch(mismatch) => summarise_mismatch(mismatch),
        Finding::WrongResults(found) => sweep::summarise(found),
        Finding::WrongAnswer(answer) => answer.problem.clone(),
        Finding::Printed(_) => "the printed output differs".to_owned(),
        Finding::BuildFailed { error, .. } => format!("the build failed: {error}"),
        Finding::BuiltUnexpectedly => "the program built, and it must not".to_owned(),
        Finding::RefusedForAnotherReason { reason, .. } => {
            format!("the build failed, as it must, but {reason}")
        }
        Finding::NotJudged { cause } => format!("clcheck could not judge the case: {cause}"),
        Finding::LogMismatch { pattern, .. } => format!("the build log does not match `{pattern}`"),
        Finding::Api(ApiFailure { error, subject, .. }) => format!("{subject}: {error}"),
        Finding::Binding { problem, .. } | Finding::BuildTextMismatch { problem, .. } => problem.clone(),
        Finding::NoWorker { cause } => format!("no worker could open the device: {cause}"),
        Finding::Program { fault, .. } => fault.to_string(),
        Finding::Lost { phase: Phase::Program, loss } => {
            format!("the program {}", loss_during(loss, Phase::Program, "--timeout or --cts-timeout"))
        }
        Finding::Lost { phase, loss } => {
            let option = match phase {
                Phase::Discovery | Phase::Context | Phase::Exit => "--start-timeout",
                Phase::Build => "--build-timeout",
                _ => "--timeout",
            };
            format!("the worker {}", loss_during(loss, *phase, option))
        }
        Finding::TookMachineDown { running: 1 } => {
            "the machine or the run went down while this was running".to_owned()
        }
        Finding::TookMachineDown { running } => {
            format!("the machine or the run went down while this was running, as one of {running}")
        }
        Finding::Invalid { first_error, .. } => first_error.clone(),
        Finding::Unknown(finding) => format!("a finding that needs a newer clcheck to explain: {finding}"),
    }
}

fn summarise_mismatch(Mismatch { subject, kernel, fault, .. }: &Mismatch) -> String {
    let place = kernel.as_ref().map_or(subject.clone(), |kernel| format!("kernel `{kernel}`, {subject}"));
    match fault {
        Fault::Values(Differences { elements, wrong_elements, unwritten_elements, element_type, .. }) => {
            let unwritten = match *unwritten_elements {
                0 => String::new(),
                all if all == *elements => "; the output was never written".to_owned(),
                some => format!("; {some} never written"),
            };
            let verb = if *wrong_elements == 1 { "differs" } else { "differ" };
            format!("{place}: {wrong_elements} of {elements} {element_type} elements {verb}{unwritten}")
        }
        Fault::Matched => format!("{place} matches, and the test expects it not to"),
        Fault::Measure { name, value, limit } => {
            format!("{place}: the {name} is {value}, over the limit of {limit}")
        }
    }
}

/// The line of the test file that a finding blames.
pub fn line_of(finding: &Finding) -> Option<Line> {
    match finding {
        Finding::Overrun { line, .. } | Finding::LogMismatch { line, .. } | Finding::Binding { line, .. } => {
            Some(*line)
        }
        Finding::Caution { line, .. }
        | Finding::BuildTextMismatch { line, .. }
        | Finding::StrayWrite { line, .. }
        | Finding::NotRefused { line, .. } => Some(*line),
        Finding::Mismatch(mismatch) => Some(mismatch.line),
        Finding::Printed(mismatch) => Some(mismatch.line),
        Finding::Api(failure) => failure.line,
        _ => None,
    }
}

pub(super) fn details(finding: &Finding) -> Vec<String> {
    match finding {
        Finding::Mismatch(Mismatch { fault: Fault::Values(differences), .. }) => {
            describe_differences(differences)
        }
        Finding::WrongResults(found) => sweep::details(found),
        Finding::Program { errors, .. } => quoted(errors.iter().map(String::as_str)),
        Finding::WrongAnswer(answer) => [Some(&answer.check), answer.within.as_ref()]
            .into_iter()
            .flatten()
            .map(|it| format!("in {it}"))
            .collect(),
        Finding::Printed(mismatch) => [("expected", &mismatch.expected), ("actual  ", &mismatch.actual)]
            .map(|(label, line)| {
                line.as_ref().map_or(format!("{label} no more lines"), |line| format!("{label} \"{line}\""))
            })
            .into(),
        Finding::BuildFailed { log, .. }
        | Finding::LogMismatch { log, .. }
        | Finding::BuildTextMismatch { log: Some(log), .. }
            if log.is_empty() =>
        {
            vec!["the build log is empty".to_owned()]
        }
        Finding::BuildFailed { log, .. }
        | Finding::LogMismatch { log, .. }
        | Finding::BuildTextMismatch { log: Some(log), .. }
        | Finding::RefusedForAnotherReason { log, .. } => quoted(log.lines()),
        _ => Vec::new(),
    }
}

fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    lines.map(|line| format!("| {line}").trim_end().to_owned()).collect()
}

fn describe_differences(differences: &Differences) -> Vec<String> {
    let mut lines: Vec<String> = differences.first.iter().flat_map(describe_difference).collect();
    let shown = differences.first.chunk_by(|a, b| a.element == b.element).count() as u64;
    if differences.wrong_elements > shown {
        lines.push(format!("... and {} more", differences.wrong_elements - shown));
    }
    lines.push(format!("each value must be {}", differences.rule));
    lines
}

fn describe_difference(difference: &Difference) -> Vec<String> {
    let Difference { element, lane, place, expected, alternatives, actual, ulp, inputs } = difference;
    let by_number = || lane.map_or(format!("[{element}]"), |lane| format!("[{element}] lane {lane}"));
    let place = place.clone().unwrap_or_else(by_number);
    let answers: Vec<String> =
        [expected].into_iter().chain(alternatives).map(|it| format!("{} ({})", it.decimal, it.hex)).collect();
    let distance = ulp.map_or(String::new(), |ulp| match ulp {
        1e9.. => format!(", {ulp:.2e} ulp apart"),
        _ => format!(", {} ulp apart", (ulp * 100.0).round() / 100.0),
    });
    let mut lines = vec![format!(
        "{place}: expected {}, got {} ({}){distance}",
        answers.join(" or "),
        actual.decimal,
        actual.hex
    )];
    if !inputs.is_empty() {
        lines.push(format!("    from {}", describe_inputs(inputs)));
    }
    lines
}

/// The last lines of what a driver printed, and the first of its backtrace, each behind a bar.
pub fn describe_output(output: &Output) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, text) in [("stdout", &output.stdout), ("stderr", &output.stderr)] {
        let text = printable(text.trim_matches('\n'));
        if !text.trim().is_empty() {
            let skipped = text.lines().count().saturating_sub(MOST_OUTPUT_LINES);
            lines.push(format!("{}the driver's {name}:", if skipped > 0 { "the end of " } else { "" }));
            lines.extend(quoted(text.lines().skip(skipped)).into_iter().map(|line| format!("  {line}")));
        }
    }
    let frames = numbered_frames(output);
    lines.extend((!frames.is_empty()).then(|| "the driver was at:".to_owned()));
    lines.extend(frames.iter().take(MOST_FRAMES).map(|frame| format!("  | {}", printable(frame))));
    lines
}

/// It leaves out the C library's frames on top, but for the one that the driver called.
pub(super) fn numbered_frames(output: &Output) -> Vec<String> {
    let first =
        output.backtrace.iter().position(|frame| !frame.is_in_runtime()).unwrap_or(0).saturating_sub(1);
    output
        .backtrace
        .iter()
        .enumerate()
        .skip(first)
        .map(|(number, frame)| format!("#{number} {frame}"))
        .collect()
}

/// All there is to say about a case that did not simply pass.
pub fn explain(result: &CaseResult, file: &FileEntry, target: &Target) -> String {
    let attempt = &result.attempt;
    let mut lines = Vec::new();
    // One wrong value in a random kernel soon reaches its other outputs.
    let most_findings = if result.file.is_of_random_kernels() { 1 } else { MOST_FINDINGS };
    for finding in attempt.findings.iter().take(most_findings) {
        if let Finding::Invalid { diagnostics, .. } = finding {
            return printable(diagnostics.trim_end()).into_owned();
        }
        lines.push(match line_of(finding).unwrap_or(result.line) {
            Line::NONE => in_call(summarise(finding), attempt),
            line => format!("{}:{line}: {}", file.path, summarise(finding)),
        });
        lines.extend(details(finding).into_iter().map(|line| format!("  {line}")));
    }
    if attempt.findings.len() > most_findings {
        lines.push(format!("... and {} more findings", attempt.findings.len() - most_findings));
    }
    lines.extend(attempt.trail.iter().flat_map(|trail| describe_trail(trail)));
    lines.extend(attempt.reduced.iter().flat_map(|test| describe_reduced(test)));
    let troubled =
        attempt.subtests().iter().filter(|it| !matches!(it.outcome, Outcome::Pass | Outcome::Skip));
    lines.extend(troubled.take(MOST_OUTPUT_LINES).map(|it| format!("subtest {}: {}", it.name, it.outcome)));
    lines.extend(describe_output(&attempt.output));
    lines.extend(attempt.program.iter().map(|program| format!("without clcheck: {}", program.command)));
    let may_leave_trace =
        |it: &Finding| matches!(it, Finding::Lost { loss: Loss::Signal { .. } | Loss::Deadline { .. }, .. });
    if attempt.output.backtrace.is_empty()
        && attempt.program.is_none()
        && attempt.findings.iter().any(may_leave_trace)
    {
        lines.push("note: the worker left no backtrace; `clcheck debug` may get one".to_owned());
    }
    if attempt.builds.iter().any(|build| build.printed != Output::default()) {
        lines.push(
            "note: the driver printed during the build; the record has that, and --show-output shows it"
                .to_owned(),
        );
    }
    if attempt.piglit_would_pass() {
        lines.push(
            "note: Piglit's looser comparison would pass this case, and so does --compare piglit".to_owned(),
        );
    }
    // A second attempt that only repeats the first needs no words.
    for (number, other) in (1 + usize::from(result.is_flaky() && attempt.outcome.is_bad())..)
        .zip(&result.other_attempts)
        .filter(|(_, other)| other.outcome != attempt.outcome)
    {
        lines.push(format!("attempt {number}: {}: {}", other.outcome, headline(other)));
        let evidence = other.decisive().into_iter().flat_map(details).chain(describe_output(&other.output));
        lines.extend(evidence.map(|line| format!("  {line}")));
    }
    if attempt.outcome.is_bad() && result.other_attempts.len() > 1 {
        lines.push(format!("it passed in none of {} attempts", result.other_attempts.len() + 1));
    }
    lines.extend(result.bugs.iter().map(|link| format!("bug: {link}")));
    lines.push(format!("{RERUN}{}", rerun_command(result, file, target)));
    printable(&lines.join("\n")).into_owned()
}

pub fn explain_incident(incident: &Incident) -> String {
    let after =
        incident.file.as_ref().map_or(String::new(), |file| format!(", after its last verdict in {file}"));
    let headline =
        format!("a worker {}{after}", loss_during(&incident.loss, incident.phase, "--start-timeout"));
    printable(&[vec![headline], describe_output(&incident.output)].concat().join("\n")).into_owned()
}

/// The filter starts at the stem, which is the one part of an id that no other path can change.
pub(super) fn rerun_command(result: &CaseResult, file: &FileEntry, target: &Target) -> String {
    if file.id.is_of_random_kernels() && file.suite.is_some() {
        let words = target.rerun.iter().map(String::as_str).chain(["--seeds", result.case.as_str()]);
        return shlex::try_join(words).unwrap_or_default();
    }
    if let Some(origin) = &file.external {
        let id = result.id();
        let words = target.rerun.iter().chain(&origin.flags).chain([&id]).enumerate();
        return shlex::try_join(words.map(|(at, word)| if at == 1 { "run" } else { word }))
            .unwrap_or_default();
    }
    let escape = |c: char| if r"\.+*?()|[]{}^$".contains(c) { format!("\\{c}") } else { c.to_string() };
    let escaped = |id: String| id.chars().map(escape).collect::<String>();
    // A generated test has no path, and a bundled one's is in this user's cache.
    let suite = file.suite.as_ref().filter(|_| target.rerun.get(1).is_some_and(|it| it == "run"));
    let (place, filter) = match suite {
        Some(suite) => (vec!["--suite".to_owned(), suite.to_string()], format!("^{}$", escaped(result.id()))),
        None => {
            let path = file.typeable_path();
            let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
            let filter = escaped(format!("{}::{}", result.file.stem(), result.case));
            (vec![path], if filter.starts_with('-') { format!("\\{filter}$") } else { format!("{filter}$") })
        }
    };
    let words = target.rerun.iter().chain(&place).map(String::as_str).chain(["--filter", filter.as_str()]);
    let quote = |word: &str| match word {
        // shlex would break a pattern into several oddly quoted pieces.
        _ if word == filter => format!("'{}'", word.replace('\'', r"'\''")),
        _ => shlex::try_quote(word).unwrap_or_default().into_owned(),
    };
    words.map(quote).collect::<Vec<_>>().join(" ")
}
