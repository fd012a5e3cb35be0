//! The closing summary of a run: counts, skips by reason, the slowest files, and what went wrong.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::causes::{Causes, has_cause};
use super::{disagreement, sweep, verdict};
use crate::baseline::{Assessment, Judged, Staleness, Verdict};
use crate::outcome::{CaseResult, Outcome, Record, TargetId};
use crate::plan::{SkipReason, printable};
use crate::source::LADDER_ID;
use crate::value::literal::visible;

const SLOWEST_SHOWN: usize = 5;
const MOST_LISTED: usize = 40;

/// How many cases had each outcome.
#[derive(Default)]
pub struct Counts(BTreeMap<Outcome, usize>);

impl Counts {
    pub fn of<'a>(results: impl Iterator<Item = &'a CaseResult>) -> Self {
        let mut counts = Self::default();
        results.for_each(|result| *counts.0.entry(result.outcome()).or_default() += 1);
        counts
    }

    pub fn sum(&self, wanted: impl Fn(Outcome) -> bool) -> usize {
        self.0.iter().filter(|(outcome, _)| wanted(**outcome)).map(|(_, count)| count).sum()
    }

    /// The outcome that stands for all of them. A skip does so only where nothing ran.
    pub fn overall(&self) -> Outcome {
        self.0.keys().copied().rfind(|&outcome| outcome != Outcome::Skip).unwrap_or(Outcome::Skip)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.0.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
        f.write_str(&if parts.is_empty() { "no results".to_owned() } else { parts.join(", ") })
    }
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn seconds(microseconds: u64) -> f64 {
    microseconds as f64 / 1e6
}

/// Microseconds of building and running.
pub fn total_us<'a>(results: impl Iterator<Item = &'a CaseResult>) -> u64 {
    results.map(CaseResult::total_us).fold(0, u64::saturating_add)
}

/// What follows an id to say which target is meant, where there are several.
pub fn on_target(record: &Record, target: TargetId) -> String {
    if record.header.targets.len() > 1 {
        format!(" [{}]", record.header.target(target).name)
    } else {
        String::new()
    }
}

/// What follows "the run is incomplete". Nothing is known of the cases of a missing shard.
pub fn not_run(record: &Record) -> String {
    match record.cases_not_run() {
        0 => String::new(),
        count => format!(", with {} not run", plural(count, "case")),
    }
}

pub fn capped(mut rows: Vec<String>) -> Vec<String> {
    if rows.len() > MOST_LISTED {
        let rest = rows.split_off(MOST_LISTED).len();
        rows.push(format!("{:>7}  and {rest} more", "..."));
    }
    rows
}

/// The sections above the last line, as a title and its rows.
pub fn sections(assessment: &Assessment) -> Vec<(&'static str, Vec<String>)> {
    let record = assessment.record;
    let sections = [
        ("Causes", capped(Causes::unexpected(assessment).table(record))),
        ("Known failures", capped(known_failures(assessment))),
        ("Slowest files", slowest(record)),
        ("Closest to their limits", sweep::closest_to_limits(record)),
        ("Skipped", skips(record)),
        ("Disagreements", disagreement::rows(record)),
        ("Stale rows in the baseline", capped(stale_rows(assessment))),
        ("Lines of skips and flakes that match nothing", capped(idle_lines(record))),
        ("Needs attention", capped(attention(assessment))),
    ];
    sections.into_iter().filter(|(_, rows)| !rows.is_empty()).collect()
}

fn known_failures(assessment: &Assessment) -> Vec<String> {
    let groups = Causes::known(assessment).0.into_iter();
    groups
        .map(|group| match (group.simplest().file.as_str(), &group.title) {
            (file, title) if title.split([' ', ':']).any(|word| word == file) => {
                format!("{:7}  {title}", group.cases.len())
            }
            (file, title) => format!("{:7}  {file}: {title}", group.cases.len()),
        })
        .collect()
}

fn slowest(record: &Record) -> Vec<String> {
    let time_of = |(target, file)| (total_us(record.results_in(target, file)), &file.id, target);
    let mut files: Vec<_> = record.files().map(time_of).filter(|file| file.0 > 0).collect();
    files.sort_by_key(|file| Reverse(file.0));
    let row = |&(time, id, target)| format!("{:7.2} s  {id}{}", seconds(time), on_target(record, target));
    files.iter().take(SLOWEST_SHOWN).map(row).collect()
}

