//! Copies of the headers that a program includes, laid out so that one `-I` finds them all.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use path_clean::clean;

use super::boundary::{MissingFile, SuiteBoundary};
use super::c::Unreproducible;
use super::folder::GeneratedFile;
use crate::plan::{HeaderFile, IncludeSearch, build_options};

pub const INCLUDE_FOLDER: &str = "include";
/// Through links to folders, one header can have ever more paths.
const MOST_HEADERS: usize = 10_000;

#[derive(Default)]
pub struct HeaderCopies {
    pub files: Vec<GeneratedFile>,
    pub search_folder: Option<PathBuf>,
    pub missing: Vec<MissingFile>,
    pub originals: Vec<PathBuf>,
}

/// The `-I` folders mean nothing on another machine.
pub fn without_folders(options: &str) -> String {
    Vec::from_iter(build_options(options).filter(|it| it.folder.is_none()).map(|it| it.written)).join(" ")
}

/// The copies go below `root`.
pub fn copy(
    search: &IncludeSearch,
    boundary: &SuiteBoundary,
    root: &Path,
) -> Result<HeaderCopies, Unreproducible> {
    let (mut layout, mut error) = (HeaderLayout::default(), None);
    search.walk(|headers, includer| {
        let Some(header) = headers.into_iter().next().filter(|_| error.is_none()) else { return Vec::new() };
        let place = layout.add(&header, includer, boundary).map_err(|cause| error = Some(cause));
        Vec::from_iter(place.ok().flatten().map(|place| (header, place)))
    });
    error.map_or_else(|| Ok(layout.below(root)), Err)
}

/// A place is a path from the one search folder, and may start with `..`.
#[derive(Default)]
struct HeaderLayout {
    places: BTreeMap<PathBuf, Vec<u8>>,
    missing: Vec<MissingFile>,
    originals: Vec<PathBuf>,
}

impl HeaderLayout {
    /// Returns the header's place if it is copied, and was not there before.
    fn add(
        &mut self,
        header: &HeaderFile,
        includer: Option<&PathBuf>,
        boundary: &SuiteBoundary,
    ) -> Result<Option<PathBuf>, Unreproducible> {
        self.originals.push(header.path.clone());
        let base = includer.filter(|_| header.is_beside).and_then(|place| place.parent());
        let route = base.unwrap_or(Path::new("")).join(&header.name);
        let (place, is_outside) = (route.is_relative().then(|| clean(&route)), !boundary.holds(&header.path));
        // A route such as `a/../b.h` needs the folder `a`.
        for turn in route.ancestors().filter(|part| part.is_relative() && part.ends_with("..")) {
            self.places.entry(clean(turn.parent().unwrap_or(turn).join(".keep"))).or_default();
        }
        match place {
            Some(_) if self.places.len() > MOST_HEADERS => Err(Unreproducible::TooManyHeaders),
            Some(place) if !is_outside => match self.places.insert(place.clone(), header.bytes.clone()) {
                None => Ok(Some(place)),
                Some(earlier) if earlier == header.bytes => Ok(None),
                Some(_) => Err(Unreproducible::TwoHeaders(header.name.clone())),
            },
            place => {
                self.missing.push(MissingFile { name: header.name.clone(), place, is_outside });
                Ok(None)
            }
        }
    }

    fn below(self, root: &Path) -> HeaderCopies {
        let Self { places, mut missing, originals } = self;
        let climb = |place: &PathBuf| place.components().filter(|part| *part == Component::ParentDir).count();
        let depth = places.keys().chain(missing.iter().flat_map(|it| &it.place)).map(climb).max();
        let folder = (0..depth.unwrap_or(0)).fold(root.to_owned(), |folder, _| folder.join("inner"));
        missing.iter_mut().flat_map(|it| &mut it.place).for_each(|it| *it = clean(folder.join(&it)));
        let files =
            places.into_iter().map(|(place, bytes)| GeneratedFile::new(clean(folder.join(place)), bytes));
        HeaderCopies { files: files.collect(), search_folder: depth.map(|_| folder), missing, originals }
    }
}
