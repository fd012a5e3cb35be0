//! Whether two headers describe runs under the same conditions, for resuming and for merging.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::{RunHeader, Target};

/// The fields of a target that are compared apart, or not at all.
const SPECIAL_FIELDS: [&str; 5] = ["name", "binaries", "device", "rerun", "lists"];

pub enum RunDifference {
    Driver { before: String, now: String },
    Options(String),
}

pub fn check_targets(before: &RunHeader, now: &RunHeader) -> Result<(), RunDifference> {
    let pairs = || before.targets.iter().zip(&now.targets);
    if before.targets.len() != now.targets.len() || pairs().any(|(a, b)| !a.device.same_driver(&b.device)) {
        let [before, now] = [before, now].map(|header| {
            let devices = header.targets.iter().map(|target| target.device.driver_description());
            devices.collect::<Vec<_>>().join(" and ")
        });
        return Err(RunDifference::Driver { before, now });
    }
    let fields = pairs().flat_map(|(a, b)| changed_fields(a, b, &SPECIAL_FIELDS));
    let lists = pairs().filter_map(|(a, b)| a.lists.difference(&b.lists));
    as_result(fields.chain(lists.map(|list| format!("the {list} is not the same"))).collect())
}

/// A driver that is rebuilt keeps its version. A record with no digests differs from none.
pub fn has_other_binaries(a: &RunHeader, b: &RunHeader) -> bool {
    let mut pairs = a.targets.iter().zip(&b.targets).map(|(a, b)| (&a.binaries, &b.binaries));
    pairs.any(|(a, b)| !a.is_empty() && !b.is_empty() && a != b)
}

pub fn is_same_target(a: &Target, b: &Target) -> bool {
    a.device.same_driver(&b.device)
        && changed_fields(a, b, &SPECIAL_FIELDS).is_empty()
        && a.lists.difference(&b.lists).is_none()
}

/// `free` names the options that may differ.
pub fn check_options(before: &RunHeader, now: &RunHeader, free: &[&str]) -> Result<(), RunDifference> {
    as_result(changed_fields(&before.options, &now.options, free))
}

fn as_result(mut changes: Vec<String>) -> Result<(), RunDifference> {
    changes.dedup();
    if changes.is_empty() { Ok(()) } else { Err(RunDifference::Options(changes.join("; "))) }
}

fn changed_fields<T: Serialize>(before: &T, now: &T, ignored: &[&str]) -> Vec<String> {
    let [before, now] = [before, now].map(|value| serde_json::to_value(value).unwrap_or(Value::Null));
    let names = [&before, &now].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
    let names: BTreeSet<&String> = names.filter(|name| !ignored.contains(&name.as_str())).collect();
    let changed = names.into_iter().filter(|&name| before[name] != now[name]);
    changed.map(|name| format!("{name} was {} and is now {}", before[name], now[name])).collect()
}
