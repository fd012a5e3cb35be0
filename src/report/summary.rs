//! The closing summary of a run: counts, skips by reason, the slowest files, and what went wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use crate::outcome::{CaseResult, Outcome, Record};
use crate::plan::printable;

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

/// The sections above the last line, as a title and its rows.
pub fn sections(record: &Record) -> Vec<(&'static str, Vec<String>)> {
    let sections = [
        ("Slowest files", slowest(record)),
        ("Skipped", skips(record)),
        ("Needs attention", attention(record)),
    ];
    sections.into_iter().filter(|(_, rows)| !rows.is_empty()).collect()
}

fn slowest(record: &Record) -> Vec<String> {
    let time_of = |(target, file)| {
        (record.results_in(target, file).map(CaseResult::total_us).fold(0, u64::saturating_add), &file.id)
    };
    let mut files: Vec<_> = record.files().map(time_of).filter(|file| file.0 > 0).collect();
    files.sort_by_key(|file| Reverse(file.0));
    files.iter().take(SLOWEST_SHOWN).map(|(time, id)| format!("{:7.2} s  {id}", seconds(*time))).collect()
}

fn skips(record: &Record) -> Vec<String> {
    let mut reasons: BTreeMap<String, usize> = BTreeMap::new();
    for reason in record.results().filter_map(|result| result.attempt.skip_reason()) {
        *reasons.entry(reason.to_string()).or_default() += 1;
    }
    let mut reasons: Vec<_> = reasons.into_iter().collect();
    reasons.sort_by_key(|reason| Reverse(reason.1));
    reasons.iter().map(|(reason, count)| format!("{count:7}  {}", printable(reason))).collect()
}

fn attention(record: &Record) -> Vec<String> {
    let mut results: Vec<_> =
        record.results().filter(|it| it.outcome().is_bad() || it.outcome() == Outcome::Warn).collect();
    results.sort_by_key(|result| !result.outcome().is_bad());
    let word = |result: &CaseResult| if result.is_flaky() { "flaky" } else { result.outcome().word() };
    let mut rows: Vec<String> =
        results.iter().take(MOST_LISTED).map(|it| format!("{:>7}  {}", word(it), it.id())).collect();
    if results.len() > MOST_LISTED {
        rows.push(format!("{:>7}  and {} more", "...", results.len() - MOST_LISTED));
    }
    rows
}

/// What the counts alone would leave unsaid.
pub fn remarks(record: &Record) -> Vec<String> {
    let count = |wanted: fn(&CaseResult) -> bool| record.results().filter(|result| wanted(result)).count();
    let mut remarks = Vec::new();
    if let stricter @ 1.. = count(|result| result.attempt.piglit_would_pass()) {
        remarks.push(format!(
            "Piglit would pass {} that failed here: its comparison lets wrong answers through for NaN, infinity \
             and absolute tolerances. Use --compare piglit to judge as it does.",
            plural(stricter, "case")
        ));
    }
    if let warnings @ 1.. = count(|result| result.outcome() == Outcome::Warn)
        && record.header.options.deny_warnings
    {
        remarks.push(format!("With --deny-warnings, the run fails for {}.", plural(warnings, "warning")));
    }
    if !record.incidents.is_empty() {
        remarks.push(format!(
            "The run fails for {} lost outside any case.",
            plural(record.incidents.len(), "worker")
        ));
    }
    match record.incompleteness() {
        Some(cause) => {
            remarks.push(format!(
                "The run is incomplete, with {} not run: {}.",
                plural(record.cases_not_run(), "case"),
                printable(&cause)
            ));
        }
        None if count(|result| result.outcome() != Outcome::Skip) == 0 => {
            remarks.push("Nothing ran: every case was skipped.".to_owned());
        }
        None => {}
    }
    remarks
}
