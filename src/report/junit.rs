//! JUnit XML through junit-report, which passes `]]>` and control characters through as they are.
//! So every string goes through [`attribute`] or [`body`] first.

use std::collections::HashMap;
use std::io::{self, Write};

use junit_report::{Duration, OffsetDateTime, Report, TestCase, TestResult, TestSuite};

use super::causes::Causes;
use super::explain::{details, explain_incident, headline, on_one_line as attribute};
use super::summary::{not_run, plural};
use super::sweep::describe_accuracy;
use super::verdict;
use crate::baseline::{Assessment, Judged, Verdict};
use crate::outcome::{FileEntry, Finding, Outcome, Record, TargetId};
use crate::plan::{CaseName, printable};

/// The suite for what went wrong with the run itself.
const OWN_SUITE: &str = "clcheck";
const MOST_MESSAGE_LINES: usize = 3;
const NOT_RUN: &str = "not run: the run is incomplete";

fn body(text: &str) -> String {
    printable(text).replace("]]>", "]]]]><![CDATA[>")
}

fn error(kind: &str, message: &str, text: &str) -> TestResult {
    TestResult::Error { type_: kind.to_owned(), message: attribute(message), cause: Some(body(text)) }
}

fn skipped(kind: &str, message: &str, text: &str) -> TestResult {
    TestResult::SkippedWithCause {
        type_: kind.to_owned(),
        message: attribute(message),
        cause: Some(body(text)),
    }
}

fn test_case(class: &str, name: &str, result: TestResult) -> TestCase {
    TestCase {
        result,
        classname: Some(attribute(class)),
        ..TestCase::success(&attribute(name), Duration::ZERO)
    }
}

/// What leads the message of each case that has a cause, and what ends its text.
struct CauseWords {
    numbers: HashMap<(TargetId, String), usize>,
    words: Vec<(String, String)>,
}

impl CauseWords {
    fn of(assessment: &Assessment) -> Self {
        let causes = Causes::unexpected(assessment);
        let words = (1..).zip(&causes.0).map(|(number, group)| {
            let lead = format!("cause {number} ({}): ", plural(group.cases.len(), "case"));
            let (simplest, rerun) = (group.simplest().id(), group.rerun(assessment.record));
            let end = format!("\n{lead}{}\n  the simplest is {simplest}\n  {rerun}", group.title);
            (lead, if group.cases.len() > 1 { end } else { String::new() })
        });
        Self { words: words.collect(), numbers: causes.numbers() }
    }

    fn for_case(&self, case: &Judged) -> (&str, &str) {
        let number = self.numbers.get(&(case.result.target, case.result.id()));
        number.map(|number| &self.words[number - 1]).map_or(("", ""), |(lead, end)| (lead, end))
    }
}

pub fn write(assessment: &Assessment, sink: &mut dyn Write) -> io::Result<()> {
    let record = assessment.record;
    let causes = &CauseWords::of(assessment);
    let suites_of =
        |target| assessment.files(target).map(move |(file, it)| file_suite(record, target, file, it, causes));
    let mut suites: Vec<TestSuite> = record.header.target_ids().flat_map(suites_of).collect();
    let mut own = TestSuite::new(OWN_SUITE);
    for (number, incident) in (1..).zip(&record.incidents) {
        let text = format!(
            "{}\ndevice: {}",
            explain_incident(incident),
            record.header.target(incident.target).device
        );
        let (kind, message) = (incident.loss.outcome().word(), text.lines().next().unwrap_or_default());
        let result = if assessment.excuses(incident) {
            skipped("known", message, &text)
        } else {
            error(kind, message, &text)
        };
        own.add_testcase(test_case(OWN_SUITE, &format!("lost worker {number}"), result));
    }
    let incompleteness =
        record.incompleteness().map(|it| format!("the run is incomplete{}: {it}", not_run(record)));
    if let Some(text) = incompleteness.or_else(|| record.idleness()) {
        own.add_testcase(test_case(OWN_SUITE, "complete run", error("incomplete", &text, &text)));
    }
    suites.extend(Some(own).filter(|own| !own.testcases.is_empty()));
    let started = OffsetDateTime::from_unix_timestamp(record.header.started.cast_signed())
        .unwrap_or(OffsetDateTime::UNIX_EPOCH);
    for suite in &mut suites {
        suite.set_timestamp(started.max(OffsetDateTime::UNIX_EPOCH));
        suite.hostname = attribute(&record.header.host);
    }
    write_suites(suites, sink)
}

