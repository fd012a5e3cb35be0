//! Modules in the user's cache folder, each under a digest of all that it was made from. A cache that
//! cannot be read or written only costs time.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::plan::{IncludeSearch, Recipe};

pub struct CachedModule(Option<PathBuf>);

impl CachedModule {
    /// `facts` is all that matters of the tools and the device.
    pub fn of(recipe: &Recipe, facts: &str) -> Self {
        let mut digest = Xxh3Default::new();
        let mut add = |bytes: &[u8]| digest.update(&[&bytes.len().to_le_bytes(), bytes].concat());
        [facts, &recipe.options, env!("CLCHECK_SOURCE_DIGEST")].iter().for_each(|text| add(text.as_bytes()));
        for source in recipe.code.sources() {
            add(source.text.as_bytes());
            add(&source.lines_before.to_le_bytes());
        }
        IncludeSearch::new(recipe, &recipe.options).for_each_header(|header| add(&header.bytes));
        Self(dirs::cache_dir().map(|it| it.join(format!("clcheck/spirv/{:032x}", digest.digest128()))))
    }

    /// A file ends in the digest of its module, since a damaged one would be blamed on the driver.
    pub fn read(&self) -> Option<Vec<u8>> {
        let bytes = fs::read(self.0.as_ref()?).ok()?;
        let (module, digest) = bytes.split_last_chunk()?;
        (xxh3_64(module).to_le_bytes() == *digest).then(|| module.to_vec())
    }

    pub fn write(&self, module: &[u8]) -> Option<()> {
        let (path, folder) = self.0.as_ref().and_then(|path| Some((path, path.parent()?)))?;
        let mut draft =
            fs::create_dir_all(folder).and_then(|()| tempfile::NamedTempFile::new_in(folder)).ok()?;
        draft.write_all(&[module, &xxh3_64(module).to_le_bytes()].concat()).ok()?;
        draft.persist(path).ok().map(drop)
    }
}
