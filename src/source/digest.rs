//! A digest of a test together with the headers that it includes, by which a resumed run knows
//! that nothing has changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use crate::format::{Parsed, text};

/// `added_options` are the user's, which may name include folders too.
pub fn digest(parsed: &Parsed, added_options: &str) -> u64 {
    let mut digest = Xxh3Default::new();
    digest.update(&parsed.digest.to_le_bytes());
    let mut seen = HashSet::new();
    for recipe in parsed.plan.iter().flat_map(|plan| &plan.programs).map(|program| &program.recipe) {
        let named =
            [&recipe.options, added_options].into_iter().flat_map(|options| options.split("-I").skip(1));
        let bases = || recipe.include_folders.iter().map(PathBuf::as_path).chain([Path::new("")]);
        let named = named.filter_map(|rest| rest.split_whitespace().next());
        let named = named.flat_map(|folder| bases().map(move |base| base.join(folder)));
        let folders: Vec<PathBuf> = named.chain(recipe.include_folders.iter().cloned()).collect();
        let mut pending: Vec<PathBuf> =
            recipe.code.sources().iter().flat_map(|source| candidates(&source.text, &folders)).collect();
        while let Some(path) = pending.pop() {
            if let Some(header) = path
                .canonicalize()
                .ok()
                .filter(|path| seen.insert(path.clone()))
                .and_then(|path| text::read(&path).ok())
            {
                digest.update(header.as_bytes());
                let beside = path.parent().map(Path::to_owned);
                pending.extend(candidates(
                    &header,
                    &beside.into_iter().chain(folders.iter().cloned()).collect::<Vec<_>>(),
                ));
            }
        }
    }
    digest.digest()
}

/// Every path that an `#include` line in `source` could mean.
fn candidates(source: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    let directives = source
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include"));
    let names = directives.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
    names.flat_map(|name| folders.iter().map(move |folder| folder.join(name))).collect()
}
