//! A case's steps as `[test]` and `[launch]` sections: each launch with its inputs, and with the
//! checks of the objects that it was the last to have.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::config::entry;
use super::file::Inexpressible;
use super::values::{self, StructTable};
use crate::format::piglit::image::size_attributes;
use crate::plan::limits::FILE_BYTES;
use crate::plan::{
    Access, Argument, BoundArguments, Check, Code, Contents, Expected, Grid, Image, Launch, ObjectId,
    Polarity, Sampler, SourceOutline, Step, Steps, Storage,
};

/// A loop of several steps is written out, up to this many sections.
const MOST_UNROLLED: u64 = 64;
const LINE_WIDTH: usize = 100;

/// What the sections need to know of the program's text.
pub struct KernelSource<'a> {
    code: &'a Code,
    may_require_group_size: bool,
    outline: OnceCell<SourceOutline>,
}

impl<'a> KernelSource<'a> {
    pub fn new(code: &'a Code) -> Self {
        Self {
            code,
            may_require_group_size: code.sources().iter().any(|it| it.text.contains("reqd_work_group_size")),
            outline: OnceCell::new(),
        }
    }
}

struct LaunchSection<'a> {
    launch: &'a Launch,
    times: u64,
    arguments: BoundArguments<'a>,
    outputs: BTreeMap<u32, Vec<&'a Arc<Expected>>>,
}

struct ObjectUse<'a> {
    section: usize,
    index: u32,
    image: Option<&'a Image>,
}

struct SectionWriter<'a> {
    case: &'a Steps,
    source: &'a KernelSource<'a>,
    structs: &'a mut StructTable,
    /// By object, in the order of the launches.
    uses: HashMap<usize, Vec<ObjectUse<'a>>>,
    created: HashSet<usize>,
}

/// The lines that follow `[test]`.
pub fn write(
    case: &Steps,
    source: &KernelSource,
    structs: &mut StructTable,
) -> Result<Vec<String>, Inexpressible> {
    let mut writer = SectionWriter { case, source, structs, uses: HashMap::new(), created: HashSet::new() };
    let (mut sections, mut lines) = (Vec::new(), Vec::new());
    writer.gather(&case.procedure.steps, &mut sections)?;
    if sections.is_empty() || writer.uses.values().any(|uses| uses.iter().any(|it| it.image != uses[0].image))
    {
        return Err(Inexpressible::Steps);
    }
    let mut room = FILE_BYTES;
    let has_offsets = sections.iter().any(|it| it.launch.grid.offset().is_some());
    for (number, LaunchSection { launch, times, arguments, outputs }) in sections.iter().enumerate() {
        lines.extend((number > 0).then(|| "\n[launch]".to_owned()));
        lines.push(entry("kernel_name", &launch.kernel)?);
        lines.extend(if number == 0 { polarity(case)? } else { None });
        lines.extend(grid(&launch.grid, source)?);
        lines.extend(has_offsets.then(|| format!("global_offset: {}", sizes_or_null(launch.grid.offset()))));
        lines.extend((*times > 1).then(|| format!("launch_count: {times}")));
        lines
            .extend(launch.expected_error.iter().map(|it| format!("expect_error: {}", it.names().join(" "))));
        for (index, (binding, image)) in arguments {
            let outputs = outputs.get(index).map_or(&[][..], Vec::as_slice);
            let entries = writer.argument(*index, &binding.argument, image.copied(), outputs)?;
            // Each check of a part of a buffer lists the whole, so the text can outgrow the script by far.
            room = room
                .checked_sub(entries.iter().map(|it| it.len() as u64).sum())
                .ok_or(Inexpressible::Data)?;
            lines.extend(entries.iter().map(|line| continued(line)));
        }
    }
    Ok(lines)
}

fn polarity(case: &Steps) -> Result<Option<String>, Inexpressible> {
    let must_differ = case.expectations.iter().filter(|it| it.polarity == Polarity::MustDiffer).count();
    match must_differ {
        0 => Ok(None),
        all if all == case.expectations.len() => Ok(Some("expect_test_fail: true".to_owned())),
        _ => Err(Inexpressible::Comparison),
    }
}

/// Piglit wants three numbers.
fn sizes_or_null(sizes: Option<&[u64]>) -> String {
    sizes.map_or("NULL".to_owned(), |sizes| {
        [0, 1, 2].map(|axis| sizes.get(axis).unwrap_or(&0).to_string()).join(" ")
    })
}

