//! A case's steps as `[test]` and `[launch]` sections: each launch with its inputs, and with the
//! checks of the objects that it was the last to have.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::config::entry;
use super::file::{Inexpressible, Result};
use super::signature::{self, Passed};
use super::values::{self, Structs};
use crate::plan::{
    Access, Argument, Check, Contents, Expected, Grid, Image, ImageKind, Launch, ObjectId, Polarity, Sampler,
    Step, Steps,
};

/// A loop of several steps is written out, up to this many sections.
const MOST_UNROLLED: u64 = 64;
const LINE_WIDTH: usize = 100;

struct LaunchSection<'a> {
    launch: &'a Launch,
    times: u64,
    arguments: BTreeMap<u32, Passed<'a>>,
    outputs: BTreeMap<u32, Vec<&'a Arc<Expected>>>,
}

impl LaunchSection<'_> {
    fn indices_of(&self, object: ObjectId) -> Vec<u32> {
        let is_it = |argument: &Argument| matches!(argument, Argument::Object(id) if *id == object);
        self.arguments.iter().filter(|(_, passed)| is_it(passed.0)).map(|(&index, _)| index).collect()
    }
}

/// The lines of each section, without its heading.
pub fn write(case: &Steps, source: &str, structs: &mut Structs) -> Result<Vec<Vec<String>>> {
    let mut sections = Vec::new();
    gather(&case.procedure.steps, case, source, &mut sections)?;
    let mut uses: BTreeMap<usize, Vec<Option<Image>>> = BTreeMap::new();
    for (argument, image) in sections.iter().flat_map(|section| section.arguments.values()) {
        if let Argument::Object(id) = argument {
            uses.entry(id.0).or_default().push(*image);
        }
    }
    if uses.values().any(|forms| forms.iter().any(|form| *form != forms[0])) {
        return Err(Inexpressible::Steps);
    }

    let mut writer = SectionWriter { case, structs, uses, made: Vec::new() };
    let mut written: Vec<Vec<String>> = Vec::new();
    for section in &sections {
        let mut lines = vec![entry("kernel_name", &section.launch.kernel)?];
        if written.is_empty() {
            lines.extend(polarity(case)?);
        }
        let has_offsets = sections.iter().any(|it| offset(&it.launch.grid).is_some());
        lines.extend(grid(&section.launch.grid, source)?);
        lines.extend(
            has_offsets.then(|| format!("global_offset: {}", sizes_or_null(offset(&section.launch.grid)))),
        );
        lines.extend((section.times > 1).then(|| format!("launch_count: {}", section.times)));
        for (&index, passed) in &section.arguments {
            let outputs = section.outputs.get(&index).map_or(&[][..], Vec::as_slice);
            lines.extend(writer.argument(index, passed, outputs)?.iter().map(|line| continued(line)));
        }
        written.push(lines);
    }
    Ok(written)
}

fn gather<'a>(
    steps: &'a [Step],
    case: &'a Steps,
    source: &str,
    sections: &mut Vec<LaunchSection<'a>>,
) -> Result<()> {
    let section = |launch: &'a Launch, times| {
        let arguments = signature::resolve(launch, &case.procedure.objects, source)?;
        Ok(LaunchSection { launch, times, arguments, outputs: BTreeMap::new() })
    };
    for step in steps {
        match step {
            Step::Launch(launch) => sections.push(section(launch, 1)?),
            Step::Repeat { times, steps } => match &steps[..] {
                [Step::Launch(launch)] => sections.push(section(launch, *times)?),
                _ if times.saturating_mul(steps.len() as u64) > MOST_UNROLLED => {
                    return Err(Inexpressible::Steps);
                }
                _ => (0..*times).try_for_each(|_| gather(steps, case, source, sections))?,
            },
            Step::Copy { .. } => return Err(Inexpressible::Steps),
            Step::Check { expectation, .. } => {
                let expectation = &case.expectations[expectation.0];
                let Check::Values(expected) = &expectation.check else {
                    return Err(Inexpressible::Comparison);
                };
                let (indices, section) = (sections.iter_mut().rev())
                    .map(|section| (section.indices_of(expectation.object), section))
                    .find(|(indices, _)| !indices.is_empty())
                    .ok_or(Inexpressible::Steps)?;
                let free = indices.iter().find(|index| !section.outputs.contains_key(index));
                section.outputs.entry(*free.unwrap_or(&indices[0])).or_default().push(expected);
            }
        }
    }
    Ok(())
}

fn polarity(case: &Steps) -> Result<Option<String>> {
    let must_differ = case.expectations.iter().filter(|it| it.polarity == Polarity::MustDiffer).count();
    match must_differ {
        0 => Ok(None),
        all if all == case.expectations.len() => Ok(Some("expect_test_fail: true".to_owned())),
        _ => Err(Inexpressible::Comparison),
    }
}

fn offset(grid: &Grid) -> Option<&[u64]> {
    let (Grid::Items { offset, .. } | Grid::Groups { offset, .. }) = grid;
    offset.as_deref()
}

/// Piglit wants three numbers.
fn sizes_or_null(sizes: Option<&[u64]>) -> String {
    sizes.map_or("NULL".to_owned(), |sizes| {
        [0, 1, 2].map(|axis| sizes.get(axis).unwrap_or(&0).to_string()).join(" ")
    })
}

