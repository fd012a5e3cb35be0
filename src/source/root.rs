//! A file's suite root and its id. Both follow from where the file lies and from nothing else, so
//! they are the same from any working directory and however the file was named.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use super::piglit_name::{PIGLIT_FOLDERS, piglit_name};
use crate::format::{Format, text};
use crate::plan::FileId;

pub const CONFIG_FILE: &str = "runner.toml";

/// A file below its suite root.
pub struct Placement {
    pub root: PathBuf,
    /// From the root, without the extension unless a sibling has taken that name.
    name: PathBuf,
    /// From the root.
    path: PathBuf,
}

impl Placement {
    pub fn piglit_name(&self) -> Option<String> {
        piglit_name(&self.path)
    }
}

#[derive(Default)]
pub struct Roots {
    by_folder: HashMap<PathBuf, Option<PathBuf>>,
}

impl Roots {
    pub fn place(&mut self, file: &Path) -> Placement {
        // Links are left alone where possible, so a folder linked into a suite belongs to that suite.
        let lexical = std::path::absolute(file)
            .ok()
            .filter(|path| !path.components().any(|part| part == Component::ParentDir));
        let folder =
            file.parent().map(|folder| folder.join(".")).and_then(|folder| folder.canonicalize().ok());
        let physical =
            folder.zip(file.file_name()).map_or(file.to_owned(), |(folder, name)| folder.join(name));
        let marked = lexical
            .into_iter()
            .chain([physical.clone()])
            .find_map(|path| Some((self.root_of(path.parent()?)?, path)));
        let (root, path) = marked.unwrap_or((PathBuf::from("/"), physical));

        let earlier_formats = Format::EXTENSIONS
            .iter()
            .take_while(|(known, _)| path.extension().is_none_or(|own| own != *known));
        let is_shadowed =
            earlier_formats.into_iter().any(|(extension, _)| path.with_extension(extension).exists());
        let path = path.strip_prefix(&root).unwrap_or(&path).to_owned();
        Placement { name: if is_shadowed { path.clone() } else { path.with_extension("") }, path, root }
    }

    fn root_of(&mut self, folder: &Path) -> Option<PathBuf> {
        let search = || folder.ancestors().find_map(|ancestor| marked_root(ancestor, folder));
        self.by_folder.entry(folder.to_owned()).or_insert_with(search).clone()
    }
}

/// The suite root of one file.
pub fn root_of(file: &Path) -> PathBuf {
    Roots::default().place(file).root
}

/// The root for `folder`, if `ancestor` marks one.
fn marked_root(ancestor: &Path, folder: &Path) -> Option<PathBuf> {
    #[derive(Default, Deserialize)]
    struct Listed {
        #[serde(default)]
        paths: Vec<PathBuf>,
    }
    if let Ok(config) = text::read(&ancestor.join(CONFIG_FILE)) {
        let listed = toml::from_str::<Listed>(&config)
            .unwrap_or_default()
            .paths
            .into_iter()
            .map(|path| ancestor.join(path));
        let holders =
            listed.map(|path| path.components().collect::<PathBuf>()).filter(|path| folder.starts_with(path));
        return Some(holders.filter(|path| path.starts_with(ancestor)).min().unwrap_or(ancestor.to_owned()));
    }
    let is_piglit = PIGLIT_FOLDERS.iter().any(|tests| folder.starts_with(ancestor.join(tests)));
    (is_piglit || ancestor.join(".git").exists()).then(|| ancestor.to_owned())
}

/// One distinct id for each placement. Suites whose ids would collide get as much of their own
/// path in front as tells them apart.
pub fn distinct_ids(placements: &[Placement]) -> Vec<FileId> {
    let mut depths: HashMap<&Path, usize> = HashMap::new();
    loop {
        let id_of = |placement: &Placement| {
            let folders: Vec<_> = placement.root.iter().skip(1).collect();
            let depth = depths.get(placement.root.as_path()).copied().unwrap_or(0);
            let prefix: PathBuf = folders[folders.len().saturating_sub(depth)..].iter().collect();
            FileId::new(&prefix.join(&placement.name).to_string_lossy())
        };
        let mut ids: Vec<FileId> = placements.iter().map(id_of).collect();
        let mut owners: HashMap<&FileId, &Path> = HashMap::new();
        let mut colliding = HashSet::new();
        for (id, placement) in ids.iter().zip(placements) {
            colliding.extend(
                owners
                    .insert(id, &placement.root)
                    .filter(|other| *other != placement.root)
                    .into_iter()
                    .flat_map(|other| [other, &placement.root]),
            );
        }
        colliding.retain(|root| depths.get(root).copied().unwrap_or(0) < root.iter().count());
        if colliding.is_empty() {
            // What still collides differs only in characters that an id cannot hold.
            let mut uses: HashMap<FileId, usize> = HashMap::new();
            for id in &mut ids {
                let count = uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
                if *count > 1 {
                    *id = FileId::new(&format!("{id} #{count}"));
                }
            }
            return ids;
        }
        colliding.into_iter().for_each(|root| *depths.entry(root).or_default() += 1);
    }
}
