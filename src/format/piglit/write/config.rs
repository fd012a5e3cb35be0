//! The keys of `[config]`: how the program is built, and what it needs of a device.

use std::collections::{BTreeMap, BTreeSet};

use super::file::Inexpressible;
use crate::device::{FpCapability, Version};
use crate::format::piglit::text_checks::key_of;
use crate::plan::{BuildExpectation, Case, Language, OwnDeadline, Plan, Program, Requirement, Storage};
use crate::value::Scalar;
use crate::value::literal::typing_slip;

pub fn keys(plan: &Plan, program: &Program) -> Result<Vec<String>, Inexpressible> {
    let (min, max) = match program.language {
        Language::Between { min, max } => (min, max),
        Language::Exactly { version, .. } => (version, Some(version)),
    };
    let options = program.recipe.options.trim();
    // The format has requirements only for a whole file.
    let mut needs =
        plan.cases.iter().map(|case| requirements(plan, case)).collect::<Result<Vec<_>, Inexpressible>>()?;
    needs.dedup();
    let [needs] = <[_; 1]>::try_from(needs).map_err(|_| Inexpressible::Steps)?;
    let version = |Version { major, minor }| format!("{major}{minor}");
    let flag = |is_set: bool| is_set.then(|| "true".to_owned());
    if typing_slip(options).is_some() {
        return Err(Inexpressible::Text);
    }
    let optional = [
        ("clc_version_min", (min > Version::V1_0).then(|| version(min))),
        ("clc_version_max", max.map(version)),
        ("build_options", (!options.is_empty()).then(|| options.to_owned())),
        ("kernel_name", program.recipe.required_kernel.clone()),
        ("binary_round_trip", flag(program.recipe.round_trip)),
        ("expect_build_fail", flag(program.expectation == BuildExpectation::Fails)),
    ];
    let given = optional.into_iter().filter_map(|(key, value)| Some((key, value?)));
    let patterns = program.text_checks.iter().map(|it| (key_of(it).name(), it.pattern.to_string()));
    given.chain(patterns).chain(needs).map(|(key, value)| entry(key, &value)).collect()
}

/// What a test says of itself.
pub fn facts(case: &Case) -> Result<Vec<String>, Inexpressible> {
    let timeout = case.timeout.iter().filter_map(|own| match own {
        OwnDeadline::Instead(limit) => Some(entry("timeout", &limit.as_secs_f64().to_string())),
        OwnDeadline::AtMost(_) => None,
    });
    let tags = case.tags.iter().map(|tag| entry("tags", tag));
    let bugs =
        case.bugs.iter().map(|link| entry("bug", &link.replace('#', "_")).map(|_| format!("bug: {link}")));
    timeout.chain(tags).chain(bugs).collect()
}

/// The format has no way to escape a comment mark or the end of a line.
pub fn entry(key: &str, value: &str) -> Result<String, Inexpressible> {
    if value.contains(['#', '\n', '\r']) || value.contains("!*/") || value.ends_with('\\') {
        return Err(Inexpressible::Text);
    }
    Ok(format!("{key}: {value}"))
}

fn requirements(plan: &Plan, case: &Case) -> Result<Vec<(&'static str, String)>, Inexpressible> {
    const EXTENSIONS: &str = "require_device_extensions";
    const IMAGES: &str = "need_image_support";
    // The values of one key share its line.
    let mut merged: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut capabilities = Vec::new();
    for requirement in plan.requirements.iter().chain(&case.requirements) {
        let (key, value) = match requirement {
            Requirement::PlatformName(pattern) => ("platform_regex", pattern.as_str()),
            Requirement::DeviceName(pattern) => ("device_regex", pattern.as_str()),
            Requirement::PlatformExtension(name) => ("require_platform_extensions", name.as_str()),
            Requirement::DeviceExtension(name) => (EXTENSIONS, name.as_str()),
            Requirement::Feature(name) => ("require_device_features", name.as_str()),
            Requirement::Images => (IMAGES, "true"),
            Requirement::Killable => ("may_hang", "true"),
            Requirement::Type(Scalar::Half) => (EXTENSIONS, "cl_khr_fp16"),
            Requirement::Type(Scalar::Double) => (EXTENSIONS, "cl_khr_fp64"),
            Requirement::Type(_) | Requirement::FullProfile => continue,
            Requirement::Fp(format, capability) => {
                let name =
                    FpCapability::NAMED.iter().find(|row| row.1 == *capability).map_or("", |row| row.0);
                capabilities.push(("require_fp", format!("{format:?} {name}").to_lowercase()));
                continue;
            }
            Requirement::Impossible(_) | Requirement::Kind(_) => return Err(Inexpressible::Steps),
        };
        merged.entry(key).or_default().insert(value);
    }
    let mut objects = case.steps().into_iter().flat_map(|steps| &steps.procedure.objects);
    if objects.any(|object| matches!(object.storage, Storage::Image(_))) {
        merged.entry(IMAGES).or_default().insert("true");
    }
    let merged = merged.into_iter().map(|(key, values)| (key, Vec::from_iter(values).join(" ")));
    Ok(merged.chain(capabilities).collect())
}
