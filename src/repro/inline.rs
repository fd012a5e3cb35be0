//! Puts the headers that a source includes into its text.

use std::path::PathBuf;

use super::SuiteBoundary;
use crate::format::Inexpressible;
use crate::plan::{Directive, IncludeSearch, logical_lines};

/// Headers that include each other many times over could grow without bound.
const MOST_ADDED_BYTES: usize = 4 << 20;
const MOST_DEPTH: usize = 64;

/// An include of a file outside the `boundary` stays as it is.
pub fn with_headers(
    source: &str,
    search: &IncludeSearch,
    boundary: &SuiteBoundary,
) -> Result<String, Inexpressible> {
    let (merged, open, included_once) = Default::default();
    let mut merger = HeaderMerger { search, boundary, merged, open, included_once, room: MOST_ADDED_BYTES };
    merger.add(source)?;
    Ok(merger.merged)
}

struct HeaderMerger<'a> {
    search: &'a IncludeSearch<'a>,
    boundary: &'a SuiteBoundary,
    merged: String,
    /// The headers that are being read, the innermost last.
    open: Vec<PathBuf>,
    /// The texts of those with `#pragma once`. Each gets a guard macro with its place in this list.
    included_once: Vec<String>,
    room: usize,
}

impl HeaderMerger<'_> {
    fn add(&mut self, source: &str) -> Result<(), Inexpressible> {
        for line in logical_lines(source) {
            let header = match line.directive() {
                Some(Directive::ComputedInclude) => return Err(Inexpressible::Headers),
                Some(Directive::Include { name, is_angled }) => self
                    .search
                    .find(name, self.open.last().filter(|_| !is_angled).map(PathBuf::as_path))
                    .into_iter()
                    .next(),
                Some(Directive::PragmaOnce) if !self.open.is_empty() => continue,
                _ => None,
            };
            match header.filter(|header| self.boundary.holds(&header.path)) {
                Some(header) => self.include(header.path.clone(), &header.text())?,
                None => self.merged.extend([line.written.strip_suffix('\n').unwrap_or(line.written), "\n"]),
            }
        }
        Ok(())
    }

    fn include(&mut self, path: PathBuf, header: &str) -> Result<(), Inexpressible> {
        self.room = self.room.checked_sub(header.len() + 1).ok_or(Inexpressible::Headers)?;
        if self.open.len() == MOST_DEPTH || header.contains('\0') {
            return Err(Inexpressible::Headers);
        }
        let is_once = logical_lines(header).any(|line| line.directive() == Some(Directive::PragmaOnce));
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
