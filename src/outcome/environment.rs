//! The workers' variables as a record, a page or a reproducer may show them. Those go to outsiders,
//! and a value may be a licence token, so only one that is known to configure a driver is shown.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::device::quirks::configures_a_driver;

const HIDDEN: &str = "(hidden, digest ";

fn is_hidden_value(value: &str) -> bool {
    value.strip_prefix(HIDDEN).is_some_and(|rest| rest.len() == 9 && rest.ends_with(')'))
}

/// The digest of a hidden value is enough to tell that it has changed.
fn shown_value(name: &str, value: &str) -> String {
    if configures_a_driver(name) || is_hidden_value(value) {
        return value.to_owned();
    }
    let digest: String = Sha256::digest(value)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{HIDDEN}{digest})")
}

pub fn shown_environment(environment: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    environment.iter().map(|(name, value)| (name.clone(), shown_value(name, value))).collect()
}

/// A command as one line, in which each word of the form `NAME=value` counts as a variable.
pub fn shown_command(words: &[String]) -> Option<String> {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let shown = |word: &String| match word.split_once('=') {
        Some((name, value)) if is_name(name) => format!("{name}={}", shown_value(name, value)),
        _ => word.clone(),
    };
    let words: Vec<String> = words.iter().map(shown).collect();
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

pub(super) fn serialize<S: Serializer>(
    environment: &BTreeMap<String, String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    shown_environment(environment).serialize(serializer)
}
