//! Copies of the headers that a program includes, laid out so that one `-I` finds them all.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use path_clean::clean;

use super::c::Unreproducible;
use super::folder::ReproFile;
use crate::plan::{IncludeSearch, build_options};

pub const INCLUDE_FOLDER: &str = "include";

#[derive(Default)]
pub struct HeaderCopies {
    pub files: Vec<ReproFile>,
    pub search_folder: Option<PathBuf>,
    /// Those that are included by an absolute path, which no `-I` can redirect.
    pub left_behind: Vec<String>,
}

/// The `-I` folders mean nothing on another machine.
pub fn without_folders(options: &str) -> String {
    Vec::from_iter(build_options(options).filter(|it| it.folder.is_none()).map(|it| it.written)).join(" ")
}

/// The copies go below `root`.
pub fn copy(search: &IncludeSearch, root: &Path) -> Result<HeaderCopies, Unreproducible> {
    let (mut copies, mut conflict) = (HeaderCopies::default(), None);
    // By their path from the one search folder, which may start with `..`.
    let mut places: BTreeMap<PathBuf, Vec<u8>> = BTreeMap::new();
    search.walk(|headers, includer: Option<&PathBuf>| {
        let Some(header) = headers.into_iter().next().filter(|_| conflict.is_none()) else {
            return Vec::new();
        };
        if Path::new(&header.name).is_absolute() {
            copies.left_behind.push(header.name);
            return Vec::new();
        }
        let base = includer.filter(|_| header.is_beside).and_then(|place| place.parent());
        let route = base.unwrap_or(Path::new("")).join(&header.name);
        // A route such as `a/../b.h` needs the folder `a`.
        for turn in route.ancestors().filter(|part| part.ends_with("..")).filter_map(Path::parent) {
            places.entry(clean(turn.join(".keep"))).or_default();
        }
        match places.insert(clean(&route), header.bytes.clone()) {
            None => return vec![(header, clean(route))],
            Some(earlier) => conflict = (earlier != header.bytes).then_some(header.name),
        }
        Vec::new()
    });
    let climb = |place: &PathBuf| place.components().filter(|part| *part == Component::ParentDir).count();
    if let Some(depth) = places.keys().map(climb).max() {
        let folder = (0..depth).fold(root.to_owned(), |folder, _| folder.join("inner"));
        copies.files = places
            .into_iter()
            .map(|(place, bytes)| ReproFile::new(clean(folder.join(place)), bytes))
            .collect();
        copies.search_folder = Some(folder);
    }
    conflict.map_or(Ok(copies), |name| Err(Unreproducible::TwoHeaders(name)))
}
