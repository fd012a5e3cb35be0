//! Finds a parameter or a variant that nothing uses. It is most likely misspelt, and what it was meant for goes untested.

use std::collections::HashSet;

use super::keys::Key;
use super::sections::Section;
use crate::format::context::Context;
use crate::plan::{Program, code_words, logical_lines};

pub fn report(
    context: &mut Context,
    sections: &[Section],
    program: &Program,
    used_variants: &HashSet<String>,
) {
    let all = |key| sections.iter().flat_map(move |section| section.all(key));
    for entry in all(Key::BuildVariant) {
        let name = entry.value().split([' ', '\t', '=']).next().unwrap_or_default();
        if !used_variants.contains(name) && !name.contains('$') {
            let error = entry.error(format!("no test uses the variant `{name}`, so it would never be built"));
            context.report(error.with_help(format!("add `same_as variant {name}`, or `variant: {name}`")));
        }
    }
    let sources = program.recipe.code.sources();
    // A header may use it.
    if all(Key::Param).next().is_none() || sources.iter().any(|source| source.text.contains("include")) {
        return;
    }
    let lines = Vec::from_iter(sources.iter().flat_map(|source| logical_lines(&source.text)));
    let mut used: HashSet<&str> = lines.iter().flat_map(|line| code_words(&line.code)).collect();
    for entry in sections.iter().flat_map(|section| &section.entries) {
        let is_options = matches!(entry.key, Key::BuildOptions | Key::BuildVariant);
        used.extend(code_words(entry.value()).filter(|_| is_options));
        for word in entry.value().split('$').skip(1).filter_map(|rest| code_words(rest).next()) {
            used.extend(word.match_indices('_').take(16).map(|(at, _)| &word[..at]).chain([word]));
        }
    }
    for entry in all(Key::Param) {
        if let Some(name) = code_words(entry.value()).next().filter(|name| !used.contains(name)) {
            context.report(entry.error(format!("neither the source nor any `${name}` uses this parameter")));
        }
    }
}
