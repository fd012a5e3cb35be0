//! The workers' variables as a record, a page or a reproducer may show them. Those go to outsiders,
//! and a value may be a licence token, so only one that is known to configure a driver is shown.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::device::quirks::{configures_a_driver, names_a_secret};

const HIDDEN_WORD: &str = "(hidden)";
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
    let shown = |(before, word): (&str, &String)| {
        let follows_flag = before.starts_with('-') && !before.contains('=') && names_a_secret(before);
        let is_login = word.split_once('@').is_some_and(|(user, _)| user.contains(':'));
        if follows_flag || is_login { HIDDEN_WORD.to_owned() } else { shown_assignments(word) }
    };
    let words =
        Vec::from_iter([""].into_iter().chain(words.iter().map(String::as_str)).zip(words).map(shown));
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

/// A command that logs in somewhere. Any word of an unknown program may be its password.
pub fn shown_login(words: &[String]) -> Option<String> {
    let is_known = ["ssh", "adb", "docker", "podman"].iter().any(|it| Path::new(&words[0]).ends_with(it));
    match is_known && !words.iter().any(|word| word.contains(char::is_whitespace)) {
        true => shown_command(words),
        false => shown_command(&Vec::from_iter(
            words[..1].iter().cloned().chain(words.get(1).map(|_| HIDDEN_WORD.to_owned())),
        )),
    }
}

/// An error's message, which may quote the command line or `runner.toml`.
pub fn shown_message(message: &str) -> String {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("(?s)invalid value '.*' for ('--[a-z-]+ <COMMAND>')").expect("it is a valid expression")
    });
    let message = COMMAND.replace(message, "invalid value for $1");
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
    use super::*;

    #[test]
    fn a_password_in_a_command_is_hidden() {
        let words = |command| shlex::split(command).unwrap();
        for command in ["t --token=x9 b", "t --password x9 b", "env A=x9 b", "t https://u:x9@lab b"] {
            let shown = shown_command(&words(command)).unwrap();
            assert!(!shown.contains("x9") && shown.ends_with(" b"), "{shown}");
        }
        for command in ["sshpass -vp x9 ssh b", "./login x9", "ssh u:x9@b", "ssh a 'sshpass -p x9 ssh b'"] {
            assert!(!shown_login(&words(command)).unwrap().contains("x9"), "{command}");
        }
        assert_eq!(shown_login(&words("ssh -p 22 b")).unwrap(), "ssh -p 22 b");
        assert!(
            !shown_message("invalid value 'a -P x9 'b' for '--power-cycle <COMMAND>': no").contains("x9")
        );
    }
}
