//! Finds and reads `runner.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_aux::serde_introspection::serde_introspect;

use super::profile::{DriverSection, SuiteCondition};
use super::{ClcVersion, CommandWords, Configuration, Seconds, Selector, Several};
use crate::compare::Mode;
use crate::format::{self, Diagnostic, text};
use crate::plan::{Depth, Pattern, Rules, printable};
use crate::source::{CONFIG_FILE, SuiteName, TagChoice, bundled};
use crate::value::literal;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path} belongs to another user, and could make the workers run any code\nhelp: if you trust it, add --config {path}", path = path.display())]
    Foreign { path: PathBuf },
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
    pub suite: Several<SuiteName>,
    pub piglit: Option<PathBuf>,
    pub cts: Option<PathBuf>,
    pub cts_list: Option<PathBuf>,
    pub cts_wimpy: bool,
    pub cts_timeout: Option<Seconds>,
    pub times: Option<PathBuf>,
    pub depth: Option<Depth>,
    pub filter: Vec<Pattern>,
    pub exclude: Vec<Pattern>,
    pub tag: Several<TagChoice>,
    pub clc_version: Option<ClcVersion>,
    pub platform: Option<Selector>,
    pub device: Several<Selector>,
    pub require_driver: Option<Pattern>,
    pub remote: Option<CommandWords>,
    pub remote_clcheck: Option<String>,
    pub remote_timeout: Option<Seconds>,
    pub power_cycle: Option<CommandWords>,
    pub jobs: Option<NonZeroUsize>,
    pub timeout: Option<Seconds>,
    pub build_timeout: Option<Seconds>,
    pub start_timeout: Option<Seconds>,
    pub compare: Option<Mode>,
    pub rules: Option<Rules>,
    pub isolate: bool,
    pub deny_warnings: bool,
    pub retries: Option<u32>,
    pub max_fails: Option<NonZeroUsize>,
    pub build_options: String,
    pub spirv: bool,
    pub spirv_command: Option<CommandWords>,
    pub junit: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub sync_record: Option<bool>,
    pub baseline: Option<PathBuf>,
    pub skips: Several<PathBuf>,
    pub flakes: Several<PathBuf>,
    pub env: BTreeMap<String, String>,
    pub configuration: Vec<Configuration>,
    pub(super) driver: Vec<DriverSection>,
}

impl Config {
    /// Reads the named file, or else the nearest one from the working directory upwards, if any.
    pub fn load(named: Option<&Path>) -> Result<Self, ConfigError> {
        let Some(path) = Self::find(named)? else { return Ok(Self::default()) };
        let _ = writeln!(io::stderr(), "Configuration from {}", printable(&path.to_string_lossy()));
        let text =
            text::read(&path).map_err(|cause| ConfigError::Unreadable { path: path.clone(), cause })?;
        let config = Self::parse(&text).map_err(|error| {
            ConfigError::Invalid(format::render(&path.display().to_string(), &text, [&error]))
        })?;
        Ok(config.placed_at(path))
    }

    fn find(named: Option<&Path>) -> Result<Option<PathBuf>, ConfigError> {
        match named.map(Path::to_owned) {
            None => find_upwards()
                .map(|path| if is_ours(&path) { Ok(path) } else { Err(ConfigError::Foreign { path }) })
                .transpose(),
            named => Ok(named),
        }
    }

    /// The `junit` and `output` of a file that may have errors elsewhere.
    pub fn outputs(named: Option<&Path>) -> [Option<PathBuf>; 2] {
        ["junit", "output"]
            .map(|key| Self::paths_by_line(named, key, |line| !line.trim_start().starts_with('[')).pop())
    }

    /// The same for the baselines of all its tables.
    pub fn baselines(named: Option<&Path>) -> Vec<PathBuf> {
        Self::paths_by_line(named, "baseline", |_| true)
    }

    fn paths_by_line(named: Option<&Path>, key: &str, goes_on: fn(&&str) -> bool) -> Vec<PathBuf> {
        let path = Self::find(named).ok().flatten().unwrap_or_default();
        let text = text::read(&path).unwrap_or_default();
        let folder = path.parent().unwrap_or(Path::new(""));
        let lines = text.lines().take_while(goes_on).filter_map(|line| line.parse::<toml::Table>().ok());
        lines.filter_map(|line| Some(placed(line.get(key)?.as_str()?.as_ref(), folder))).collect()
    }

    /// The `[[driver]]` sections for the built-ins and the cached copy of the bundled suite.
    pub(super) fn bundled_drivers() -> Vec<DriverSection> {
        let config = Self::parse(bundled::CONFIG).ok().zip(bundled::cached_copy());
        let sections = config.into_iter().flat_map(|(it, copy)| it.placed_at(copy.join(CONFIG_FILE)).driver);
        sections.filter(|section| !section.suite.0.is_empty()).collect()
    }

    /// Makes the relative paths start at the file.
    fn placed_at(mut self, path: PathBuf) -> Self {
        let folder = path.parent().unwrap_or(Path::new(""));
        for suite in self.driver.iter_mut().flat_map(|section| &mut section.suite.0) {
            if let SuiteCondition::Root(relative) = suite {
                *relative = placed(relative, folder);
            }
        }
        self.paths_mut().for_each(|relative| *relative = placed(relative, folder));
        Self { origin: Some(path), ..self }
    }

