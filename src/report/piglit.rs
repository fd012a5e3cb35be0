//! Piglit's `results.json`, and the shape that Piglit gives to results: files with subtests.

use std::collections::HashSet;
use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::explain::explain_incident;
use super::summary::{Counts, seconds, total_us};
use super::verdict;
use crate::baseline::{Assessment, Judged};
use crate::outcome::{CaseResult, FileEntry, Finding, Outcome, Target, TargetId};
use crate::plan::{SkipReason, printable};

/// Whether Piglit's tester would get as far as to report this case. It reports no subtest for a
/// file that only builds, that does not build, or whose requirements are not met.
pub(super) fn is_subtest(file: &FileEntry, result: &CaseResult) -> bool {
    let stops_the_file = match result.attempt.decisive() {
        Some(Finding::Skipped { reason }) => !matches!(
            reason,
            SkipReason::LocalSize
                | SkipReason::KernelGroupSize(_)
                | SkipReason::TooBig
                | SkipReason::ImageFormat(_)
        ),
        Some(Finding::Invalid { .. }) => true,
        finding => finding.is_some_and(Finding::is_about_build),
    };
    !file.build_only && !stops_the_file
}

/// Piglit's own files keep the shape that they have in its results, so that the two compare.
pub(super) fn has_subtests(file: &FileEntry, judged: &[Judged]) -> bool {
    let is_special = file.build_only
        || file.is_piglit_program()
        || judged.iter().any(|case| case.result.outcome() == Outcome::Invalid);
    !is_special && (file.piglit_name.is_none() || judged.iter().any(|case| is_subtest(file, case.result)))
}

/// Keeps names apart that another tool's spelling would make the same.
#[derive(Default)]
pub(super) struct Namer(HashSet<String>);

impl Namer {
    pub fn distinct(&mut self, name: String) -> String {
        let numbered = (2..).map(|number| format!("{name} #{number}"));
        [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.0.insert(name.clone()))
            .unwrap_or_default()
    }
}

fn status(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Invalid { "fail" } else { outcome.word() }
}

/// These are outcomes and not verdicts: Piglit has no baselines.
pub fn write(assessment: &Assessment, id: TargetId, sink: &mut dyn Write) -> io::Result<()> {
    let (record, mut names) = (assessment.record, Namer::default());
    let target = record.header.target(id);
    let mut tests = Map::new();
    for (file, judged) in assessment.files(id) {
        let own_name = || file.id.as_str().to_lowercase().replace('@', "_").replace('/', "@");
        tests.insert(
            names.distinct(file.piglit_name.clone().unwrap_or_else(own_name)),
            test(file, judged, target),
        );
    }
    for incident in record.incidents.iter().filter(|incident| incident.target == id) {
        let test = json!({"result": status(incident.loss.outcome()), "out": explain_incident(incident)});
        tests.insert(names.distinct("clcheck@lost worker".to_owned()), test);
    }
    if let Some(cause) = record.incompleteness() {
        let test = json!({"result": "incomplete", "out": printable(&cause)});
        tests.insert(names.distinct("clcheck@complete run".to_owned()), test);
    }
    let time = seconds(total_us(assessment.cases_on(id).map(|case| case.result)));
    let results = json!({
        "results_version": 10,
        "name": target.name,
        "info": {"system": {"uname": record.header.host, "clinfo": target.device.driver_description()}},
        "time_elapsed": {"start": record.header.started, "end": record.header.started as f64 + time},
        "tests": tests,
    });
    serde_json::to_writer_pretty(&mut *sink, &results)?;
    sink.write_all(b"\n")
}

fn test(file: &FileEntry, judged: &[Judged], target: &Target) -> Value {
    let results = || judged.iter().map(|case| case.result);
    let (mut subtests, mut names) = (Map::new(), Namer::default());
    // Piglit keeps this key for itself.
    names.distinct("__type__".to_owned());
    let mut finished = results().peekable();
    let listed = if has_subtests(file, judged) { &file.cases[..] } else { &[] };
    let cases = listed
        .iter()
        .map(|case| (case, finished.next_if(|result| result.case == *case).map(CaseResult::outcome)));
    let reported = || results().flat_map(|result| result.attempt.subtests());
    for (case, outcome) in cases.chain(reported().map(|it| (&it.name, Some(it.outcome)))) {
        let word = outcome.map_or("notrun", status);
        // `piglit summary` takes `@` for the end of a group.
        subtests.insert(names.distinct(case.as_subtest().to_lowercase().replace('@', "_")), word.into());
    }
    let notable = judged.iter().filter(|case| case.result.outcome() != Outcome::Pass);
    let notable = notable.take(if subtests.is_empty() { 1 } else { usize::MAX });
    let out: String =
        notable.map(|it| format!("{}\n{}\n\n", it.result.id(), verdict::explain(it, target))).collect();
    let is_whole = judged.len() == file.cases.len();
    // Piglit derives a file's result from its subtests, and passes over those that are `notrun`.
    if !is_whole && !subtests.is_empty() {
        subtests.insert(names.distinct("(the rest)".to_owned()), "incomplete".into());
    }
    let overall = Counts::of(results()).overall();
    if overall.is_bad() && reported().map(|it| it.outcome).max().is_some_and(|worst| worst < overall) {
        subtests.insert(names.distinct("(the rest)".to_owned()), status(overall).into());
    }
    json!({
        "result": if is_whole { status(overall) } else { "incomplete" },
        "subtests": subtests,
        "time": {"start": 0, "end": seconds(total_us(results()))},
        "command": file.path,
        "out": out,
    })
}
