//! Puts the headers that a source includes into its text.

use std::path::PathBuf;

use super::file::{Inexpressible, Result};
use crate::format::text;
use crate::repro::headers::{Include, SearchPath};

/// Headers that include each other many times over could grow without bound.
const MOST_ADDED_BYTES: usize = 4 << 20;
const MOST_DEPTH: usize = 64;

pub fn with_headers(source: &str, search: &SearchPath) -> Result<String> {
    if search.other_options.split_whitespace().any(|word| word.starts_with("-include")) {
        return Err(Inexpressible::Headers);
    }
    let (merged, open, included_once) = Default::default();
    let mut inliner = Inliner { search, merged, open, included_once, room: MOST_ADDED_BYTES };
    inliner.add(source)?;
    Ok(inliner.merged)
}

struct Inliner<'a> {
    search: &'a SearchPath,
    merged: String,
    /// The headers that are being read, the innermost last.
    open: Vec<PathBuf>,
    /// The texts of those with `#pragma once`. Each gets a guard macro with its place in this list.
    included_once: Vec<String>,
    room: usize,
}

impl Inliner<'_> {
    fn add(&mut self, source: &str) -> Result<()> {
        for line in source.lines() {
            let header = match Include::on(line) {
                Some(Include::Computed) => return Err(Inexpressible::Headers),
                Some(Include::Named(name)) => self.search.find(name, self.open.last().map(PathBuf::as_path)),
                None if is_pragma_once(line) && !self.open.is_empty() => continue,
                None => None,
            };
            match header {
                Some(header) => self.include(header.path, &text::decode(&header.bytes))?,
                None => self.merged.extend([line, "\n"]),
            }
        }
        Ok(())
    }

    fn include(&mut self, path: PathBuf, header: &str) -> Result<()> {
        self.room = self.room.checked_sub(header.len() + 1).ok_or(Inexpressible::Headers)?;
        if self.open.len() == MOST_DEPTH || header.contains('\0') {
            return Err(Inexpressible::Headers);
        }
        let is_once = header.lines().any(is_pragma_once);
        if is_once {
            let number = self.included_once.iter().position(|known| known == header).unwrap_or_else(|| {
                self.included_once.push(header.to_owned());
                self.included_once.len() - 1
            });
            self.merged += &format!("#ifndef INCLUDED_ONCE_{number}\n#define INCLUDED_ONCE_{number}\n");
        }
        self.open.push(path);
        self.add(header)?;
        self.open.pop();
        self.merged += if is_once { "#endif\n" } else { "" };
        Ok(())
    }
}

fn is_pragma_once(line: &str) -> bool {
    line.trim_start()
        .strip_prefix('#')
        .is_some_and(|rest| rest.split_whitespace().take(2).eq(["pragma", "once"]))
}
