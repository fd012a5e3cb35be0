//! What `[config]` asks of the device: a language version, names, extensions and capabilities.

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, ValueResult, Words};
use crate::device::{FpCapability, Version};
use crate::format::Diagnostic;
use crate::format::context::Context;
use crate::format::diagnostic::spelt_out;
use crate::plan::{Language, Pattern, Requirement};
use crate::value::{FloatFormat, literal};

const FEATURE_PREFIX: &str = "__opencl_c_";

pub fn language(context: &mut Context, config: &Section) -> Language {
    if let Some(entry) = config.entry(Key::ClcVersion) {
        if let Some(bound) = config.entry(Key::ClcVersionMin).or(config.entry(Key::ClcVersionMax)) {
            context.report(bound.error(format!("give `clc_version` or `{}`, not both", bound.key)));
        }
        let version = |word| Version::language(word).ok_or_else(|| unknown_version(entry));
        let language = match Vec::from_iter(entry.value().split_whitespace().take(4))[..] {
            [only] => version(only).map(|version| Language::Exactly { version, substitute: None }),
            [first, "or", second] => version(first).and_then(|first| {
                Ok(Language::Exactly { version: first, substitute: Some(version(second)?) })
            }),
            _ => Err(entry.error("expected a version, or two as in `3.0 or 2.0`")),
        };
        return context.keep(language).unwrap_or(Language::Between { min: Version::V1_0, max: None });
    }
    let [min, max] = [Key::ClcVersionMin, Key::ClcVersionMax].map(|key| {
        let entry = config.entry(key)?;
        if entry.value().contains('.') {
            context.unportable(entry.span(), "a dot in a version");
        }
        // Piglit takes 0 for "not set".
        let version = (entry.value() != "0").then(|| Version::language(entry.value()))?;
        Some((entry, context.keep(version.ok_or_else(|| unknown_version(entry)))?))
    });
    if let (Some((min_entry, min)), Some((max_entry, max))) = (min, max)
        && max < min
    {
        let error = max_entry.error("`clc_version_max` is below `clc_version_min`");
        context.report(error.with_related(min_entry.span(), "the minimum"));
    }
    Language::Between { min: min.map_or(Version::V1_0, |min| min.1), max: max.map(|max| max.1) }
}

fn unknown_version(entry: &KeyLine) -> Diagnostic {
    let [earlier @ .., last] = Version::LANGUAGES.map(|it| format!("{}{}", it.major, it.minor));
    entry.error(format!("expected {} or {last}", earlier.join(", ")))
}

pub fn requirements(context: &mut Context, config: &Section) -> Vec<Requirement> {
    let keys = [
        Key::PlatformRegex,
        Key::DeviceRegex,
        Key::RequirePlatformExtensions,
        Key::RequireDeviceExtensions,
        Key::RequireDeviceFeatures,
        Key::NeedImageSupport,
        Key::MayHang,
    ];
    let entries = keys.into_iter().filter_map(|key| config.entry(key)).chain(config.all(Key::RequireFp));
    let mut requirements = Vec::new();
    for entry in entries {
        let parsed = requirement(context, entry);
        requirements.extend(context.keep(parsed).into_iter().flatten());
    }
    requirements
}

/// A requirement that no device can meet would skip the file everywhere, so it is an error.
fn requirement(context: &mut Context, entry: &KeyLine) -> ValueResult<Vec<Requirement>> {
    let names = |read: fn(&str) -> Result<String, &str>, make: fn(String) -> Requirement| {
        let checked = |word| {
            let name = plain_name(word).and_then(read).map_err(|cause| {
                let message = format!("no device can have `{}`: {cause}", spelt_out(word));
                Diagnostic::error(entry.span_of(word), message)
            });
            name.map(make)
        };
        entry.value().split_whitespace().map(checked).collect()
    };
    let if_set = |requirement| Ok(Vec::from_iter(entry.parse(Words::boolean)?.then_some(requirement)));
    match entry.key {
        Key::PlatformRegex => Ok(vec![Requirement::PlatformName(name_pattern(context, entry)?)]),
        Key::DeviceRegex => Ok(vec![Requirement::DeviceName(name_pattern(context, entry)?)]),
        Key::RequirePlatformExtensions => names(extension, Requirement::PlatformExtension),
        Key::RequireDeviceExtensions => names(extension, Requirement::DeviceExtension),
        Key::RequireDeviceFeatures => names(feature, Requirement::Feature),
        Key::NeedImageSupport => if_set(Requirement::Images),
        Key::MayHang => if_set(Requirement::Killable),
        _ => entry.parse(fp_capabilities),
    }
}

