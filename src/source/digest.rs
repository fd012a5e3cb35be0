//! A digest of a test together with the headers that it includes, by which a resumed run knows
//! that nothing has changed.

use std::collections::HashSet;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::format::Parsed;
use crate::plan::{HeaderFile, IncludeSearch};

/// `added_options` are the user's, which may name folders and headers too.
pub fn digest(parsed: &Parsed, added_options: &str) -> u64 {
    let mut digest = Xxh3Default::new();
    digest.update(&parsed.digest.to_le_bytes());
    for program in parsed.plan.iter().flat_map(|plan| &plan.programs) {
        // A link to a header has other neighbours than the header itself, so only folders are resolved.
        let place = |it: &HeaderFile| {
            (it.path.with_file_name(".").canonicalize().ok(), it.path.file_name().map(ToOwned::to_owned))
        };
        let (options, mut seen) = (program.options_with(added_options, None), HashSet::new());
        // Drivers differ in their order of search, so every file of a name counts.
        IncludeSearch::new(&program.recipe, &options).walk(|mut headers, _| {
            headers.retain(|header| seen.insert(place(header)));
            headers.iter().for_each(|header| digest.update(&xxh3_64(&header.bytes).to_le_bytes()));
            headers.into_iter().map(|header| (header, ())).collect()
        });
    }
    digest.digest()
}