/// Every key is given, because a `[launch]` would inherit its test's.
fn grid(grid: &Grid, source: &str) -> Result<[String; 3]> {
    let (key, extent, local) = match grid {
        Grid::Items { global, local, .. } => ("global_size", global, local.clone()),
        Grid::Groups { count, local, .. } if local.iter().all(Option::is_none) => {
            ("group_count", count, None)
        }
        // The format cannot leave only some of the axes to the kernel.
        Grid::Groups { local, .. } if local.contains(&None) && source.contains("reqd_work_group_size") => {
            return Err(Inexpressible::Steps);
        }
        Grid::Groups { count, local, .. } => {
            ("group_count", count, Some(local.iter().map(|size| size.unwrap_or(1)).collect()))
        }
    };
    Ok([
        format!("dimensions: {}", extent.len()),
        format!("{key}: {}", sizes_or_null(Some(extent))),
        format!("local_size: {}", sizes_or_null(local.as_deref())),
    ])
}

struct SectionWriter<'a> {
    case: &'a Steps,
    structs: &'a mut Structs,
    /// How each object is passed, each time that it is.
    uses: BTreeMap<usize, Vec<Option<Image>>>,
    made: Vec<ObjectId>,
}

impl SectionWriter<'_> {
    fn argument(&mut self, index: u32, passed: &Passed, outputs: &[&Arc<Expected>]) -> Result<Vec<String>> {
        let input = match passed.0 {
            Argument::Object(id) => return self.object(index, *id, passed.1, outputs),
            Argument::Value(data) if data.count == 1 => {
                let text = values::input(data, self.structs)?;
                format!("{} {}", text.element, text.values)
            }
            Argument::Value(data) => values::raw(data)?,
            Argument::Unbacked { bytes } => format!("local uchar[{bytes}]"),
            Argument::NullPointer => "buffer uchar[1] NULL".to_owned(),
            Argument::Sampler(Sampler { normalized, addressing, filter }) => {
                format!(
                    "sampler normalized_coords {normalized} addressing_mode {addressing} filter_mode {filter}"
                )
            }
        };
        Ok(vec![format!("arg_in: {index} {input}")])
    }

    fn object(
        &mut self,
        index: u32,
        id: ObjectId,
        image: Option<Image>,
        outputs: &[&Arc<Expected>],
    ) -> Result<Vec<String>> {
        let object = &self.case.procedure.objects[id.0];
        let is_new = !self.made.contains(&id);
        self.made.extend(is_new.then_some(id));
        // A name is also what lets kernels both read and write an image.
        let is_named = self.uses[&id.0].len() > 1 || image.is_some_and(|it| it.access == Access::ReadOrWrite);
        let mut creation = match image.map(|image| image.access) {
            Some(Access::ReadAndWrite) => " image_access read_write".to_owned(),
            _ => String::new(),
        };
        creation.extend(is_named.then(|| format!(" as object_{}", id.0)));

        let mut lines = Vec::new();
        match &object.contents {
            _ if !is_new => lines.push(format!("arg_in: {index} shared object_{}", id.0)),
            Contents::Data(data) => {
                let memory = match values::input(data, self.structs) {
                    Ok(text) => memory(&text, image),
                    Err(_) if image.is_none() => format!("buffer {}", values::raw(data)?),
                    Err(reason) => return Err(reason),
                };
                lines.push(format!("arg_in: {index} {memory}{creation}"));
            }
            Contents::Poison(own) if matches!(outputs, [only] if Arc::ptr_eq(own, only)) => {}
            Contents::Poison(_) => return Err(Inexpressible::Steps),
        }
        if !outputs.is_empty() {
            let (text, rule) = values::output(outputs, object.byte_size(), self.structs)?;
            let creation = if lines.is_empty() { creation.as_str() } else { "" };
            lines.push(format!("arg_out: {index} {}{rule}{creation}", memory(&text, image)));
        }
        Ok(lines)
    }
}

fn memory(values::Text { element, count, values }: &values::Text, image: Option<Image>) -> String {
    let Some(Image { kind, extent, format, .. }) = image else {
        return format!("buffer {element}[{count}] {values}");
    };
    let axes: &[&str] = match kind {
        ImageKind::Row | ImageKind::RowBuffer => &["width"],
        ImageKind::RowArray => &["width", "array_size"],
        ImageKind::Plane => &["width", "height"],
        ImageKind::PlaneArray => &["width", "height", "array_size"],
        ImageKind::Volume => &["width", "height", "depth"],
    };
    let sizes: String = axes.iter().zip(extent).map(|(axis, size)| format!(" image_{axis} {size}")).collect();
    format!(
        "image {element} {values} image_type {kind}{sizes} image_channel_order {} image_channel_data_type {}",
        format.order, format.channel
    )
}

/// A long entry, continued over several lines.
fn continued(entry: &str) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for word in entry.split_inclusive(' ') {
        if text.len() - line_start + word.len() > LINE_WIDTH && text.len() > line_start {
            text += "\\\n";
            line_start = text.len();
            text += "    ";
        }
        text += word;
    }
    text
}
