//! A case, with the conditions that it is to be repeated under.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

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
}

impl<'a> Subject<'a> {
    /// A case that only builds has none.
    pub(super) fn steps(&self) -> &'a Steps {
        static NONE: LazyLock<Steps> = LazyLock::new(Steps::default);
        self.case.steps().unwrap_or(&NONE)
    }

    pub(super) fn requirements(&self) -> impl Iterator<Item = &'a Requirement> + use<'a> {
        self.plan.requirements.iter().chain(&self.case.requirements)
    }

    /// What the device builds `program` as. With none that can, what most devices would.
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
