//! `BUFFER` and `IMAGE`, which share a name space. Either becomes one object of the plan, and the
//! kernel's signature decides whether that is a buffer or an image.

use std::sync::Arc;

use super::contents::{self, Initialiser};
use super::element::{DEPTH_STENCIL_FORMATS, Element, Padding};
use super::fault::{Obstacle, StatementError, StatementResult};
use super::lexer::{Lexer, Word};
use super::names::NameIndex;
use super::script::Script;
use crate::format::Diagnostic;
use crate::format::diagnostic::abbreviated;
use crate::plan::limits::{OBJECT_BYTES, describe_bytes};
use crate::plan::{
    Access, Contents, Data, Image, ImageKind, Line, Object, ObjectId, SkipReason, Storage, Values,
};
use crate::value::Layout;

pub struct Buffer {
    pub element: Element,
    pub layout: Arc<Layout>,
    /// Why it can be no image, whatever its type. This completes "an image with ...".
    unlike_image: Option<&'static str>,
    pub state: BufferState,
    /// The kernel that had it last.
    pub kernel: Option<String>,
}

#[derive(Clone, Copy)]
pub enum BufferState {
    /// A `FORMAT` buffer that nothing has been put in.
    Unsized,
    /// A graphics pipeline gives it its size.
    RenderTarget,
    Sized(BufferShape),
}

#[derive(Clone, Copy)]
pub struct BufferShape {
    pub object: ObjectId,
    pub bytes: u64,
    pub extent: Option<ImageExtent>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImageExtent {
    pub kind: ImageKind,
    pub sides: [u64; 3],
}

impl ImageExtent {
    pub fn plane(width: u64, height: u64) -> Self {
        Self { kind: ImageKind::Plane, sides: [width, height, 1] }
    }

    fn texels(self) -> u64 {
        self.sides.into_iter().fold(1, u64::saturating_mul)
    }
}

impl Buffer {
    /// Makes a new object with `data` the one that this buffer's name stands for.
    pub fn hold(
        &mut self,
        objects: &mut Vec<Object>,
        name: Word,
        line: Line,
        data: Data,
        extent: Option<ImageExtent>,
    ) -> BufferShape {
        let shape = BufferShape { object: ObjectId(objects.len()), bytes: data.byte_size(), extent };
        let storage = Storage::AsDeclared(self.image(extent));
        objects.push(Object { label: label(name), line, contents: Contents::Data(data), storage });
        self.state = BufferState::Sized(shape);
        shape
    }

    fn image(&self, extent: Option<ImageExtent>) -> Result<Image, SkipReason> {
        let lack =
            |what| SkipReason::Unsupported(format!("needs an image with {what}, which is not supported"));
        let format = self.unlike_image.map_or_else(|| self.element.image_format(), Err).map_err(lack)?;
        let ImageExtent { kind, sides } = extent.ok_or_else(|| lack("no WIDTH"))?;
        Ok(Image { kind, extent: sides, format, access: Access::ReadOrWrite, pitches: Default::default() })
    }
}

/// What reports call a buffer.
pub fn label(name: Word) -> String {
    format!("buffer {name}")
}

impl Script<'_, '_> {
    /// The shape of a buffer that the command at `word` uses.
    pub fn use_buffer(&mut self, slot: NameIndex, word: Word) -> StatementResult<BufferShape> {
        if let Some(current) = &mut self.current_loop {
            current.used_buffers.insert(slot);
        }
        match self.buffers.get(slot)?.state {
            BufferState::Sized(shape) => Ok(shape),
            BufferState::RenderTarget => Err(self.abandon(Obstacle::Graphics)),
            BufferState::Unsized if self.has_foreign_work() => Err(StatementError::Inherited),
            BufferState::Unsized => {
                let error =
                    word.error(format!("buffer `{}` has no size yet", abbreviated(self.buffers.name(slot))));
                Err(error
                    .with_help("a `FORMAT` buffer gets its size from `FILE` or as the target of a `COPY`")
                    .into())
            }
        }
    }
}

fn declared<'a>(script: &mut Script<'_, 'a>, what: &str) -> StatementResult<(Word<'a>, NameIndex)> {
    let name = script.words.word(what)?;
    if ["DATA_TYPE", "FORMAT"].contains(&name.text) {
        return Err(name.error(format!("expected {what} before {name}")).into());
    }
    Ok((name, script.buffers.declare(name)?))
}