/// A report for a run that could not begin, so that an older, greener one is not taken for it.
pub fn write_refusal(cause: &str, sink: &mut dyn Write) -> io::Result<()> {
    let mut own = TestSuite::new(OWN_SUITE);
    own.add_testcase(test_case(
        OWN_SUITE,
        "complete run",
        error("incomplete", cause.lines().next().unwrap_or_default(), cause),
    ));
    write_suites(vec![own], sink)
}

/// Whether clcheck wrote this text: it has its own suite, or one that names a device and a file.
pub fn is_ours(text: &str) -> bool {
    text.starts_with("<?xml")
        && (text.contains(&format!("classname=\"{OWN_SUITE}\""))
            || text.contains("<![CDATA[device: ") && text.contains("\nfile: "))
}

fn write_suites(mut suites: Vec<TestSuite>, sink: &mut dyn Write) -> io::Result<()> {
    suites.iter_mut().for_each(make_times_printable);
    let mut report = Report::new();
    report.add_testsuites(suites);
    report.write_xml(&mut *sink).map_err(io::Error::other)?;
    sink.write_all(b"\n")
}

/// junit-report adds seconds and their fraction as doubles, so some whole numbers of milliseconds
/// print as 1.1179999999999999, which the schema refuses. Those are moved to the next that does not.
fn make_times_printable(suite: &mut TestSuite) {
    let prints_short = |time: Duration| time.as_seconds_f64() == time.whole_milliseconds() as f64 / 1000.0;
    for case in &mut suite.testcases {
        while !prints_short(case.time) {
            case.time += Duration::MILLISECOND;
        }
    }
    let mut total = suite.time();
    if let Some(longest) = suite.testcases.iter_mut().max_by_key(|case| case.time) {
        while !prints_short(total) || !prints_short(longest.time) {
            longest.time += Duration::MILLISECOND;
            total += Duration::MILLISECOND;
        }
    }
}

fn file_suite(
    record: &Record,
    target: TargetId,
    file: &FileEntry,
    judged: &[Judged],
    causes: &CauseWords,
) -> TestSuite {
    let (device, name) = (&record.header.target(target).device, &record.header.target(target).name);
    let path =
        if record.header.targets.len() > 1 { format!("{name}/{}", file.id) } else { file.id.to_string() };
    let mut suite = TestSuite::new(&attribute(&path));
    suite.set_system_out(&body(&format!(
        "device: {device}\nversion: {}\nfile: {}",
        device.version, file.path
    )));
    // Jenkins splits a class name at its last dot.
    let class = path.replace('.', "_").replace('/', ".");
    let mut judged = judged.iter().peekable();
    let case = |name: &CaseName| match judged.next_if(|case| case.result.case == *name) {
        Some(case) => finished_case(record, &class, case, causes),
        None => test_case(&class, name.as_str(), skipped("skip", NOT_RUN, NOT_RUN)),
    };
    suite.add_testcases(file.cases.iter().map(case));
    suite
}

