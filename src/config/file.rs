//! Finds and reads `runner.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{env, io};

use serde::Deserialize;

use super::{ClcVersion, Seconds, Selector};
use crate::compare::Mode;
use crate::format::{self, Diagnostic, text};
use crate::plan::Pattern;
use crate::suite::CONFIG_FILE;
use crate::value::literal;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// A rendered diagnostic.
    #[error("{}", .0.trim_start_matches("error: ").trim_end())]
    Invalid(String),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The file that this came from.
    #[serde(skip)]
    pub origin: Option<PathBuf>,
    pub paths: Vec<PathBuf>,
    pub filter: Vec<Pattern>,
    pub exclude: Vec<Pattern>,
    pub clc_version: Option<ClcVersion>,
    pub platform: Option<Selector>,
    pub device: Option<Selector>,
    pub jobs: Option<NonZeroUsize>,
    pub timeout: Option<Seconds>,
    pub build_timeout: Option<Seconds>,
    pub start_timeout: Option<Seconds>,
    pub compare: Option<Mode>,
    pub isolate: bool,
    pub deny_warnings: bool,
    pub retries: Option<u32>,
    pub max_fails: Option<NonZeroUsize>,
    pub build_options: String,
    pub junit: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub sync_record: Option<bool>,
    pub env: BTreeMap<String, String>,
}

impl Config {
    /// Reads the named file, or else the nearest one from the working directory upwards, if any.
    pub fn load(named: Option<&Path>) -> Result<Self, ConfigError> {
        let Some(path) = named.map(Path::to_owned).or_else(find_upwards) else { return Ok(Self::default()) };
        log::debug!("configuration from {}", path.display());
        let text =
            text::read(&path).map_err(|cause| ConfigError::Unreadable { path: path.clone(), cause })?;
        let mut config = Self::parse(&text).map_err(|error| {
            ConfigError::Invalid(format::render(&path.display().to_string(), &text, [&error]))
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for relative in config.paths.iter_mut().chain(&mut config.junit).chain(&mut config.output) {
            *relative = folder.join(&*relative);
        }
        Ok(Self { origin: Some(path), ..config })
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let config: Self = toml::from_str(text).map_err(|error| diagnose(text, &error))?;
        let place_of = |key: &str| text.find(key).map_or(0..0, |at| at..at + key.len());
        if let Some(slip) = literal::typing_slip(&config.build_options) {
            return Err(Diagnostic::error(place_of("build_options"), format!("bad `build_options`: {slip}")));
        }
        match config
            .env
            .iter()
            .find(|(name, value)| name.is_empty() || name.contains(['=', '\0']) || value.contains('\0'))
        {
            Some((name, _)) => {
                Err(Diagnostic::error(place_of(name), format!("`{name}` cannot be an environment variable")))
            }
            None => Ok(config),
        }
    }
}

/// The path is relative where the file is in the working directory, to keep messages short.
fn find_upwards() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let found = here
        .ancestors()
        .map(|folder| folder.join(CONFIG_FILE))
        .find(|path| path.symlink_metadata().is_ok())?;
    Some(found.strip_prefix(&here).map_or(found.clone(), Path::to_owned))
}

fn diagnose(text: &str, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
    // serde lists the unknown key and then the known ones, each between backticks.
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    if let Some(key) = quoted.next().filter(|_| error.message().starts_with("unknown field")) {
        return Diagnostic::unknown(span, "key", key, quoted);
    }
    let line = text.lines().nth(text[..span.start].matches('\n').count()).unwrap_or_default();
    let value = line.split('#').next().unwrap_or_default().rsplit('=').next().unwrap_or_default().trim();
    let has_decimal_comma = value.contains(',') && value.chars().all(|c| c.is_ascii_digit() || c == ',');
    let diagnostic = Diagnostic::error(span, error.message());
    match literal::typing_slip(value) {
        Some(slip) => diagnostic.with_help(slip.to_string()),
        None if has_decimal_comma => diagnostic.with_help("a decimal comma must be a point here"),
        None => diagnostic,
    }
}
