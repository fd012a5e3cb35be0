//! The text that `clcheck diff` prints.

use super::explain::{explain_incident, headline};
use super::summary::{not_run, plural, seconds};
use super::sweep::ulp;
use crate::baseline::{CaseChange, Change, Diff};
use crate::outcome::{CaseResult, Outcome, Record, Target};
use crate::plan::printable;

pub(super) fn title(change: Change) -> &'static str {
    match change {
        Change::Regression => "Regressions",
        Change::Fix => "Fixes",
        Change::BecameSkip => "Became skips",
        Change::Vanished => "Vanished",
        Change::NewFailure => "New cases that go wrong",
        Change::Flaky => "Flaky",
        Change::Other => "Other changes",
    }
}

pub fn describe_diff(diff: &Diff, old: &Record, new: &Record) -> String {
    let is_plain = old.header.targets.len() == 1 && new.header.targets.len() == 1;
    let on = |target: &Target| if is_plain { String::new() } else { format!(" [{}]", target.name) };
    let mut lines = Vec::new();
    for (label, record) in [("Old", old), ("New", new)] {
        let targets = record.header.targets.iter();
        lines.extend(targets.map(|target| format!("{label}  {}{}", target.device, on(target))));
    }
    for group in diff.changes.chunk_by(|a, b| a.change == b.change) {
        lines.push(format!("\n{} ({})", title(group[0].change), group.len()));
        for CaseChange { target, id, old, new, .. } in group {
            let word = |result: &Option<&CaseResult>| result.map_or("none", |it| it.outcome().word());
            lines.push(format!("{:>7} -> {:<7}  {id}{}", word(old), word(new), on(target)));
            let explained = new.filter(|result| result.outcome() != Outcome::Pass);
            lines.extend(explained.map(|result| format!("{:22}{}", "", headline(&result.attempt))));
        }
    }
    if !diff.new_incidents.is_empty() {
        lines.push(format!("\nRegressions outside any case ({})", diff.new_incidents.len()));
        lines.extend(diff.new_incidents.iter().map(|incident| format!("  {}", explain_incident(incident))));
    }
    if !diff.drifts.is_empty() {
        lines.push(format!("\nChanges in the worst error, in ULP ({})", diff.drifts.len()));
        lines.extend(diff.drifts.iter().map(|drift| {
            let (old, new) = (ulp(drift.old_ulp), ulp(drift.new.worst_ulp));
            let limit = drift.new.limit_ulp.map_or(String::new(), |limit| format!(", limit {limit}"));
            format!("{old:>7} -> {new:<7}  {}{}{limit}", drift.id, on(drift.target))
        }));
    }
    if !diff.slower_builds.is_empty() {
        lines.push(format!("\nMuch slower builds ({})", diff.slower_builds.len()));
        lines.extend(diff.slower_builds.iter().map(|build| {
            let (old, new) = (seconds(build.old_us), seconds(build.new_us));
            format!("{old:7.2} s -> {new:.2} s  {}{}", build.file, on(build.target))
        }));
    }
    lines.push(String::new());
    for (label, record) in [("old", old), ("new", new)] {
        let remark = |cause| format!("The {label} run is incomplete{}: {cause}.", not_run(record));
        lines.extend(record.incompleteness().map(remark));
    }
    if diff.compared == 0 {
        lines.push("Nothing was compared: no case of the old run ran in the new one.".to_owned());
    }
    let count = |change| diff.changes.iter().filter(|case| case.change == change).count();
    lines.push(format!(
        "{} compared: {} regressed, {} fixed, {} became skips, {} vanished, {} added\n",
        plural(diff.compared, "case"),
        count(Change::Regression),
        count(Change::Fix),
        count(Change::BecameSkip),
        count(Change::Vanished),
        diff.added,
    ));
    printable(&lines.join("\n")).into_owned()
}
