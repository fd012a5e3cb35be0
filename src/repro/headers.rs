//! Finds the files that a program includes, so that they can travel with it. Conditions are not
//! evaluated: every header that could be included is taken.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::c::Unreproducible;
use super::folder::ReproFile;
use crate::format::text;
use crate::plan::Recipe;

pub const INCLUDE_FOLDER: &str = "include";

/// Where the compiler looks for headers, in a worker's order.
pub struct SearchPath {
    folders: Vec<PathBuf>,
    /// The build options, less their `-I` folders.
    pub other_options: String,
}

/// What an `#include` line asks for.
pub enum Include<'a> {
    Named(&'a str),
    /// By a macro, or in another way that only the preprocessor could follow.
    Computed,
}

impl<'a> Include<'a> {
    pub fn on(line: &'a str) -> Option<Self> {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let Some(rest) = directive.strip_prefix("include") else {
            return directive.contains("__has_include").then_some(Self::Computed);
        };
        let name = rest.trim_start().strip_prefix(['"', '<']).and_then(|name| name.split(['"', '>']).next());
        Some(name.map_or(Self::Computed, Self::Named))
    }
}

pub struct IncludedFile {
    pub path: PathBuf,
    /// Whether it lay beside the header that included it, and not in a folder of the search path.
    is_beside: bool,
    pub bytes: Vec<u8>,
}

/// Copies of a program's headers, laid out so that one `-I` finds them all.
#[derive(Default)]
pub struct Copies {
    pub files: Vec<ReproFile>,
    pub search_folder: Option<PathBuf>,
    /// Those that are included by an absolute path, which no `-I` can redirect.
    pub left_behind: Vec<String>,
}

impl SearchPath {
    pub fn new(options: &str, recipe: &Recipe) -> Self {
        let (mut folders, mut kept) = (Vec::new(), Vec::new());
        let mut words = options.split(' ');
        while let Some(word) = words.next() {
            let folder = match word.strip_prefix("-I") {
                Some("") => words.find(|word| !word.is_empty()),
                joined => joined,
            };
            let Some(folder) = folder.map(|folder| folder.trim_matches('"')) else {
                kept.push(word);
                continue;
            };
            folders.extend(recipe.include_folders.iter().rev().map(|base| base.join(folder)));
            folders.push(folder.into());
        }
        folders.extend(recipe.include_folders.iter().cloned());
        Self { folders, other_options: kept.join(" ").trim().to_owned() }
    }

    /// `includer` is the header that holds the line, if the program itself does not.
    pub fn find(&self, name: &str, includer: Option<&Path>) -> Option<IncludedFile> {
        let beside = includer.and_then(Path::parent).map(|folder| (folder, true));
        beside.into_iter().chain(self.folders.iter().map(|folder| (folder.as_path(), false))).find_map(
            |(folder, is_beside)| {
                let path = folder.join(name);
                text::read_bytes(&path).ok().map(|bytes| IncludedFile { path, is_beside, bytes })
            },
        )
    }

    /// The headers of `recipe`, to go below `root`.
    pub fn copy(&self, recipe: &Recipe, root: &Path) -> Result<Copies, Unreproducible> {
        let mut copies = Copies::default();
        // By their path from the one search folder, which may start with `..`.
        let mut places: BTreeMap<PathBuf, Vec<u8>> = BTreeMap::new();
        let mut pending: Vec<(String, Option<(PathBuf, PathBuf)>)> =
            recipe.code.sources().iter().map(|source| (source.text.to_string(), None)).collect();
        let forced =
            self.other_options.split("-include").skip(1).filter_map(|it| it.split_whitespace().next());
        pending.extend(forced.map(|name| (format!("#include \"{name}\""), None)));

        while let Some((text, includer)) = pending.pop() {
            for name in self.names_in(&text) {
                let Some(header) = self.find(name, includer.as_ref().map(|it| it.0.as_path())) else {
                    continue;
                };
                if Path::new(name).is_absolute() {
                    copies.left_behind.push(name.to_owned());
                    continue;
                }
                let base = includer.as_ref().filter(|_| header.is_beside).and_then(|it| it.1.parent());
                let route = base.unwrap_or(Path::new("")).join(name);
                // A route such as `a/../b.h` needs the folder `a`.
                for turn in route.ancestors().filter(|part| part.ends_with("..")).filter_map(Path::parent) {
                    places.entry(folded(&turn.join(".keep"))).or_default();
                }
                let place = folded(&route);
                match places.insert(place.clone(), header.bytes.clone()) {
                    None => pending.push((text::decode(&header.bytes), Some((header.path, place)))),
                    Some(earlier) if earlier == header.bytes => {}
                    Some(_) => return Err(Unreproducible::TwoHeaders(name.to_owned())),
                }
            }
        }
        let climb = |place: &PathBuf| place.components().filter(|part| *part == Component::ParentDir).count();
        if let Some(depth) = places.keys().map(climb).max() {
            let folder = (0..depth).fold(root.to_owned(), |folder, _| folder.join("inner"));
            copies.files = places
                .into_iter()
                .map(|(place, bytes)| ReproFile::new(folded(&folder.join(place)), bytes))
                .collect();
            copies.search_folder = Some(folder);
        }
        Ok(copies)
    }

    /// Where a macro gives the name, any quoted word of a directive or an option may be it.
    fn names_in<'t>(&'t self, text: &'t str) -> Vec<&'t str> {
        let mut names = Vec::new();
        let mut is_computed = false;
        for include in text.lines().filter_map(Include::on) {
            match include {
                Include::Named(name) => names.push(name),
                Include::Computed => is_computed = true,
            }
        }
        if is_computed {
            let directives = text.lines().filter(|line| line.trim_start().starts_with('#'));
            let lines = directives.chain([self.other_options.as_str()]);
            names.extend(lines.flat_map(|line| line.split(['"', '<', '>', '\\']).skip(1)));
        }
        names
    }
}

/// `path` with each `..` taken against the name before it.
fn folded(path: &Path) -> PathBuf {
    let mut folded = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && folded.file_name().is_some() {
            folded.pop();
        } else {
            folded.push(part);
        }
    }
    folded
}
