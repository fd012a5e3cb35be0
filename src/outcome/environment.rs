//! The workers' variables as a record, a page or a reproducer may show them. Those go to outsiders,
//! and a value may be a licence token, so only one that is known to configure a driver is shown.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::device::quirks::{configures_a_driver, names_a_secret};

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

/// Hides all that follows the first `NAME=` of a variable, since only a shell could tell where the value ends.
fn shown_assignments(text: &str) -> String {
    let hidden = text.match_indices('=').find_map(|(at, _)| {
        let name = text[..at].rsplit(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next()?;
        // As in `-eTOKEN=`, a variable may be joined to its option.
        let is_option = name.starts_with('-') && !name.contains(char::is_uppercase) && !names_a_secret(name);
        (!name.is_empty() && !is_option && !configures_a_driver(name))
            .then(|| format!("{}={}", &text[..at], shown_value(name, &text[at + 1..])))
    });
    hidden.unwrap_or_else(|| text.to_owned())
}

/// A command as one line.
pub fn shown_command(words: &[String]) -> Option<String> {
    let has_sshpass = words.iter().any(|word| word.ends_with("sshpass"));
    let shown = |(before, word): (&str, &String)| {
        let follows_flag = before.starts_with('-') && !before.contains('=') && names_a_secret(before);
        let is_secret =
            follows_flag || (has_sshpass && (before == "-p" || (word.starts_with("-p") && word.len() > 2)));
        if is_secret { "(hidden)".to_owned() } else { shown_assignments(word) }
    };
    let words: Vec<String> =
        [""].into_iter().chain(words.iter().map(String::as_str)).zip(words).map(shown).collect();
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

/// An error's message, which may quote the command line or `runner.toml`.
pub fn shown_message(message: &str) -> String {
    Vec::from_iter(message.split('\n').map(shown_assignments)).join("\n")
}

pub(super) fn serialize<S: Serializer>(
    environment: &BTreeMap<String, String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    shown_environment(environment).serialize(serializer)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_password_in_a_command_is_hidden() {
        for command in
            ["sshpass -p x9 ssh b", "sshpass -px9 ssh b", "t --token=x9 b", "t --password x9 b", "env A=x9 b"]
        {
            let shown = super::shown_command(&shlex::split(command).unwrap()).unwrap();
            assert!(!shown.contains("x9") && shown.ends_with(" b"), "{shown}");
        }
        assert_eq!(super::shown_command(&["ssh", "-p", "22"].map(String::from)).unwrap(), "ssh -p 22");
    }
}