pub fn slowest_cases(record: &Record, count: usize) -> Vec<String> {
    let mut cases = Vec::from_iter(record.results().filter(|case| case.total_us() > 0));
    cases.sort_by_key(|case| Reverse(case.total_us()));
    let row = |case: &&CaseResult| {
        format!("{:7.2} s  {}{}", seconds(case.total_us()), case.id(), on_target(record, case.target))
    };
    cases.iter().take(count).map(row).collect()
}

fn skips(record: &Record) -> Vec<String> {
    let (mut reasons, mut formats) = (BTreeMap::<String, usize>::new(), BTreeMap::<String, usize>::new());
    for reason in record.results().filter_map(|result| result.attempt.skip_reason()) {
        let counts = if let SkipReason::ImageFormat(_) = reason { &mut formats } else { &mut reasons };
        *counts.entry(reason.to_string()).or_default() += 1;
    }
    // A device may lack a hundred image formats, so they share a line.
    if let Some(first) = formats.keys().next() {
        let reason = match formats.len() - 1 {
            0 => first.clone(),
            others => format!("{first} and {}", plural(others, "other")),
        };
        reasons.insert(reason, formats.values().sum());
    }
    let mut reasons: Vec<_> = reasons.into_iter().collect();
    reasons.sort_by_key(|reason| Reverse(reason.1));
    reasons.iter().map(|(reason, count)| format!("{count:7}  {}", printable(reason))).collect()
}

pub fn stale_rows(assessment: &Assessment) -> Vec<String> {
    let header = &assessment.record.header;
    let (mut rows, mut paths) = (Vec::new(), Vec::new());
    for target in header.target_ids() {
        let path = header.target(target).lists.baseline.as_ref().map(|baseline| &baseline.path);
        let Some(path) = path.filter(|path| !paths.contains(path)) else { continue };
        paths.push(path);
        for (row, staleness) in &assessment.binding(target).stale {
            let why = match staleness {
                Staleness::NoSuchFile => "there is no such file".to_owned(),
                Staleness::NoSuchCase => "the file has no such case".to_owned(),
                Staleness::Repeats(line) => format!("line {line} means the same"),
            };
            rows.push(visible(&format!("  {path}:{}: {}: {why}", row.line, row.name)).into_owned());
        }
    }
    rows
}

pub fn idle_lines(record: &Record) -> Vec<String> {
    let lines: BTreeSet<&String> =
        record.header.targets.iter().flat_map(|target| &target.lists.idle).collect();
    lines.into_iter().map(|line| format!("  {}", visible(line))).collect()
}

fn attention(assessment: &Assessment) -> Vec<String> {
    let mut cases: Vec<&Judged> =
        assessment.cases().filter(|case| verdict::needs_attention(case) && !has_cause(case)).collect();
    cases.sort_by_key(|case| (!case.verdict.is_unexpected(), !case.result.outcome().is_bad()));
    let is_same_fix = |a: &&Judged, b: &&Judged| {
        matches!(a.verdict, Verdict::Fixed(_)) && (a.result.target, a.verdict) == (b.result.target, b.verdict)
    };
    let row = |cases: &[&Judged]| {
        let (first, on) = (cases[0], on_target(assessment.record, cases[0].result.target));
        match cases.len() {
            1 => format!("{:>7}  {}{on}", verdict::word(first), first.result.id()),
            count => format!("{:>7}  {}{on} ({count} cases)", verdict::word(first), first.file.id),
        }
    };
    cases.chunk_by(is_same_fix).map(row).collect()
}

