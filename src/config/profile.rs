//! The parts of `runner.toml` that depend on the target: `[[configuration]]` and `[[driver]]`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::device::{holds, is_named};
use super::{Config, Several};
use crate::device::Device;
use crate::outcome::ShortName;
use crate::plan::Pattern;
use crate::source::{Suite, SuiteName};

/// One of several ways to run the same tests on the same devices.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Configuration {
    pub name: ShortName,
    #[serde(default)]
    pub build_options: String,
    pub spirv: Option<bool>,
    pub baseline: Option<PathBuf>,
    #[serde(default)]
    pub skips: Several<PathBuf>,
    #[serde(default)]
    pub flakes: Several<PathBuf>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
}

/// Settings for the targets that meet all of its conditions.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DriverSection {
    pub platform: Option<String>,
    pub device: Option<String>,
    pub version: Option<Pattern>,
    pub configuration: Option<ShortName>,
    pub spirv: Option<bool>,
    pub suite: Several<SuiteCondition>,
    pub baseline: Option<PathBuf>,
    pub skips: Several<PathBuf>,
    pub flakes: Several<PathBuf>,
    pub env: BTreeMap<String, String>,
}

/// Tests that a run must take in for a section to apply.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SuiteCondition {
    Builtins,
    Generated,
    Api,
    Fuzz,
    #[serde(untagged)]
    Root(PathBuf),
}

/// What a section's conditions are held against, beside the configuration.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub device: &'a Device,
    pub tests: &'a Suite,
    pub takes_spirv_route: bool,
}

impl DriverSection {
    fn applies_to(&self, run: Circumstances, configuration: Option<&Configuration>) -> bool {
        let Circumstances { device, tests, takes_spirv_route } = run;
        let takes_part = |suite: &SuiteCondition| match suite {
            SuiteCondition::Builtins => tests.own_suites.contains(&SuiteName::Builtins),
            SuiteCondition::Generated => tests.own_suites.contains(&SuiteName::Generated),
            SuiteCondition::Api => tests.own_suites.contains(&SuiteName::Api),
            SuiteCondition::Fuzz => tests.own_suites.contains(&SuiteName::Fuzz),
            SuiteCondition::Root(root) => tests.has_root(root),
        };
        self.platform.as_ref().is_none_or(|part| is_named(&device.platform, part))
            && self.device.as_ref().is_none_or(|part| holds(&device.name, part))
            && self.version.as_ref().is_none_or(|pattern| pattern.is_match(&device.driver_version))
            && self.configuration.as_ref().is_none_or(|name| configuration.is_some_and(|it| it.name == *name))
            && self.spirv.is_none_or(|wanted| wanted == takes_spirv_route)
            && (self.suite.0.is_empty() || self.suite.0.iter().any(takes_part))
    }
}

/// What the file says for one target.
#[derive(Default)]
pub struct Profile {
    pub baseline: Option<PathBuf>,
    pub skips: Vec<PathBuf>,
    pub flakes: Vec<PathBuf>,
    pub env: BTreeMap<String, String>,
}

impl Config {
    /// What comes with the bundled suite, then the top level, the configuration, and each `[[driver]]`
    /// that applies to the device and its tests. Skips and flakes add up; of baselines and of a
    /// variable's values, the last one counts.
    pub fn profile(&self, configuration: Option<&Configuration>, run: Option<Circumstances>) -> Profile {
        let applies =
            |section: &&DriverSection| run.is_some_and(|run| section.applies_to(run, configuration));
        let bundled = run.map(|_| Self::bundled_drivers()).unwrap_or_default();
        let layers = bundled
            .iter()
            .filter(applies)
            .map(|it| (&it.baseline, &it.skips, &it.flakes, &it.env))
            .chain([(&self.baseline, &self.skips, &self.flakes, &self.env)])
            .chain(configuration.map(|it| (&it.baseline, &it.skips, &it.flakes, &it.env)))
            .chain(
                self.driver.iter().filter(applies).map(|it| (&it.baseline, &it.skips, &it.flakes, &it.env)),
            );
        let mut profile = Profile::default();
        for (baseline, skips, flakes, env) in layers {
            profile.baseline = baseline.clone().or(profile.baseline);
            profile.skips.extend(skips.0.iter().cloned());
            profile.flakes.extend(flakes.0.iter().cloned());
            profile.env.extend(env.clone());
        }
        profile
    }
}