/// Every key is given, because a `[launch]` would inherit its test's.
fn grid(grid: &Grid, source: &KernelSource) -> Result<[String; 3], Inexpressible> {
    let (key, extent, local) = match grid {
        Grid::Items { global, local, .. } => ("global_size", global, local.clone()),
        Grid::Groups { count, local, .. } if local.iter().all(Option::is_none) => {
            ("group_count", count, None)
        }
        // The format cannot leave only some of the axes to the kernel.
        Grid::Groups { local, .. } if local.contains(&None) && source.may_require_group_size => {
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

impl<'a> SectionWriter<'a> {
    fn gather(
        &mut self,
        steps: &'a [Step],
        sections: &mut Vec<LaunchSection<'a>>,
    ) -> Result<(), Inexpressible> {
        for step in steps {
            match step {
                Step::Launch(launch) => sections.push(self.section(launch, 1, sections.len())?),
                Step::Repeat { times, steps } => match &steps[..] {
                    [Step::Launch(launch)] => sections.push(self.section(launch, *times, sections.len())?),
                    _ if times.saturating_mul(steps.len() as u64) > MOST_UNROLLED => {
                        return Err(Inexpressible::Steps);
                    }
                    _ => (0..*times).try_for_each(|_| self.gather(steps, sections))?,
                },
                Step::Upload(_) | Step::Copy { .. } => return Err(Inexpressible::Steps),
                Step::Check { expectation, .. } => {
                    let expectation = &self.case.expectations[expectation.0];
                    let Check::Values(expected) = &expectation.check else {
                        return Err(Inexpressible::Comparison);
                    };
                    let uses = self.uses.get(&expectation.object.0);
                    let last = uses.and_then(|uses| uses.chunk_by(|a, b| a.section == b.section).next_back());
                    let last = last.ok_or(Inexpressible::Steps)?;
                    let outputs = &mut sections[last[0].section].outputs;
                    let free = last.iter().find(|it| !outputs.contains_key(&it.index)).unwrap_or(&last[0]);
                    outputs.entry(free.index).or_default().push(expected);
                }
            }
        }
        Ok(())
    }

    fn section(
        &mut self,
        launch: &'a Launch,
        times: u64,
        number: usize,
    ) -> Result<LaunchSection<'a>, Inexpressible> {
        let outline = || self.source.outline.get_or_init(|| SourceOutline::of(self.source.code));
        let signature = launch.needs_signature().then(|| outline().signature(&launch.kernel)).flatten();
        let objects = &self.case.procedure.objects;
        let arguments =
            launch.resolve(signature, |id| &objects[id.0]).map_err(|_| Inexpressible::Bindings)?;
        for (&index, &(binding, image)) in &arguments {
            if let Argument::Object(id) = binding.argument {
                self.uses.entry(id.0).or_default().push(ObjectUse { section: number, index, image });
            }
        }
        Ok(LaunchSection { launch, times, arguments, outputs: BTreeMap::new() })
    }

    fn argument(
        &mut self,
        index: u32,
        argument: &Argument,
        image: Option<Image>,
        outputs: &[&Arc<Expected>],
    ) -> Result<Vec<String>, Inexpressible> {
        let input = match argument {
            Argument::Object(id) => return self.object(index, *id, image, outputs),
            Argument::Value(data) if data.count == 1 => {
                let text = values::input(data, self.structs)?;
                format!("{} {}", text.element, text.values)
            }
            Argument::Value(data) => values::raw(data)?,
            Argument::Unbacked { bytes } => format!("local uchar[{bytes}]"),
            Argument::DeviceQueue => "queue".to_owned(),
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
    ) -> Result<Vec<String>, Inexpressible> {
        let object = &self.case.procedure.objects[id.0];
        let is_new = self.created.insert(id.0);
        // The reader makes an image both readable and writable only if it has a name.
        let is_named = self.uses[&id.0].len() > 1 || image.is_some_and(|it| it.access == Access::ReadOrWrite);
        let attributes = match (&object.storage, image.map(|image| image.access)) {
            (_, Some(Access::ReadAndWrite)) => " image_access read_write".to_owned(),
            (Storage::SubBuffer { origin }, _) => format!(" sub_buffer {origin}"),
            (Storage::Svm(grain), _) => format!(" svm {grain}"),
            (Storage::Buffer | Storage::Image(_) | Storage::Pipe | Storage::AsDeclared(_), _) => {
                String::new()
            }
        };
        let name = if is_named { format!(" as object_{}", id.0) } else { String::new() };

        let mut lines = Vec::new();
        match &object.contents {
            _ if !is_new => lines.push(format!("arg_in: {index} shared object_{}", id.0)),
            Contents::Data(data) if object.storage == Storage::Pipe => {
                let values::DataText { element, count, .. } = values::input(data, self.structs)?;
                lines.push(format!("arg_in: {index} pipe {element}[{count}]{name}"));
            }
            Contents::Data(data) => {
                let memory = match values::input(data, self.structs) {
                    Ok(text) => memory(&text, image),
                    Err(_) if image.is_none() => format!("buffer {}", values::raw(data)?),
                    Err(reason) => return Err(reason),
                };
                lines.push(format!("arg_in: {index} {memory}{attributes}{name}"));
            }
            Contents::Poison(own) if matches!(outputs, [only] if Arc::ptr_eq(own, only)) => {}
            Contents::Poison(_) => return Err(Inexpressible::Steps),
        }
        if !outputs.is_empty() {
            let (text, rule) = values::output(outputs, object.byte_size(), self.structs)?;
            let ending =
                if lines.is_empty() { format!("{attributes}{rule}{name}") } else { rule.to_string() };
            lines.push(format!("arg_out: {index} {}{ending}", memory(&text, image)));
        }
        Ok(lines)
    }
}

fn memory(values::DataText { element, count, values }: &values::DataText, image: Option<Image>) -> String {
    let Some(Image { kind, extent, format, pitches, .. }) = image else {
        return format!("buffer {element}[{count}] {values}");
    };
    let pitches = [("image_row_pitch", pitches.row), ("image_slice_pitch", pitches.slice)];
    let given = pitches.into_iter().filter_map(|(name, pitch)| Some((name, pitch?)));
    let sizes = size_attributes(kind).zip(extent).chain(given);
    let sizes: String = sizes.map(|(name, size)| format!(" {name} {size}")).collect();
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
