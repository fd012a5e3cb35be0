//! The tests of the built-in functions, with one file for each function.

use std::path::{Path, PathBuf};

use super::ID_PREFIX;
use crate::format::Parsed;
use crate::plan::{Depth, FileId};
use crate::source::listing::{Listing, Source, SuiteName};

#[derive(Debug, thiserror::Error)]
#[error("`{}` is no group or function of the built-ins; `clcheck list --suite builtins` shows the ids", .0.display())]
pub struct UnknownBuiltin(PathBuf);

pub struct Builtins {
    ids: Vec<FileId>,
    wanted: Vec<FileId>,
    depth: Depth,
}

impl Builtins {
    /// `names` are groups or functions, such as `math`, `math/sin` or plain `sin`.
    pub fn named(names: &[PathBuf], depth: Depth) -> Result<Self, UnknownBuiltin> {
        let is_named = |id: &FileId, name: &Path| id.is_named(ID_PREFIX, name);
        let ids: Vec<FileId> = super::ids().collect();
        if let Some(name) = names.iter().find(|name| !ids.iter().any(|id| is_named(id, name))) {
            return Err(UnknownBuiltin(name.clone()));
        }
        let wanted = ids.iter().filter(|id| names.iter().any(|name| is_named(id, name))).cloned().collect();
        Ok(Self { ids, wanted, depth })
    }
}

impl Source for Builtins {
    fn list(&self) -> Vec<Listing> {
        let suite = Some(SuiteName::Builtins);
        self.wanted.iter().map(|id| Listing::generated(id.clone(), suite)).collect()
    }

    fn load(&self, index: usize) -> Parsed {
        let (_, plan) = super::plans(self.depth, |id| *id == self.wanted[index]).next().unzip();
        let plan = plan.unwrap_or_default();
        let digest = plan.source_digest();
        Parsed::generated(plan, digest)
    }

    fn holds(&self, name: &str) -> bool {
        name.starts_with(ID_PREFIX) && self.ids.iter().any(|id| id.as_str() == name)
    }
}
