//! The text that `clcheck diff` prints.

use std::collections::HashMap;

use super::causes::Causes;
use super::device_changes::device_changes;
use super::explain::{explain_incident, headline};
use super::summary::{capped, not_run, plural, seconds};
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
        let mode = if record.header.options.cts_wimpy { ", with the CTS in wimpy mode" } else { "" };
        let route = |target: &Target| if target.spirv.is_some() { ", through SPIR-V" } else { "" };
        lines.extend(targets.map(|it| format!("{label}  {}{}{}{mode}", it.device, on(it), route(it))));
    }
    let files: HashMap<_, _> = new.header.files.iter().map(|file| (&file.id, file)).collect();
    let worse =
        diff.changes.iter().filter(|case| matches!(case.change, Change::Regression | Change::NewFailure));
    let causes = Causes::of(new, worse.filter_map(|case| Some((*files.get(&case.new?.file)?, case.new?))));
    if !causes.0.is_empty() {
        lines.push(format!("\nCauses ({})", causes.0.len()));
        lines.extend(capped(causes.table(new)));
    }
    for (before, after) in &diff.pairs {
        let changes = device_changes(&before.device, &after.device);
        lines.extend((!changes.is_empty()).then(|| format!("\nChanges in the device{}", on(after))));
        lines.extend(changes.iter().map(|change| format!("  {change}")));
    }
    let numbers = causes.numbers();
    for group in diff.changes.chunk_by(|a, b| a.change == b.change) {
        lines.push(format!("\n{} ({})", title(group[0].change), group.len()));
        for CaseChange { target, id, old, new, .. } in group {
            let word = |result: &Option<&CaseResult>| result.map_or("none", |it| it.outcome().word());
            let cause = new.and_then(|result| numbers.get(&(result.target, id.clone())));
            let shared = cause.filter(|&&number| causes.0[number - 1].cases.len() > 1);
            let number = shared.map_or(String::new(), |number| format!("  (cause {number})"));
            lines.push(format!("{:>7} -> {:<7}  {id}{}{number}", word(old), word(new), on(target)));
            let explained = new.filter(|result| result.outcome() != Outcome::Pass && shared.is_none());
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
