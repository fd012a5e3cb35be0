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
pub fn shown_environment(environment: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let shown = |(name, value): (&String, &String)| {
        if configures_a_driver(name) || is_hidden_value(value) {
            return (name.clone(), value.clone());
        }
        let digest: String = Sha256::digest(value)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
        (name.clone(), format!("{HIDDEN}{digest})"))
    };
    environment.iter().map(shown).collect()
}

pub(super) fn serialize<S: Serializer>(
    environment: &BTreeMap<String, String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    shown_environment(environment).serialize(serializer)
}
