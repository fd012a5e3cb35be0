//! A case, with the conditions that it is to be repeated under.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use super::SuiteBoundary;
use crate::compare::Mode;
use crate::device::quirks::configures_a_driver;
use crate::device::{Device, Version};
use crate::outcome::Options;
use crate::plan::{Case, Language, Plan, Program, Requirement, Steps};

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub id: &'a str,
    pub plan: &'a Plan,
    pub case: &'a Case,
    pub device: Option<&'a Device>,
    /// Added to every program's options.
    pub build_options: &'a str,
    /// What `runner.toml` sets for the driver.
    pub environment: &'a BTreeMap<String, String>,
    pub options: &'a Options,
    pub start_timeout: Duration,
    pub boundary: &'a SuiteBoundary,
}

impl<'a> Subject<'a> {
    /// Empty for a case that only builds.
    pub(super) fn steps(&self) -> &'a Steps {
        static NONE: LazyLock<Steps> = LazyLock::new(Steps::default);
        self.case.steps().unwrap_or(&NONE)
    }

    pub(super) fn requirements(&self) -> impl Iterator<Item = &'a Requirement> + use<'a> {
        self.plan.requirements.iter().chain(&self.case.requirements)
    }

    /// The environment, with no value where that may be a secret.
    pub(super) fn variables(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        self.environment.iter().map(|(name, value)| (&**name, configures_a_driver(name).then_some(&**value)))
    }

    /// Under Piglit's comparison, a write past the end of a buffer is only a warning.
    pub(super) fn overrun_fails(&self) -> bool {
        self.options.compare != Mode::Piglit || self.options.deny_warnings
    }

    /// The version of OpenCL C that the device builds `program` with. Without a suitable device, it is 1.2
    /// or the nearest that the test allows.
    pub(super) fn language(&self, program: &Program) -> Version {
        let cap = self.options.clc_version;
        let usual = || match program.language {
            Language::Between { min, max } => {
                [max, cap].into_iter().flatten().fold(Version::V1_2, Version::min).max(min)
            }
            Language::Exactly { version, .. } => version,
        };
        self.device.and_then(|device| program.admit(device, cap).ok()).unwrap_or_else(usual)
    }
}