fn plain_name(word: &str) -> Result<&str, &'static str> {
    match word.chars().find(|&c| !c.is_ascii_alphanumeric() && c != '_') {
        Some(',') => Err("names are separated by spaces, not commas"),
        Some(_) => Err("a name is ASCII letters, digits and `_`, with no quotes or punctuation"),
        None => Ok(word),
    }
}

fn extension(name: &str) -> Result<String, &str> {
    let is_from_khronos = name.to_lowercase().starts_with("cl_khr_");
    if name.starts_with(FEATURE_PREFIX) {
        Err("a feature belongs in `require_device_features`")
    } else if !name.starts_with("cl") || !name.contains('_') {
        Err("an extension's name starts with `cl_`")
    } else if is_from_khronos && name.contains(char::is_uppercase) {
        Err("the names of Khronos's extensions are in lower case")
    } else {
        Ok(name.to_owned())
    }
}

fn feature(name: &str) -> Result<String, &str> {
    let bare = name.strip_prefix(FEATURE_PREFIX).unwrap_or(name);
    if bare.starts_with("cl_") || bare.starts_with("cles_") {
        Err("an extension belongs in `require_device_extensions`")
    } else if bare.is_empty() || bare.starts_with('_') || bare.contains("opencl_c") {
        Err("a feature is written as `int64` or as `__opencl_c_int64`")
    } else if bare.contains(char::is_uppercase) {
        Err("the names of features are in lower case")
    } else {
        Ok(bare.to_owned())
    }
}

/// The value of `platform_regex` or `device_regex`.
fn name_pattern(context: &mut Context, entry: &KeyLine) -> ValueResult<Pattern> {
    let text = entry.plain_text()?;
    let is_between = |mark: char| text.starts_with(mark) && text.ends_with(mark);
    let fault = if text.contains('"') || ['\'', '`', '/'].into_iter().any(is_between) {
        "a regular expression is written with no quotes or slashes around it"
    } else if text.ends_with([';', ',']) {
        "a regular expression is written with no `;` or `,` after it"
    } else if text.contains("(R)") || text.contains("(TM)") {
        r"brackets make a group, so this misses a name that holds them; write `\(R\)` or `\(TM\)`"
    } else {
        return pattern(context, entry);
    };
    Err(entry.error(fault))
}

/// The value of `expect_build_log` or its like.
pub fn log_pattern(context: &mut Context, entry: &KeyLine) -> ValueResult<Pattern> {
    if let Some(slip) = literal::invisible_slip(entry.value()) {
        return Err(entry.error(format!("bad `{}`: {slip}", entry.key)));
    }
    let pattern = pattern(context, entry)?;
    // `^$` matches the empty text too, but asks for an empty log.
    if pattern.is_match("") && pattern.is_match("any log\n") {
        let error = entry.error("this pattern matches the empty text, and so any log");
        return Err(
            error.with_help("look for a stray `|`, or for a `*` or `?` that makes all of it optional")
        );
    }
    Ok(pattern)
}

fn pattern(context: &mut Context, entry: &KeyLine) -> ValueResult<Pattern> {
    match context.pattern(entry.value()).map_err(|message| entry.error(message))? {
        pattern if pattern.is_impossible() => {
            let error = entry.error("no text can match this pattern");
            Err(error
                .with_help(r"`^` and `$` are the ends of the text; write `\^` or `\$` for the character"))
        }
        pattern => Ok(pattern),
    }
}

/// `half|float|double CAPABILITY...`
fn fp_capabilities(words: &mut Words) -> ValueResult<Vec<Requirement>> {
    let formats =
        [("half", FloatFormat::Half), ("float", FloatFormat::Float), ("double", FloatFormat::Double)];
    let format = words.choice("floating-point type", &formats)?;
    words.list(|words| Ok(Requirement::Fp(format, words.choice("capability", &FpCapability::NAMED)?)))
}

pub fn flag(context: &mut Context, section: &Section, key: Key) -> bool {
    section.entry(key).and_then(|entry| context.keep(entry.parse(Words::boolean))).unwrap_or(false)
}
