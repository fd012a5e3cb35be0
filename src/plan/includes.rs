//! The files that a build may read besides its source. Conditions are not evaluated, so a header
//! counts if any branch includes it.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::limits::FILE_BYTES;
use super::{Directive, Recipe, logical_lines};

/// One build option, with its value if it says where headers are.
pub struct BuildOption<'a> {
    pub written: &'a str,
    /// Of `-I` or its like.
    pub folder: Option<&'a str>,
    /// Of `-include` or its like.
    pub forced_header: Option<&'a str>,
}

pub fn build_options(mut rest: &str) -> impl Iterator<Item = BuildOption<'_>> {
    std::iter::from_fn(move || {
        let start = rest.trim_start();
        let word = next_word(&mut rest)?;
        let mut value = |flags: &[&str]| match flags.iter().find_map(|flag| word.strip_prefix(flag))? {
            "" => Some(next_word(&mut rest)?.trim_matches('"')),
            joined => Some(joined.trim_matches('"')),
        };
        let folder = value(&["-I", "-isystem", "-iquote", "-idirafter"]);
        let forced_header = value(&["-include", "--include=", "--include", "-imacros"]);
        Some(BuildOption { written: &start[..start.len() - rest.len()], folder, forced_header })
    })
}

/// A pair of double quotes keeps a word together.
fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (text, mut in_quotes) = (rest.trim_start(), false);
    let end = text.char_indices().find(|&(at, c)| {
        in_quotes = if c == '"' { !in_quotes && text[at + 1..].contains('"') } else { in_quotes };
        c.is_ascii_whitespace() && !in_quotes
    });
    let word;
    (word, *rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    Some(word).filter(|word| !word.is_empty())
}

/// A file that an `#include` may mean.
pub struct HeaderFile {
    /// As the include spells it.
    pub name: String,
    pub path: PathBuf,
    /// It lies beside the header that includes it, and not in a folder of the search.
    pub is_beside: bool,
    pub bytes: Vec<u8>,
}

impl HeaderFile {
    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
    }
}

/// Where one program's headers are looked for.
pub struct IncludeSearch<'a> {
    recipe: &'a Recipe,
    options: &'a str,
    /// In the compiler's order. The last is the working directory.
    folders: Vec<PathBuf>,
}

impl<'a> IncludeSearch<'a> {
    /// `options` are all that the driver gets: the recipe's and the user's.
    pub fn new(recipe: &'a Recipe, options: &'a str) -> Self {
        let named = build_options(options).filter_map(|option| option.folder);
        let named = named.flat_map(|folder| recipe.places_of(folder).chain([folder.into()]));
        let folders = named.chain(recipe.include_folders.iter().cloned()).chain([PathBuf::new()]).collect();
        Self { recipe, options, folders }
    }

    /// Each file called `name`, the one that the compiler takes first. It looks beside `includer` before all.
    pub fn find(&self, name: &str, includer: Option<&Path>) -> Vec<HeaderFile> {
        let beside = includer.and_then(Path::parent).map(|folder| (folder, true));
        let folders = beside.into_iter().chain(self.folders.iter().map(|folder| (folder.as_path(), false)));
        let read = |(folder, is_beside): (&Path, bool)| {
            let (path, mut bytes) = (folder.join(name), Vec::new());
            // Opening anything else, such as a pipe, could block.
            let size = path.metadata().ok().filter(|it| it.is_file())?.len();
            File::open(&path).ok()?.take(size.min(FILE_BYTES)).read_to_end(&mut bytes).ok()?;
            Some(HeaderFile { name: name.to_owned(), path, is_beside, bytes })
        };
        folders.filter_map(read).collect()
    }

