//! The keys that say which kernel runs over which range. A `[test]` starts from the values in
//! `[config]`, and a `[launch]` from those of its test.

use super::keys::Key;
use super::sections::Section;
use super::words::{KeyLine, ValueResult, Words};
use crate::device::ErrorCode;
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::{ExpectedError, Grid, Polarity};

#[derive(Clone)]
pub struct LaunchSettings {
    pub kernel: Option<String>,
    /// Whether some section has given `kernel_name`, if only as NULL.
    pub names_kernel: bool,
    pub polarity: Polarity,
    pub has_device_queue: bool,
    /// The only setting that a section does not inherit.
    pub expected_error: Option<ExpectedError>,
    dimensions: usize,
    /// Where the section that gave `dimensions` starts.
    dimensions_section: Option<usize>,
    extent: LaunchExtent,
    local: LocalSize,
    offset: Option<Sizes>,
}

#[derive(Clone)]
struct Sizes {
    numbers: Vec<u64>,
    span: Span,
    key: Key,
    /// Where the section that gave them starts.
    section: usize,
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
            names_kernel: false,
            polarity: Polarity::MustMatch,
            has_device_queue: false,
            expected_error: None,
            dimensions: 1,
            dimensions_section: None,
            extent: LaunchExtent::Unset,
            local: LocalSize::Unset,
            offset: None,
        }
    }
}

impl LaunchSettings {
    /// These settings, changed by the keys in `section`.
    pub fn with(&self, context: &mut Context, section: &Section) -> Self {
        let mut settings = Self { expected_error: None, ..self.clone() };
        for entry in &section.entries {
            let applied = settings.apply(context, entry, section.span.start);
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

    fn apply(&mut self, context: &mut Context, entry: &KeyLine, section: usize) -> ValueResult<()> {
        match entry.key {
            Key::KernelName => {
                // A bad name must not also be reported as a missing one.
                (self.kernel, self.names_kernel) = (Some(String::new()), true);
                entry.plain_text()?;
                let name = entry.parse(|words| words.name("a kernel's name"))?;
                if name.contains(['"', '\'', '`', ';', ',', '(']) {
                    return Err(entry.error("a kernel's name stands alone, with no quotes or punctuation"));
                }
                self.kernel = (name != "NULL" && name != "null").then(|| name.to_owned());
            }
            Key::ExpectTestFail => {
                self.polarity =
                    if entry.parse(Words::boolean)? { Polarity::MustDiffer } else { Polarity::MustMatch };
            }
            Key::NeedDeviceQueue => self.has_device_queue = entry.parse(Words::boolean)?,
            Key::ExpectError => {
                // A bad code must not also get the launch's own faults reported.
                let line = context.line(&entry.key_span);
                let expected = self.expected_error.insert(ExpectedError { line, codes: Vec::new() });
                expected.codes = entry.parse(error_codes)?;
            }
            Key::Dimensions => {
                self.dimensions = entry.parse(|words| words.count("`dimensions`", 3))? as usize;
                self.dimensions_section = Some(section);
            }
            Key::GlobalSize => self.extent = LaunchExtent::Items(sizes(context, entry, section)?),
            Key::GroupCount => self.extent = LaunchExtent::Groups(sizes(context, entry, section)?),
            Key::LocalSize => {
                self.local = sizes_or_null(context, entry, section)?.map_or(LocalSize::Null, LocalSize::Given)
            }
            Key::GlobalOffset => self.offset = sizes_or_null(context, entry, section)?,
            _ => {}
        }
        Ok(())
    }

    /// The numbers for the dimensions in use. Any others must be padding.
    fn used(&self, sizes: &Sizes) -> ValueResult<Vec<u64>> {
        let (dimensions, is_offset) = (self.dimensions, sizes.key == Key::GlobalOffset);
        let error = |message: String| Diagnostic::error(sizes.span.clone(), message);
        let Some((used, unused)) = sizes.numbers.split_at_checked(dimensions) else {
            return Err(error(format!("{dimensions} dimensions need {dimensions} numbers here")));
        };
        let is_cut_on_purpose = self.dimensions_section.is_some_and(|section| {
            // Piglit's corpus gives all three offsets beside `dimensions`, to see that the rest are ignored.
            section > sizes.section || (section == sizes.section && is_offset && sizes.numbers.len() == 3)
        });
        let most_padding = if is_offset { 0 } else { 1 };
        if let Some(last) = unused.iter().rposition(|&number| number > most_padding)
            && !is_cut_on_purpose
        {
            let meant = dimensions + last + 1;
            let message =
                format!("this `{}` has {meant} dimensions, but `dimensions` is {dimensions}", sizes.key);
            return Err(
                error(message).with_help(format!("write `dimensions: {meant}`, or 0 for an unused number"))
            );
        }
        let may_be_zero = is_offset || self.expected_error.is_some();
        if let Some(axis) = used.iter().position(|&number| number == 0).filter(|_| !may_be_zero) {
            return Err(error(format!(
                "this `{}` is 0 in dimension {}, so no work-item would run",
                sizes.key,
                axis + 1
            )));
        }
        Ok(used.to_vec())
    }

    /// How many work-items there are, if the test has said so.
    pub fn work_items(&self) -> Option<u64> {
        match (&self.extent, self.grid()) {
            (LaunchExtent::Unset, _) | (_, Ok(Grid::Groups { .. })) => None,
            (_, Ok(Grid::Items { global, .. })) => Some(global.into_iter().fold(1, u64::saturating_mul)),
            // That error is reported already.
            (_, Err(_)) => Some(1),
        }
    }

    pub fn grid(&self) -> ValueResult<Grid> {
        let ones = vec![1; self.dimensions];
        let used = |sizes: &Sizes| self.used(sizes);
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

fn error_codes(words: &mut Words) -> ValueResult<Vec<ErrorCode>> {
    let known = ErrorCode::named();
    words.list(|words| match words.eat("CL_SUCCESS") {
        true => Err(words.error("`CL_SUCCESS` is no error, and a launch that succeeds fails this test")),
        false => words.choice("error code", &known),
    })
}

fn sizes_or_null(context: &mut Context, entry: &KeyLine, section: usize) -> ValueResult<Option<Sizes>> {
    if entry.value().eq_ignore_ascii_case("null") {
        Ok(None)
    } else {
        sizes(context, entry, section).map(Some)
    }
}

fn sizes(context: &mut Context, entry: &KeyLine, section: usize) -> ValueResult<Sizes> {
    let numbers = entry.parse(|words| words.list(|words| words.number("a size")))?;
    match numbers.len() {
        3 => {}
        4.. => return Err(entry.error("expected at most three numbers")),
        _ if entry.key.is_extension() => {}
        _ => context.unportable(entry.span(), "fewer than three numbers here"),
    }
    Ok(Sizes { numbers, span: entry.span(), key: entry.key, section })
}
