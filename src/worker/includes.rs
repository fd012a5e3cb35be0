//! Adds a test's folders to the include path, so that the working directory never matters.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use crate::plan::{Recipe, build_options};

pub struct BuildOptions {
    pub text: String,
    aliases: Vec<FolderAlias>,
}

/// A folder that the options name through `/proc`.
struct FolderAlias {
    name: String,
    folder: PathBuf,
    _open: File,
}

impl BuildOptions {
    pub fn new(recipe: &Recipe) -> Self {
        let mut options = Self { text: String::new(), aliases: Vec::new() };
        // Paths would only make a driver's kernel cache depend on where the suite lies.
        if !recipe.may_include() {
            options.text.clone_from(&recipe.options);
            return options;
        }
        for option in build_options(&recipe.options) {
            option.folder.into_iter().flat_map(|it| recipe.places_of(it)).for_each(|it| options.add(&it));
            options.text.extend([option.written, " "]);
        }
        for folder in &recipe.include_folders {
            options.add(folder);
        }
        options
    }

    fn add(&mut self, folder: &Path) {
        let is_plain =
            |path: &&str| path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/._+-".contains(&byte));
        if !folder.is_dir() {
            return;
        }
        let folder: PathBuf = folder.components().collect();
        if let Some(path) = folder.to_str().filter(is_plain) {
            self.text += &format!("-I {path} ");
        } else if let Ok(open) = File::open(&folder) {
            // Drivers disagree on how to quote a space, so such a folder goes by another name.
            let name = format!("/proc/{}/fd/{}", std::process::id(), open.as_raw_fd());
            self.text += &format!("-I {name} ");
            self.aliases.push(FolderAlias { name, folder, _open: open });
        }
    }

    /// Gives the folders in a build log their own names back.
    pub fn without_aliases(&self, log: String) -> String {
        self.aliases.iter().fold(log, |log, FolderAlias { name, folder, .. }| {
            log.replace(&format!("{name}/"), &folder.join("").to_string_lossy())
        })
    }
}
