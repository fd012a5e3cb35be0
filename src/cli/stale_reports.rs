//! A command that is refused before it has its settings still leaves no earlier, green report behind.
//! The command line may be the cause, so it is read here as loosely as can be.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::manual;
use crate::config::Config;
use crate::outcome::Journal;
use crate::session::spoil_reports;

pub fn spoil(words: &[OsString], cause: &str) {
    let words: Vec<&OsStr> = words.iter().flat_map(|word| split_flag(word)).collect();
    let value = |flag: &str| words.windows(2).find(|pair| pair[0] == flag).map(|pair| PathBuf::from(pair[1]));
    let all_but = |flag: &'static str| words.windows(2).filter(move |it| it[0] != flag).map(|it| it[1]);
    let definition = manual::command();
    let command = all_but("--config").find(|word| definition.find_subcommand(word).is_some());

    let mut inputs: Vec<PathBuf> = all_but("--output").map(PathBuf::from).collect();
    let (mut junit, mut output) = (value("--junit"), value("--output"));
    match command.and_then(OsStr::to_str) {
        Some("run" | "builtins" | "api" | "fuzz") if value("--emit").is_none() => {
            let named = value("--config");
            let [junit_key, output_key] = Config::outputs(named.as_deref());
            (junit, output) = (junit.or(junit_key), output.or(output_key));
            inputs.extend(Config::baselines(named.as_deref()));
            inputs.extend(value("--rerun-failed").as_deref().map(Journal::file_at));
        }
        Some("report") => inputs.extend(all_but("--output").map(|word| Journal::file_at(Path::new(word)))),
        _ => return,
    }
    spoil_reports(junit.as_deref(), output.as_deref(), &inputs, cause);
}

/// `--flag=value` is two words.
fn split_flag(word: &OsStr) -> impl Iterator<Item = &OsStr> {
    let parts = if word.as_bytes().starts_with(b"--") { 2 } else { 1 };
    word.as_bytes().splitn(parts, |&byte| byte == b'=').map(OsStr::from_bytes)
}
