//! The attributes of image and sampler arguments.

use super::types::Type;
use super::values::Direction;
use super::words::{ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::limits::{OBJECT_BYTES, describe_bytes};
use crate::plan::{
    Access, Addressing, BlockPlacement, ChannelOrder, ChannelType, Filter, Image, ImageFormat, ImageKind,
    Pitches, Sampler,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ImageKey {
    Kind,
    Size(Axis),
    Order,
    Channel,
    Access,
    RowPitch,
    SlicePitch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Width,
    Height,
    Depth,
    Layers,
}

const ATTRIBUTES: [(&str, ImageKey); 10] = [
    ("image_type", ImageKey::Kind),
    ("image_width", ImageKey::Size(Axis::Width)),
    ("image_height", ImageKey::Size(Axis::Height)),
    ("image_depth", ImageKey::Size(Axis::Depth)),
    ("image_array_size", ImageKey::Size(Axis::Layers)),
    ("image_channel_order", ImageKey::Order),
    ("image_channel_data_type", ImageKey::Channel),
    ("image_access", ImageKey::Access),
    ("image_row_pitch", ImageKey::RowPitch),
    ("image_slice_pitch", ImageKey::SlicePitch),
];

impl ImageKey {
    fn name(self) -> &'static str {
        ATTRIBUTES.iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }
}

fn axes(kind: ImageKind) -> &'static [Axis] {
    match kind {
        ImageKind::Row | ImageKind::RowBuffer => &[Axis::Width],
        ImageKind::RowArray => &[Axis::Width, Axis::Layers],
        ImageKind::Plane => &[Axis::Width, Axis::Height],
        ImageKind::PlaneArray => &[Axis::Width, Axis::Height, Axis::Layers],
        ImageKind::Volume => &[Axis::Width, Axis::Height, Axis::Depth],
    }
}

/// The attribute for each side of an extent, in order.
pub fn size_attributes(kind: ImageKind) -> impl Iterator<Item = &'static str> {
    axes(kind).iter().map(|&axis| ImageKey::Size(axis).name())
}

/// The `image_*` attributes, in any order. `span` is where to report one that is missing, and a
/// `picture` gives its own width and height.
pub fn image(
    context: &mut Context,
    words: &mut Words,
    pixel: &Type,
    direction: Direction,
    (span, picture): (&Span, Option<[u64; 2]>),
) -> ValueResult<Image> {
    let (mut kind, mut order, mut channel) = (None, None, None);
    let mut sizes: Vec<(Axis, u64, Span)> = Vec::new();
    let (mut row_pitch, mut slice_pitch) = (None, None);
    let mut access = if direction == Direction::In { Access::ReadOnly } else { Access::WriteOnly };
    while words.peek().is_some_and(|word| word.starts_with("image_")) {
        match words.choice("image attribute", &ATTRIBUTES)? {
            ImageKey::Kind => {
                kind = Some(words.choice("image type", ImageKind::NAMED)?);
                if kind != Some(ImageKind::Plane) {
                    context.unportable(words.span(), "any image type but 2d");
                }
            }
            ImageKey::Size(axis) => {
                sizes.push((axis, words.count("an image's size", u32::MAX.into())?, words.span()))
            }
            ImageKey::Order => order = Some(words.choice("channel order", ChannelOrder::NAMED)?),
            ImageKey::Channel => channel = Some(words.choice("channel data type", ChannelType::NAMED)?),
            ImageKey::Access => {
                context.unportable(words.span(), "`image_access`");
                access = words.choice("image access", &[("read_write", Access::ReadAndWrite)])?;
            }
            ImageKey::RowPitch => pitch(context, words, &mut row_pitch)?,
            ImageKey::SlicePitch => pitch(context, words, &mut slice_pitch)?,
        }
    }
    let error = |message: String| Diagnostic::error(span.clone(), message);
    let missing = |attribute: ImageKey| error(format!("this image needs `{}`", attribute.name()));
    let kind = kind.ok_or_else(|| missing(ImageKey::Kind))?;
    let mut extent = [1; 3];
    for (size, &axis) in extent.iter_mut().zip(axes(kind)) {
        let own =
            picture.filter(|_| kind == ImageKind::Plane).map(|it| it[usize::from(axis == Axis::Height)]);
        let given = sizes.iter().rfind(|given| given.0 == axis).map(|given| given.1);
        *size = given.or(own).ok_or_else(|| missing(ImageKey::Size(axis)))?;
    }
    if let Some((axis, _, span)) = sizes.into_iter().find(|given| !axes(kind).contains(&given.0)) {
        return Err(Diagnostic::error(
            span,
            format!("a {kind} image has no `{}`", ImageKey::Size(axis).name()),
        ));
    }
    let format = ImageFormat {
        order: order.ok_or_else(|| missing(ImageKey::Order))?,
        channel: channel.ok_or_else(|| missing(ImageKey::Channel))?,
    };
    let (name, size) = (pixel.layout.name(), pixel.layout.size());
    match format.pixel_size() {
        None => Err(error(format!("{format} is not an OpenCL image format"))),
        Some(wanted) if wanted != size => {
            Err(error(format!("a pixel of {format} takes {wanted} bytes, but {name} takes {size}")))
        }
        Some(_) => {
            let tight = Image { kind, extent, format, access, pitches: Pitches::default() };
            with_pitches(tight, size as u64, row_pitch, slice_pitch)
        }
    }
}

