//! The keys that say which kernel runs over which range. A `[test]` starts from the values in
//! `[config]`, and a `[launch]` from those of its test.

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, Result, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::{Grid, Polarity};

#[derive(Clone)]
pub struct LaunchSettings {
    pub kernel: Option<String>,
    pub polarity: Polarity,
    dimensions: usize,
    extent: LaunchExtent,
    local: LocalSize,
    offset: Option<Sizes>,
}

#[derive(Clone)]
struct Sizes {
    numbers: Vec<u64>,
    span: Span,
}

#[derive(Clone)]
enum LaunchExtent {
    Unset,
    Items(Sizes),
    Groups(Sizes),
}

#[derive(Clone)]
enum LocalSize {
    Unset,
    Null,
    Given(Sizes),
}

impl Default for LaunchSettings {
    fn default() -> Self {
        Self {
            kernel: None,
            polarity: Polarity::MustMatch,
            dimensions: 1,
            extent: LaunchExtent::Unset,
            local: LocalSize::Unset,
            offset: None,
        }
    }
}

impl LaunchSettings {
    /// These settings, changed by the keys in `section`.
    pub fn with(&self, context: &mut Context, section: &Section) -> Self {
        let mut settings = self.clone();
        for entry in &section.entries {
            let applied = settings.apply(context, entry);
            context.keep(applied);
        }
        if let (Some(items), Some(groups)) = (section.entry(Key::GlobalSize), section.entry(Key::GroupCount))
        {
            let error =
                Diagnostic::error(groups.key_span.clone(), "give `group_count` or `global_size`, not both");
            context.report(error.with_related(items.key_span.clone(), "the other one"));
        }
        settings
    }

    fn apply(&mut self, context: &mut Context, entry: &KeyLine) -> Result<()> {
        match entry.key {
            Key::KernelName => {
                // Even a bad name counts as one, so that it gives one error and not two.
                self.kernel = Some(String::new());
                entry.plain_text()?;
                let name = entry.parse(|words| words.name("a kernel's name"))?;
                self.kernel = (name != "NULL" && name != "null").then(|| name.to_owned());
            }
            Key::ExpectTestFail => {
                self.polarity =
                    if entry.parse(Words::boolean)? { Polarity::MustDiffer } else { Polarity::MustMatch };
            }
            Key::Dimensions => {
                self.dimensions = entry.parse(|words| words.count("`dimensions`", 3))? as usize
            }
            Key::GlobalSize => self.extent = LaunchExtent::Items(sizes(context, entry)?),
            Key::GroupCount => self.extent = LaunchExtent::Groups(sizes(context, entry)?),
            Key::LocalSize => {
                self.local = sizes_or_null(context, entry)?.map_or(LocalSize::Null, LocalSize::Given)
            }
            Key::GlobalOffset => self.offset = sizes_or_null(context, entry)?,
            _ => {}
        }
        Ok(())
    }

    pub fn grid(&self) -> Result<Grid> {
        let ones = vec![1; self.dimensions];
        let used = |sizes: &Sizes| {
            sizes.numbers.get(..self.dimensions).map(<[u64]>::to_vec).ok_or_else(|| {
                let message = format!("{0} dimensions need {0} numbers here", self.dimensions);
                Diagnostic::error(sizes.span.clone(), message)
            })
        };
        let offset = self.offset.as_ref().map(used).transpose()?;
        let local = match &self.local {
            LocalSize::Unset => Some(ones.clone()),
            LocalSize::Null => None,
            LocalSize::Given(sizes) => Some(used(sizes)?),
        };
        Ok(match (&self.extent, &self.local) {
            (LaunchExtent::Unset, _) => Grid::Items { global: ones, local, offset },
            (LaunchExtent::Items(sizes), _) => Grid::Items { global: used(sizes)?, local, offset },
            (LaunchExtent::Groups(groups), LocalSize::Given(sizes)) => {
                let global = used(groups)?
                    .iter()
                    .zip(&sizes.numbers)
                    .map(|(count, size)| count.checked_mul(*size))
                    .collect();
                let Some(global) = global else {
                    return Err(Diagnostic::error(groups.span.clone(), "the global size overflows 64 bits"));
                };
                Grid::Items { global, local, offset }
            }
            (LaunchExtent::Groups(groups), _) => {
                Grid::Groups { count: used(groups)?, local: vec![None; self.dimensions], offset }
            }
        })
    }
}

fn sizes_or_null(context: &mut Context, entry: &KeyLine) -> Result<Option<Sizes>> {
    if entry.value().eq_ignore_ascii_case("null") { Ok(None) } else { sizes(context, entry).map(Some) }
}

fn sizes(context: &mut Context, entry: &KeyLine) -> Result<Sizes> {
    let numbers = entry.parse(|words| words.list(|words| words.number("a size")))?;
    match numbers.len() {
        3 => {}
        4.. => return Err(entry.error("expected at most three numbers")),
        _ if entry.key.is_extension() => {}
        _ => context.unportable(entry.span(), "fewer than three numbers here"),
    }
    Ok(Sizes { numbers, span: entry.span() })
}
