//! The tests of the built-in functions, as a suite with one file for each function.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::Catalogue;
use super::select::{Selection, Suite, TestFile, assemble};
use crate::builtins::{self, ID_PREFIX};
use crate::format::Parsed;
use crate::plan::{Depth, FileId, Plan};

#[derive(Debug, thiserror::Error)]
#[error("`{}` is no group or function of the built-ins; `clcheck list --builtins` shows the ids", .0.display())]
pub struct UnknownBuiltin(PathBuf);

/// `names` are groups or functions, such as `math`, `math/sin` or plain `sin`. With none, all are taken.
pub fn load_builtins(
    names: &[PathBuf],
    depth: Depth,
    selection: &Selection,
) -> Result<Suite, UnknownBuiltin> {
    let is_named = |id: &FileId, name: &Path| {
        let path = Path::new(id.as_str());
        path.starts_with(name) || path.starts_with(Path::new(ID_PREFIX).join(name)) || path.ends_with(name)
    };
    if let Some(name) = names.iter().find(|name| !builtins::ids().any(|id| is_named(&id, name))) {
        return Err(UnknownBuiltin(name.clone()));
    }
    let is_wanted = |id: &FileId| names.is_empty() || names.iter().any(|name| is_named(id, name));
    let file = |(id, plan): (FileId, Plan)| {
        let sources = plan.programs.iter().flat_map(|program| program.recipe.code.sources());
        let text: String =
            [env!("CARGO_PKG_VERSION")].into_iter().chain(sources.map(|it| &*it.text)).collect();
        let digest = xxh3_64(text.as_bytes());
        let parsed = Parsed { plan: Ok(plan), diagnostics: Vec::new(), text: String::new(), digest };
        TestFile {
            path: id.as_str().into(),
            id,
            piglit_name: None,
            parsed,
            left_out: Vec::new(),
            position: 0,
        }
    };
    let catalogue = Catalogue::of_builtins();
    Ok(assemble(builtins::plans(depth, is_wanted).map(file).collect(), selection, catalogue))
}