    /// Every baseline, skips and flakes list that it names.
    pub fn lists(&self) -> impl Iterator<Item = &Path> {
        let lists = [(&self.baseline, &self.skips, &self.flakes)]
            .into_iter()
            .chain(self.configuration.iter().map(|it| (&it.baseline, &it.skips, &it.flakes)))
            .chain(self.driver.iter().map(|it| (&it.baseline, &it.skips, &it.flakes)));
        lists
            .flat_map(|(baseline, skips, flakes)| baseline.iter().chain(&skips.0).chain(&flakes.0))
            .map(PathBuf::as_path)
    }

    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let lists = [(&mut self.baseline, &mut self.skips, &mut self.flakes)]
            .into_iter()
            .chain(self.configuration.iter_mut().map(|it| (&mut it.baseline, &mut it.skips, &mut it.flakes)))
            .chain(self.driver.iter_mut().map(|it| (&mut it.baseline, &mut it.skips, &mut it.flakes)));
        let lists = lists.flat_map(|(baseline, skips, flakes)| {
            baseline.iter_mut().chain(&mut skips.0).chain(&mut flakes.0)
        });
        // A list with no extension is one of the CTS's own, by its short name.
        let cts_list = self.cts_list.iter_mut().filter(|list| list.extension().is_some());
        let others = [&mut self.junit, &mut self.output, &mut self.piglit, &mut self.cts, &mut self.times];
        self.paths.iter_mut().chain(others.into_iter().flatten()).chain(cts_list).chain(lists)
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let config: Self = toml::from_str(text).map_err(|error| diagnose(text, &error))?;
        let error_at = |word: &str, message: String| {
            Err(Diagnostic::error(text.rfind(word).map_or(0..0, |at| at..at + word.len()), message))
        };
        for options in config.configuration.iter().map(|it| &it.build_options).chain([&config.build_options])
        {
            if let Some(slip) = literal::typing_slip(options) {
                let place = if text.contains(options) { options } else { "build_options" };
                return error_at(place, format!("bad `build_options`: {slip}"));
            }
        }
        let tables =
            config.configuration.iter().map(|it| &it.env).chain(config.driver.iter().map(|it| &it.env));
        for (name, value) in tables.chain([&config.env]).flatten() {
            if name.is_empty() || name.contains(['=', '\0']) || value.contains('\0') {
                return error_at(name, format!("`{name}` cannot be an environment variable"));
            }
            if keys().any(|key| key == name.replace('-', "_")) {
                let message = format!("`{name}` is a setting, and here it would only be a variable");
                return error_at(name, message)
                    .map_err(|it: Diagnostic| it.with_help("move it above the first `[table]`"));
            }
        }
        let mut versions = config.driver.iter().filter_map(|section| section.version.as_ref());
        if let Some(pattern) = versions.find(|pattern| pattern.has_blank_alternative()) {
            let place = Some(pattern.as_str()).filter(|it| !it.trim().is_empty() && text.contains(it));
            let message =
                "bad `version`: it has an empty or blank alternative, which matches other drivers too";
            return error_at(place.unwrap_or("version"), message.to_owned());
        }
        let mut names = BTreeSet::new();
        if let Some(name) = config.configuration.iter().map(|it| &it.name).find(|&name| !names.insert(name)) {
            return error_at(&format!("\"{name}\""), format!("two configurations are named `{name}`"));
        }
        let mut conditions = config.driver.iter().filter_map(|section| section.configuration.as_ref());
        if let Some(name) = conditions.find(|name| !names.contains(name)) {
            return error_at(&format!("\"{name}\""), format!("no configuration is named `{name}`"));
        }
        Ok(config)
    }
}

fn placed(path: &Path, folder: &Path) -> PathBuf {
    let at_home = path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| folder.join(path))
}

/// As git has it: the user's own, or under `sudo` also that of the user who called it.
fn is_ours(path: &Path) -> bool {
    let user = rustix::process::geteuid().as_raw();
    let caller = env::var("SUDO_UID").ok().filter(|_| user == 0).and_then(|id| id.parse().ok());
    [path.symlink_metadata(), path.metadata()]
        .iter()
        .flatten()
        .all(|it| it.uid() == user || Some(it.uid()) == caller)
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

/// Those of every table.
fn keys() -> impl Iterator<Item = &'static str> {
    let tables = [
        serde_introspect::<Config>(),
        serde_introspect::<Configuration>(),
        serde_introspect::<DriverSection>(),
    ];
    tables.into_iter().flatten().copied()
}

/// serde quotes a value of the wrong type. It may be a secret, and a message goes into the reports.
fn without_value(message: &str) -> String {
    let parts = message.rsplit_once(", expected ").filter(|_| message.starts_with("invalid type: "));
    parts.map_or(message.to_owned(), |(found, expected)| {
        format!("{}, expected {expected}", found.split(['`', '"']).next().unwrap_or_default().trim_end())
    })
}

fn diagnose(text: &str, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
    let (key, after) = (&text[span.clone()], text[span.end..].trim_start());
    let is_table =
        text[..span.start].rsplit('\n').next().is_some_and(|line| matches!(line.trim(), "[" | "[["));
    if error.message().contains(key)
        && !key.is_empty()
        && (after.starts_with('=') || is_table)
        && !keys().any(|known| known == key)
    {
        return Diagnostic::unknown(span, "key", key, keys());
    }
    let line = text.lines().nth(text[..span.start].matches('\n').count()).unwrap_or_default();
    let value = line.split('#').next().unwrap_or_default().rsplit('=').next().unwrap_or_default().trim();
    let has_decimal_comma = value.contains(',') && value.chars().all(|c| c.is_ascii_digit() || c == ',');
    let diagnostic = Diagnostic::error(span, without_value(error.message()));
    match literal::typing_slip(value) {
        Some(slip) => diagnostic.with_help(slip.to_string()),
        None if has_decimal_comma => diagnostic.with_help("a decimal comma must be a point here"),
        None => diagnostic,
    }
}
