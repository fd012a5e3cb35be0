//! What `[config]` asks of the device: a language version, names, extensions and capabilities.

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, Result, Words};
use crate::device::{FpCapability, Version};
use crate::format::context::Context;
use crate::plan::{Language, Pattern, Requirement};
use crate::value::FloatFormat;

pub fn language(context: &mut Context, config: &Section) -> Language {
    let [min, max] = [Key::ClcVersionMin, Key::ClcVersionMax].map(|key| {
        let entry = config.entry(key)?;
        if entry.value().contains('.') {
            context.unportable(entry.span(), "a dot in a version");
        }
        // Piglit takes 0 for "not set".
        let version = (entry.value() != "0").then(|| Version::language(entry.value()))?;
        Some((entry, context.keep(version.ok_or_else(|| entry.error("expected 10, 11, 12, 20 or 30")))?))
    });
    if let (Some((min_entry, min)), Some((max_entry, max))) = (min, max)
        && max < min
    {
        let error = max_entry.error("`clc_version_max` is below `clc_version_min`");
        context.report(error.with_related(min_entry.span(), "the minimum"));
    }
    Language::Between { min: min.map_or(Version::V1_0, |min| min.1), max: max.map(|max| max.1) }
}

pub fn requirements(context: &mut Context, config: &Section) -> Vec<Requirement> {
    let keys = [
        Key::PlatformRegex,
        Key::DeviceRegex,
        Key::RequirePlatformExtensions,
        Key::RequireDeviceExtensions,
        Key::RequireDeviceFeatures,
        Key::NeedImageSupport,
    ];
    let entries = keys.into_iter().filter_map(|key| config.entry(key)).chain(config.all(Key::RequireFp));
    entries.filter_map(|entry| context.keep(requirement(entry))).flatten().collect()
}

fn requirement(entry: &KeyLine) -> Result<Vec<Requirement>> {
    // A name that can never be found would skip the file for ever, and quietly.
    let names = |make: fn(String) -> Requirement| match entry.plain_text()? {
        text if text.contains(',') => Err(entry.error("names are separated by spaces, not commas")),
        text => Ok(text.split_whitespace().map(|name| make(name.to_owned())).collect()),
    };
    match entry.key {
        Key::PlatformRegex => Ok(vec![Requirement::PlatformName(pattern(entry)?)]),
        Key::DeviceRegex => Ok(vec![Requirement::DeviceName(pattern(entry)?)]),
        Key::RequirePlatformExtensions => names(Requirement::PlatformExtension),
        Key::RequireDeviceExtensions => names(Requirement::DeviceExtension),
        Key::RequireDeviceFeatures => {
            names(|name| Requirement::Feature(name.trim_start_matches("__opencl_c_").to_owned()))
        }
        Key::NeedImageSupport => {
            Ok(entry.parse(Words::boolean)?.then_some(Requirement::Images).into_iter().collect())
        }
        _ => entry.parse(fp_capabilities),
    }
}

/// `half|float|double CAPABILITY...`
fn fp_capabilities(words: &mut Words) -> Result<Vec<Requirement>> {
    let formats =
        [("half", FloatFormat::Half), ("float", FloatFormat::Float), ("double", FloatFormat::Double)];
    let format = words.choice("floating-point type", &formats)?;
    words.list(|words| Ok(Requirement::Fp(format, words.choice("capability", &FpCapability::NAMED)?)))
}

pub fn pattern(entry: &KeyLine) -> Result<Pattern> {
    entry.value().parse().map_err(|message: String| entry.error(message))
}

pub fn flag(context: &mut Context, section: &Section, key: Key) -> bool {
    section.entry(key).and_then(|entry| context.keep(entry.parse(Words::boolean))).unwrap_or(false)
}