fn baseline_remark(assessment: &Assessment, target: TargetId) -> Option<String> {
    let baseline = assessment.record.header.target(target).lists.baseline.as_ref()?;
    let count =
        |wanted: fn(Verdict) -> bool| assessment.cases_on(target).filter(|it| wanted(it.verdict)).count();
    let foreign = match assessment.binding(target).foreign {
        0 => String::new(),
        rows => format!("; passed over {} for Piglit's C tests, which --piglit runs", plural(rows, "row")),
    };
    Some(format!(
        "Baseline {}{}: {} known, {} new, {} changed, {} fixed{foreign}.",
        printable(&baseline.path),
        on_target(assessment.record, target),
        count(|it| matches!(it, Verdict::Known(_))),
        count(|it| it == Verdict::New),
        count(|it| matches!(it, Verdict::Changed(_))),
        count(|it| matches!(it, Verdict::Fixed(_))),
    ))
}

fn first_broken_rung(record: &Record, target: TargetId) -> Option<String> {
    let ladder =
        record.header.files_of(target).iter().find(|it| it.suite.is_some() && it.id.as_str() == LADDER_ID)?;
    let broken = record.results_in(target, ladder).find(|rung| rung.outcome().is_bad())?;
    Some(format!("The first rung to break{} is `{}`.", on_target(record, target), broken.case))
}

/// A column of counts for each target.
pub fn table(assessment: &Assessment) -> Vec<String> {
    let header = &assessment.record.header;
    let row = |label: &str, cell: &dyn Fn(TargetId) -> String| {
        let cells = header.target_ids().map(|id| {
            format!("  {:>width$}", cell(id), width = header.target(id).name.as_str().len().max(6))
        });
        format!("{label:<10}{}", cells.collect::<String>())
    };
    let counted = |label: &str, wanted: &dyn Fn(&Judged) -> bool| {
        row(label, &|id| assessment.cases_on(id).filter(|case| wanted(case)).count().to_string())
    };
    let mut rows = vec![row("", &|id| header.target(id).name.to_string())];
    let outcomes = Counts::of(assessment.record.results()).0.into_keys();
    rows.extend(outcomes.map(|outcome| counted(outcome.word(), &|case| case.result.outcome() == outcome)));
    rows.push(counted("unexpected", &|case| case.verdict.is_unexpected()));
    rows
}

/// What the counts alone would leave unsaid.
pub fn remarks(assessment: &Assessment) -> Vec<String> {
    let record = assessment.record;
    let count = |wanted: fn(&Judged) -> bool| assessment.cases().filter(|case| wanted(case)).count();
    let mut remarks = Vec::from_iter(sweep::inputs_remark(record));
    remarks.extend(record.header.target_ids().filter_map(|target| first_broken_rung(record, target)));
    if let stricter @ 1.. = count(|it| it.verdict.is_unexpected() && it.result.attempt.piglit_would_pass()) {
        remarks.push(format!(
            "Piglit would pass {} that failed here: its comparison lets wrong answers through for NaN, infinity \
             and absolute tolerances, and it sees no write past a buffer. Use --compare piglit to judge as it does.",
            plural(stricter, "case")
        ));
    }
    if let warnings @ 1.. = count(|it| it.verdict.is_unexpected() && it.result.outcome() == Outcome::Warn)
        && record.header.options.deny_warnings
    {
        remarks.push(format!("With --deny-warnings, the run fails for {}.", plural(warnings, "warning")));
    }
    remarks.extend(record.header.target_ids().filter_map(|target| baseline_remark(assessment, target)));
    if count(|it| matches!(it.verdict, Verdict::Fixed(_))) > 0 {
        remarks.push("A fix fails the run until the baseline knows of it: use --update-baseline.".to_owned());
    }
    if let tolerated @ 1.. = count(|it| it.verdict == Verdict::Tolerated) {
        remarks.push(format!("The flakes list excuses {}.", plural(tolerated, "unexpected outcome")));
    }
    if let lost @ 1.. = assessment.unexpected_incidents().count() {
        remarks.push(format!("The run fails for {} lost outside any case.", plural(lost, "worker")));
    }
    if count(|it| it.verdict.is_unexpected() && it.result.is_flaky() && it.result.outcome().is_bad()) > 0 {
        remarks.push("A case that goes wrong only at times fails the run, unless it is on the flakes list or --retries is given.".to_owned());
    }
    remarks.extend(
        record
            .incompleteness()
            .map(|cause| format!("The run is incomplete{}: {}.", not_run(record), printable(&cause))),
    );
    remarks.extend(record.idleness());
    remarks
}