pub fn buffer(script: &mut Script) -> StatementResult<()> {
    let (name, slot) = declared(script, "the buffer's name")?;
    let has_size = script.words.choice("kind of buffer", &[("DATA_TYPE", true), ("FORMAT", false)])?;
    let mut buffer = typed(script)?;
    let contents = if has_size { Some(sized(script, &buffer)?) } else { formatted(script, &mut buffer)? };
    if let Some((data, extent)) = contents {
        let line = script.line(name);
        buffer.hold(&mut script.steps.procedure.objects, name, line, data, extent);
    }
    script.buffers.define(slot, buffer);
    Ok(())
}

/// Reads a type and its layout.
fn typed(script: &mut Script) -> StatementResult<Buffer> {
    let word = script.words.word("a type")?;
    if script.structs.contains(word.text) {
        return Err(script.abandon(Obstacle::Unsupported("a buffer of a STRUCT type")));
    }
    if DEPTH_STENCIL_FORMATS.contains(&word.text) {
        return Err(script.abandon(Obstacle::NoCounterpart("a depth and stencil format")));
    }
    let mut element = Element::parse(word)?;
    if script.words.eat("STD140") {
        element.padding = Padding::Std140;
    } else {
        script.words.eat("STD430");
    }
    let layout = Arc::new(element.layout(word.text));
    Ok(Buffer { element, layout, unlike_image: None, state: BufferState::Unsized, kernel: None })
}

/// What follows a `DATA_TYPE`.
fn sized(script: &mut Script, buffer: &Buffer) -> StatementResult<(Data, Option<ImageExtent>)> {
    #[derive(Clone, Copy)]
    enum Sizing {
        Data,
        Size,
        Width,
    }
    let table = [("DATA", Sizing::Data), ("SIZE", Sizing::Size), ("WIDTH", Sizing::Width)];
    let (count, extent) = match script.words.word("`DATA`, `SIZE` or `WIDTH`")?.choice("keyword", &table)? {
        Sizing::Data => return Ok((contents::listed(script, buffer)?, None)),
        Sizing::Size => (script.words.integer("a size", 1..=u64::MAX)?, None),
        Sizing::Width => {
            let width = script.words.positive("a width")?;
            script.words.keyword("HEIGHT")?;
            let extent = ImageExtent::plane(width, script.words.positive("a height")?);
            (extent.texels(), Some(extent))
        }
    };
    let size = script.words.taken();
    check_size(size, buffer, count)?;
    let word = script.words.word("`FILL`, `SERIES_FROM` or `FILE`")?;
    match word.choice("initialiser", &Initialiser::NAMED)? {
        Initialiser::Data => {
            let error = word.error("`DATA` sets the size itself, and cannot follow one");
            Err(error.with_help("leave the size out, or declare an `IMAGE`").into())
        }
        Initialiser::File if extent.is_some() => {
            Err(word.error("`FILE` follows `SIZE` or a `FORMAT`").into())
        }
        Initialiser::File => {
            let (data, extent) = contents::file(script, buffer)?;
            if data.count != count {
                let message =
                    format!("the file holds {} elements, and that is the buffer's size", data.count);
                script.report(Diagnostic::warning(size.span(), message));
            }
            Ok((data, extent))
        }
        Initialiser::Fill => Ok((contents::fill(script, buffer, count)?, extent)),
        Initialiser::Series => Ok((contents::series(script, buffer, count)?, extent)),
    }
}

/// What follows a `FORMAT`.
fn formatted(
    script: &mut Script,
    buffer: &mut Buffer,
) -> StatementResult<Option<(Data, Option<ImageExtent>)>> {
    let mut contents = None;
    while let Some(word) = script.words.next() {
        match word.text {
            "FILE" => contents = Some(contents::file(script, buffer)?),
            "MIP_LEVELS" | "SAMPLES" => {
                buffer.unlike_image = layers(&mut script.words)?.or(buffer.unlike_image)
            }
            "DATA" | "SIZE" | "WIDTH" => {
                let error = word.error(format!("a `FORMAT` buffer takes no {word}"));
                return Err(error.with_help("write `DATA_TYPE` in place of `FORMAT`").into());
            }
            _ => return Err(word.unknown("keyword", ["FILE", "MIP_LEVELS", "SAMPLES"]).into()),
        }
    }
    Ok(contents)
}

/// Reads the number after `MIP_LEVELS` or `SAMPLES`, and says what makes that no OpenCL image.
fn layers(words: &mut Lexer) -> StatementResult<Option<&'static str>> {
    if words.taken().text == "MIP_LEVELS" {
        return Ok((words.positive("a number of levels")? > 1).then_some("several mip levels"));
    }
    match words.integer("a number of samples", 1..=64)? {
        samples if samples.is_power_of_two() => Ok((samples > 1).then_some("several samples")),
        _ => Err(words.taken().error("a number of samples must be a power of two").into()),
    }
}

#[derive(Clone, Copy)]
enum ImageAttribute {
    Type,
    Kind(ImageKind),
    Side(usize),
    Layers,
    Initialiser(Initialiser),
}

