//! Reads the table of the names that extensions and features add.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

/// Extensions that share objects with another API, which a test would need too.
const SHARING: [&str; 8] =
    ["_gl_", "_egl_", "_d3d", "_dx9", "_va_api", "_external_memory", "_external_semaphore", "_import_memory"];

#[derive(Clone, Default)]
pub struct Addition {
    /// The tests that require this extension count too.
    pub along_with: Option<&'static str>,
    /// Each with the feature that it needs besides, if any.
    pub names: BTreeMap<String, Option<&'static str>>,
}

pub static ADDITIONS: LazyLock<BTreeMap<String, Addition>> = LazyLock::new(|| {
    let (mut table, mut owners, mut needs) = (BTreeMap::<String, Addition>::new(), Vec::new(), None);
    for line in include_str!("additions.txt").lines().filter(|line| !line.starts_with('#')) {
        let (head, words) = line.split_once(':').map_or((None, line), |(head, words)| (Some(head), words));
        let along_with = head.and_then(|it| it.split_once(" with ")).map(|it| it.1);
        needs = head.map_or(needs, |it| it.split_once(" if ").map(|it| it.1));
        owners = head.and_then(|it| it.split(' ').next()).map_or(owners, expand);
        let listed = |word| {
            table.get(word).map_or_else(|| expand(word), |list| Vec::from_iter(list.names.keys().cloned()))
        };
        let names = Vec::from_iter(words.split_whitespace().flat_map(listed));
        for owner in &owners {
            let row = table.entry(owner.clone()).or_insert(Addition { along_with, names: BTreeMap::new() });
            row.names.extend(names.iter().map(|name| (name.clone(), needs)));
        }
    }
    table.retain(|name, _| !name.starts_with('@'));
    table
});

pub fn is_added_name(word: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> =
        LazyLock::new(|| ADDITIONS.values().flat_map(|it| it.names.keys()).map(String::as_str).collect());
    NAMES.contains(word)
}

pub fn is_for_sharing(extension: &str) -> bool {
    SHARING.iter().any(|sign| extension.contains(sign))
}

fn expand(word: &str) -> Vec<String> {
    match word.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?))) {
        Some((before, (choices, after))) => {
            choices.split(',').flat_map(|it| expand(&format!("{before}{it}{after}"))).collect()
        }
        None => vec![word.to_owned()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_comes_to_plain_names() {
        let is_plain = |word: &String| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        assert!(
            ADDITIONS
                .iter()
                .all(|(owner, it)| is_plain(owner) && !it.names.is_empty() && it.names.keys().all(is_plain))
        );
        assert_eq!(ADDITIONS["cl_khr_subgroup_non_uniform_arithmetic"].names.len(), 30);
        assert!(ADDITIONS["cl_khr_fp16"].names.contains_key("atanpi"));
    }
}
