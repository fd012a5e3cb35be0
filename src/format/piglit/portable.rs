//! Finds the spellings that mean the same here as in Piglit, but that its tester refuses.
//! The extensions are pointed out where they are parsed.

use super::keys::Key;
use super::words::KeyLine;
use crate::format::context::Context;
use crate::plan::{ChannelOrder, ChannelType};

/// The words that start the parts of an argument, in the one order that Piglit takes.
const ORDER: [&str; 9] = [
    "normalized_coords",
    "addressing_mode",
    "filter_mode",
    "image_type",
    "image_width",
    "image_height",
    "image_channel_order",
    "image_channel_data_type",
    "tolerance",
];

pub fn check(context: &mut Context, entry: &KeyLine) {
    let value = entry.value();
    let fault = match entry.key {
        _ if value.is_empty() => Some((value, "a key without a value")),
        Key::Name | Key::BuildOptions | Key::ProgramSourceFile | Key::ProgramBinaryFile => None,
        Key::PlatformRegex | Key::DeviceRegex => {
            let group = value.match_indices("(?").find(|&(at, _)| !value[..at].ends_with(['\\', '[']));
            group.map(|(_, group)| (group, "`(?` in a regular expression"))
        }
        _ if value.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            Some((value, "a space from outside ASCII"))
        }
        Key::ArgIn | Key::ArgOut => argument(value),
        Key::NeedImageSupport
        | Key::ExpectBuildFail
        | Key::ExpectTestFail
        | Key::LocalSize
        | Key::GlobalOffset => has_refused_case(value).then_some((value, "this letter case")),
        _ => None,
    };
    if let Some((part, what)) = fault {
        context.unportable(entry.span_of(part), what);
    }
}

fn argument(value: &str) -> Option<(&str, &'static str)> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain_array = |word: &str| {
        let parts = word.strip_suffix(']').and_then(|word| word.split_once('['));
        parts.is_some_and(|(name, count)| !name.is_empty() && is_digits(count))
    };
    // What follows these two is a name of the user's own.
    let mut words = value.split_whitespace().take_while(|&word| word != "as" && word != "shared");
    if let Some(index) = words.next().filter(|index| !is_digits(index)) {
        return Some((index, "an index that is not plain digits"));
    }
    let mut previous = None;
    for word in words {
        if word.contains(['[', ']']) {
            if !is_plain_array(word) {
                return Some((word, "any spelling of a count but `TYPE[DIGITS]`, with a space after it"));
            }
        } else if has_refused_case(word) {
            return Some((word, "this letter case"));
        } else if let Some(place) = ORDER.iter().position(|&known| known == word)
            && previous.replace(place) >= Some(place)
        {
            return Some((word, "an argument's parts in this order"));
        }
    }
    None
}

/// Piglit takes some keywords in lower case only, and the others in lower or upper case.
fn has_refused_case(word: &str) -> bool {
    if !word.starts_with(|c: char| c.is_ascii_alphabetic()) || !word.contains(char::is_uppercase) {
        return false;
    }
    let lower = word.to_lowercase();
    match &*lower {
        "buffer" | "image" | "sampler" | "ulp" | "true" | "false" => true,
        "null" | "repeat" | "random" | "none" | "clamp" | "clamp_to_edge" | "mirrored_repeat" | "nearest"
        | "linear" => word.contains(char::is_lowercase),
        _ if ORDER.contains(&&*lower) => true,
        _ => {
            let orders = ChannelOrder::NAMED.iter().map(|row| row.0);
            let mut names = orders.chain(ChannelType::NAMED.iter().map(|row| row.0));
            word.contains(char::is_lowercase)
                && !["Rx", "RGx"].contains(&word)
                && names.any(|name| name.eq_ignore_ascii_case(word))
        }
    }
}

pub fn reads_float(text: &str) -> bool {
    let text = text.trim_start_matches(['+', '-']);
    if text.starts_with("0x") || text.starts_with("0X") {
        return !(text.contains(['p', 'P']) && text.ends_with(['f', 'F']));
    }
    let mantissa = text.split('e').next().unwrap_or_default();
    let plain =
        mantissa.split('.').all(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()));
    (plain && !text.ends_with(['f', 'F']))
        || ["nan", "NAN", "NaN", "inf", "INF", "Inf", "infinity", "INFINITY", "Infinity"].contains(&text)
}