    /// Follows every include. `visit` gets the files that one may mean, and its own mark for the header that
    /// holds the line. It returns, each with a mark, those to follow further, and so decides when the walk ends.
    pub fn walk<T>(&self, mut visit: impl FnMut(Vec<HeaderFile>, Option<&T>) -> Vec<(HeaderFile, T)>) {
        let forced = build_options(self.options).filter_map(|option| option.forced_header);
        let forced: String = forced.map(|name| format!("#include \"{name}\"\n")).collect();
        let sources = self.recipe.code.sources().into_iter().map(|source| source.text.to_string());
        let mut pending: Vec<_> = sources.map(|text| (text, (None, None))).collect();
        // The compiler takes the options for a file in the working directory.
        pending.push((forced, (Some(PathBuf::from("options")), None)));
        let mut follow = |name: &str, is_angled: bool, (path, mark): &(Option<PathBuf>, Option<T>)| {
            let taken = visit(self.find(name, path.as_deref().filter(|_| !is_angled)), mark.as_ref());
            taken.into_iter().map(|(header, mark)| (header.text(), (Some(header.path), Some(mark))))
        };
        let mut macros = self.options.to_owned();
        let mut computing = Vec::from_iter(macros.contains("__has_include").then_some((None, None)));
        while let Some((text, includer)) = pending.pop() {
            let mut is_computed = false;
            for line in logical_lines(&text) {
                match line.directive() {
                    Some(Directive::Include { name, is_angled }) => {
                        pending.extend(follow(name, is_angled, &includer))
                    }
                    Some(directive) => {
                        is_computed |= directive == Directive::ComputedInclude;
                        macros.extend(["\n", &line.code]);
                    }
                    None => {}
                }
            }
            computing.extend(is_computed.then_some(includer));
            // A macro may come from any file, so this waits until the others are read.
            if pending.is_empty() {
                for includer in &computing {
                    for name in self.possible_names(&macros, includer.0.as_deref()) {
                        pending.extend(follow(&name, false, includer));
                    }
                }
            }
        }
    }

    /// Each file that the build may read, once. Drivers differ in their order of search, so every file of a name counts.
    pub fn for_each_header(&self, mut visit: impl FnMut(&HeaderFile)) {
        // A link to a header has other neighbours than the header itself, so only folders are resolved.
        let place = |it: &HeaderFile| {
            (it.path.with_file_name(".").canonicalize().ok(), it.path.file_name().map(ToOwned::to_owned))
        };
        let mut seen = HashSet::new();
        self.walk(|mut headers, _| {
            headers.retain(|header| seen.insert(place(header)));
            headers.iter().for_each(&mut visit);
            headers.into_iter().map(|header| (header, ())).collect()
        });
    }

    /// What an include that a macro computes could name: anything in quotes, or a word with a dot, which `#`
    /// can quote. If such a word is no file, a macro may supply its stem, so any file of its extension counts.
    fn possible_names(&self, macros: &str, includer: Option<&Path>) -> BTreeSet<String> {
        let quoted = macros.lines().flat_map(|line| line.split(['"', '<', '>', '\\']).skip(1));
        let mut names: BTreeSet<String> = quoted.map(str::to_owned).collect();
        for word in macros.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c)) {
            let Some((_, extension)) =
                word.rsplit_once('.').filter(|it| it.1.starts_with(char::is_alphabetic))
            else {
                continue;
            };
            if names.insert(word.to_owned()) && self.find(word, includer).is_empty() {
                let within = Path::new(word).parent().unwrap_or(Path::new(""));
                let folders = includer
                    .and_then(Path::parent)
                    .into_iter()
                    .chain(self.folders.iter().map(PathBuf::as_path));
                let entries = folders.flat_map(|it| it.join(within).join(".").read_dir()).flatten().flatten();
                let alike = entries
                    .map(|it| within.join(it.file_name()))
                    .filter(|it| it.extension() == Some(extension.as_ref()));
                names.extend(alike.map(|it| it.display().to_string()));
            }
        }
        names
    }
}

impl Recipe {
    /// Where a relative `-I` is tried before the working directory. The suite root is first, because Piglit runs there.
    pub fn places_of(&self, folder: &str) -> impl Iterator<Item = PathBuf> {
        let bases = self.include_folders.iter().rev().filter(move |_| Path::new(folder).is_relative());
        bases.map(move |base| base.join(folder))
    }

    /// Whether the build could look for any file.
    pub fn may_include(&self) -> bool {
        let mut lines = self.code.sources().into_iter().flat_map(|source| logical_lines(&source.text));
        self.options.contains("__has_include")
            || build_options(&self.options).any(|option| option.forced_header.is_some())
            || lines.any(|it| {
                matches!(it.directive(), Some(Directive::Include { .. } | Directive::ComputedInclude))
            })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn options_name_folders_and_headers_in_either_spelling() {
        let text = "-Ia  -I\tb -DX=\"1 -I no\" -I \"c d\" -include e.h -DY=-include -DQ='\"' -includef.h -I";
        let values = super::build_options(text).filter_map(|option| option.folder.or(option.forced_header));
        assert_eq!(values.collect::<Vec<_>>(), ["a", "b", "c d", "e.h", "f.h"]);
    }
}
