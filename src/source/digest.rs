//! A digest of a test together with the headers that it includes, by which a resumed run knows
//! that nothing has changed.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::format::Parsed;
use crate::plan::IncludeSearch;

/// `added_options` are the user's, which may name folders and headers too.
pub fn digest(parsed: &Parsed, added_options: &str) -> u64 {
    let mut digest = Xxh3Default::new();
    digest.update(&parsed.digest.to_le_bytes());
    for program in parsed.plan.iter().flat_map(|plan| &plan.programs) {
        IncludeSearch::new(&program.recipe, &program.options_with(added_options, None))
            .for_each_header(|header| digest.update(&xxh3_64(&header.bytes).to_le_bytes()));
    }
    digest.digest()
}
