//! A command that is refused before it has its settings still leaves no earlier, green report behind.
//! The command line may be the cause, so it is read here as loosely as can be.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use crate::config::Config;
use crate::session::spoil_reports;

pub fn spoil(words: &[OsString], cause: &str) {
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    let value = |flag: &str| {
        let joined =
            words.iter().find_map(|word| word.as_bytes().strip_prefix(flag.as_bytes())?.strip_prefix(b"="));
        let apart = words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1].as_os_str());
        apart.or(joined.map(OsStr::from_bytes)).map(PathBuf::from)
    };
    let is_run = (has("run") || has("builtins"))
        && !has("list")
        && !has("check")
        && !has("repro")
        && value("--emit").is_none();
    if is_run || has("report") {
        let [junit, output] =
            if is_run { Config::outputs(value("--config").as_deref()) } else { [None, None] };
        let keeps_record = !is_run || value("--rerun-failed").is_some();
        spoil_reports(
            value("--junit").or(junit).as_deref(),
            value("--output").or(output).as_deref(),
            cause,
            keeps_record,
        );
    }
}