fn finished_case(record: &Record, class: &str, case: &Judged, causes: &CauseWords) -> TestCase {
    let result = case.result;
    let target = record.header.target(result.target);
    let (lead, end) = causes.for_case(case);
    let (attempt, message) = (&result.attempt, format!("{lead}{}", verdict::headline(case)));
    let text = || format!("{}\ndevice: {}{end}", verdict::explain(case, target), target.device);
    let failure = |kind: &str| TestResult::Failure {
        type_: kind.to_owned(),
        message: attribute(&message),
        cause: Some(body(&text())),
    };
    let verdict = match (case.verdict, attempt.outcome) {
        (Verdict::Fixed(_), _) => failure("fixed"),
        (Verdict::New | Verdict::Changed(_), Outcome::Warn | Outcome::Skip | Outcome::Fail) => {
            failure(attempt.outcome.word())
        }
        (Verdict::New | Verdict::Changed(_), outcome) => error(outcome.word(), &message, &text()),
        (_, Outcome::Pass | Outcome::Warn) => TestResult::Success,
        (_, Outcome::Skip) => skipped("skip", &message, &message),
        // As pytest does with an expected failure: it is no pass, and it does not fail the job.
        // Jenkins shows nothing of a skipped case but its message, so all that matters is in it.
        _ => {
            let evidence = attempt.decisive().into_iter().flat_map(details).take(MOST_MESSAGE_LINES);
            let parts = [message.clone()]
                .into_iter()
                .chain(evidence)
                .chain(verdict::reason(case, target).map(str::to_owned));
            let whole = parts.map(|part| part.trim().to_owned()).collect::<Vec<_>>().join("; ");
            skipped("known", &whole, &format!("{message}\n{}", text()))
        }
    };
    let mut preamble = String::new();
    if attempt.outcome == Outcome::Warn {
        preamble = format!("warning: {}\n{}\n", headline(attempt), text());
    } else if attempt.outcome == Outcome::Pass {
        let notes = attempt
            .findings
            .iter()
            .filter_map(|it| if let Finding::Note { text } = it { Some(text) } else { None });
        preamble.extend(notes.map(|note| format!("note: {note}\n")));
        preamble.extend(attempt.accuracy.iter().map(|accuracy| describe_accuracy(accuracy) + "\n"));
    }
    let outputs = || attempt.builds.iter().map(|build| &build.printed).chain([&attempt.output]);
    let logs: String = attempt.builds.iter().map(|build| &*build.log).collect();
    let stream = |text: &str| (!text.is_empty()).then(|| body(text));
    TestCase {
        time: Duration::milliseconds(
            (result.total_us().saturating_add(500) / 1000).min(u32::MAX.into()).cast_signed(),
        ),
        system_out: stream(&(preamble + &outputs().map(|it| &*it.stdout).collect::<String>())),
        system_err: stream(&(logs + &outputs().map(|it| &*it.stderr).collect::<String>())),
        ..test_case(class, result.case.as_str(), verdict)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn xml(cases: Vec<TestCase>) -> String {
        let mut suite = TestSuite::new("s");
        suite.add_testcases(cases);
        let mut bytes = Vec::new();
        write_suites(vec![suite], &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_text_parses_back(text in r#"(\]\]>|\]|[<>&"'\x00-\x1f\u{fffe}\u{ffff}]|<!\[CDATA\[|(?s:.)){1,24}"#) {
            let case = TestCase { system_out: Some(body(&text)), ..test_case(&text, &text, error("crash", &text, &text)) };
            let xml = xml(vec![case]);
            let document = roxmltree::Document::parse(&xml).unwrap();
            let element = |name| document.descendants().find(|node| node.has_tag_name(name)).unwrap();
            let (one_line, whole) = (attribute(&text), printable(&text));
            prop_assert_eq!(element("testcase").attribute("name"), Some(&*one_line));
            prop_assert_eq!(element("error").attribute("message"), Some(&*one_line));
            prop_assert_eq!(element("error").text(), Some(&*whole));
            prop_assert_eq!(element("system-out").text(), Some(&*whole));
        }

        #[test]
        fn times_have_at_most_three_decimals(times in prop::collection::vec(0..9000_i64, 1..6)) {
            let cases = times.iter().map(|&time| TestCase::success("c", Duration::milliseconds(time)));
            let xml = xml(cases.collect());
            let document = roxmltree::Document::parse(&xml).unwrap();
            let printed: Vec<&str> = document.descendants().filter_map(|node| node.attribute("time")).collect();
            prop_assert!(printed.iter().all(|time| time.split('.').nth(1).unwrap_or("").len() <= 3), "{printed:?}");
            let total = printed[0].parse::<f64>().unwrap() * 1000.0;
            prop_assert!((total - times.iter().sum::<i64>() as f64).abs() < 50.0);
        }
    }
}