fn pitch(context: &mut Context, words: &mut Words, given: &mut Option<(u64, Span)>) -> ValueResult<()> {
    if let Some((_, first)) = given {
        let error = Diagnostic::error(words.span(), "this pitch is given twice");
        return Err(error.with_related(first.clone(), "the first one"));
    }
    context.unportable(words.span(), "an image's pitch");
    *given = Some((words.count("a pitch in bytes", OBJECT_BYTES)?, words.span()));
    Ok(())
}

/// Holds the pitches to the rules of `cl_image_desc`, since a driver would be blamed for refusing others.
fn with_pitches(
    mut image: Image,
    pixel_bytes: u64,
    row: Option<(u64, Span)>,
    slice: Option<(u64, Span)>,
) -> ValueResult<Image> {
    let kind = image.kind;
    let checked =
        |key: ImageKey, (pitch, span): &(u64, Span), applies: bool, least: u64, unit: (u64, &str)| {
            let ((unit_bytes, unit), name) = (unit, key.name());
            let message = if !applies {
                format!("a {kind} image has no `{name}`")
            } else if *pitch < least {
                format!("`{name}` counts bytes, and this image needs at least {least}")
            } else if !pitch.is_multiple_of(unit_bytes) {
                format!("`{name}` must be a multiple of {unit}, which is {}", describe_bytes(unit_bytes))
            } else {
                return Ok(Some(*pitch));
            };
            Err(Diagnostic::error(span.clone(), message))
        };
    if let Some(row) = &row {
        let (applies, least) = (kind != ImageKind::RowBuffer, BlockPlacement::of_image(&image).row_step);
        image.pitches.row =
            checked(ImageKey::RowPitch, row, applies, least, (pixel_bytes, "a pixel's size"))?;
    }
    if let Some(slice) = &slice {
        let applies = matches!(kind, ImageKind::RowArray | ImageKind::PlaneArray | ImageKind::Volume);
        let BlockPlacement { row_step, slice_step, .. } = BlockPlacement::of_image(&image);
        image.pitches.slice =
            checked(ImageKey::SlicePitch, slice, applies, slice_step, (row_step, "the row pitch"))?;
    }
    match slice.or(row) {
        Some((_, span)) if BlockPlacement::of_image(&image).block_bytes > OBJECT_BYTES => {
            let most = describe_bytes(OBJECT_BYTES);
            Err(Diagnostic::error(
                span,
                format!("with this pitch the image is larger than the limit of {most}"),
            ))
        }
        _ => Ok(image),
    }
}

/// A sampler's three attributes, in any order.
pub fn sampler(words: &mut Words, span: &Span) -> ValueResult<Sampler> {
    const NAMES: [&str; 3] = ["normalized_coords", "addressing_mode", "filter_mode"];
    let (mut normalized, mut addressing, mut filter) = (None, None, None);
    while let Some(word) = words.next() {
        match word {
            "normalized_coords" => normalized = Some(words.boolean()?),
            "addressing_mode" => addressing = Some(words.choice("addressing mode", Addressing::NAMED)?),
            "filter_mode" => filter = Some(words.choice("filter mode", Filter::NAMED)?),
            _ => return Err(Diagnostic::unknown(words.span(), "sampler attribute", word, NAMES)),
        }
    }
    match (normalized, addressing, filter) {
        (Some(normalized), Some(addressing), Some(filter)) => Ok(Sampler { normalized, addressing, filter }),
        _ => Err(Diagnostic::error(span.clone(), format!("a sampler needs all of {}", NAMES.join(", ")))),
    }
}