const ATTRIBUTES: [(&str, ImageAttribute); 13] = [
    ("WIDTH", ImageAttribute::Side(0)),
    ("HEIGHT", ImageAttribute::Side(1)),
    ("DEPTH", ImageAttribute::Side(2)),
    ("DATA_TYPE", ImageAttribute::Type),
    ("FORMAT", ImageAttribute::Type),
    ("DIM_1D", ImageAttribute::Kind(ImageKind::Row)),
    ("DIM_2D", ImageAttribute::Kind(ImageKind::Plane)),
    ("DIM_3D", ImageAttribute::Kind(ImageKind::Volume)),
    ("MIP_LEVELS", ImageAttribute::Layers),
    ("SAMPLES", ImageAttribute::Layers),
    ("DATA", ImageAttribute::Initialiser(Initialiser::Data)),
    ("FILL", ImageAttribute::Initialiser(Initialiser::Fill)),
    ("SERIES_FROM", ImageAttribute::Initialiser(Initialiser::Series)),
];

pub fn image(script: &mut Script) -> StatementResult<()> {
    let (name, slot) = declared(script, "the image's name")?;
    let (mut buffer, mut kind, mut sides, mut unlike_image, mut initialiser) =
        (None, None, [None; 3], None, None);
    while initialiser.is_none()
        && let Some(word) = script.words.next()
    {
        match word.choice("image attribute", &ATTRIBUTES)? {
            ImageAttribute::Type => buffer = Some(typed(script)?),
            ImageAttribute::Kind(given) => kind = Some(given),
            ImageAttribute::Side(axis) => sides[axis] = Some(script.words.positive("a size in texels")?),
            ImageAttribute::Layers => unlike_image = layers(&mut script.words)?.or(unlike_image),
            ImageAttribute::Initialiser(given) => initialiser = Some(given),
        }
    }
    let buffer = buffer.ok_or_else(|| name.error("this image has no `DATA_TYPE` or `FORMAT`"))?;
    let mut buffer = Buffer { unlike_image, ..buffer };
    let extent = extent(name, kind, sides)?;
    let count = extent.texels();
    check_size(name, &buffer, count)?;
    let data = match initialiser {
        Some(Initialiser::Fill) => contents::fill(script, &buffer, count)?,
        Some(Initialiser::Series) => contents::series(script, &buffer, count)?,
        Some(Initialiser::Data) => contents::listed(script, &buffer)?,
        _ => zeros(&buffer.layout, count),
    };
    if data.count != count {
        return Err(name
            .error(format!("this image has {count} texels, but `DATA` gives {}", data.count))
            .into());
    }
    let line = script.line(name);
    buffer.hold(&mut script.steps.procedure.objects, name, line, data, Some(extent));
    script.buffers.define(slot, buffer);
    Ok(())
}

fn extent(name: Word, kind: Option<ImageKind>, sides: [Option<u64>; 3]) -> StatementResult<ImageExtent> {
    let implied = match sides {
        [_, _, Some(_)] => ImageKind::Volume,
        [_, Some(_), _] => ImageKind::Plane,
        _ => ImageKind::Row,
    };
    let extent = ImageExtent { kind: kind.unwrap_or(implied), sides: sides.map(|side| side.unwrap_or(1)) };
    let axes = extent.kind.axes();
    for (axis, (side, (keyword, _))) in sides.into_iter().zip(ATTRIBUTES).enumerate() {
        match side {
            None if axis < axes => {
                return Err(name.error(format!("a {axes}D image needs a `{keyword}`")).into());
            }
            Some(2..) if axis >= axes => {
                return Err(name.error(format!("a {axes}D image has no `{keyword}`")).into());
            }
            _ => {}
        }
    }
    Ok(extent)
}

pub fn zeros(layout: &Arc<Layout>, count: u64) -> Data {
    Data { layout: layout.clone(), count, values: Values::Cycle([0].into()) }
}

fn check_size(word: Word, buffer: &Buffer, count: u64) -> StatementResult<()> {
    if count.saturating_mul(buffer.layout.size() as u64) > OBJECT_BYTES {
        return Err(word
            .error(format!("this is larger than the limit of {}", describe_bytes(OBJECT_BYTES)))
            .into());
    }
    Ok(())
}

/// Only the name matters: its members are padded as in GLSL, so no buffer of it can be run.
pub fn structure<'a>(script: &mut Script<'_, 'a>, opener: Word<'a>) -> StatementResult<()> {
    let slot = script.words.word("the struct's name").and_then(|name| script.structs.declare(name));
    script.keep(slot);
    script.raw_text(opener).map(drop)
}
