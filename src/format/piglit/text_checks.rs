//! The keys that hold a build's log or binary to a pattern.

use super::config;
use super::keys::Key;
use super::sections::Section;
use crate::format::context::Context;
use crate::plan::{BuildText, Demand, TextCheck};

const KEYS: [(Key, BuildText, Demand); 6] = [
    (Key::ExpectBuildLog, BuildText::Log, Demand::Present),
    (Key::ExpectBuildLogNext, BuildText::Log, Demand::Next),
    (Key::RejectBuildLog, BuildText::Log, Demand::Absent),
    (Key::ExpectBinary, BuildText::Binary, Demand::Present),
    (Key::ExpectBinaryNext, BuildText::Binary, Demand::Next),
    (Key::RejectBinary, BuildText::Binary, Demand::Absent),
];

pub fn is_one(key: Key) -> bool {
    KEYS.iter().any(|row| row.0 == key)
}

pub fn key_of(check: &TextCheck) -> Key {
    KEYS.iter()
        .find(|row| (row.1, row.2) == (check.text, check.demand))
        .map_or(Key::ExpectBuildLog, |row| row.0)
}

/// In the order in which they are written.
pub fn checks(context: &mut Context, config: &Section) -> Vec<TextCheck> {
    let (mut checks, mut begun) = (Vec::new(), Vec::new());
    for entry in &config.entries {
        let Some(&(_, text, demand)) = KEYS.iter().find(|row| row.0 == entry.key) else { continue };
        if demand == Demand::Next && !begun.contains(&text) {
            let first = entry.key.name().trim_end_matches("_next");
            context.report(
                entry.error(format!("`{}` follows an `{first}`, and there is none above it", entry.key)),
            );
        } else if demand == Demand::Present && !begun.contains(&text) {
            begun.push(text);
        }
        if demand == Demand::Absent && entry.value().starts_with('"') && entry.value().ends_with('"') {
            let error =
                entry.error("the quotes would be part of the pattern, and so nothing would be rejected");
            context.report(error.with_help(r"leave them out, or write a quote as `\x22`"));
        }
        let (line, pattern) = (context.line(&entry.key_span), config::log_pattern(context, entry));
        checks.extend(context.keep(pattern).map(|pattern| TextCheck {
            line,
            text,
            demand,
            pattern,
            diagnostic: None,
        }));
    }
    checks
}
