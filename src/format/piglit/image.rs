//! The attributes of image and sampler arguments.

use super::types::Type;
use super::values::Direction;
use super::words::{ValueResult, Words};
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::{
    Access, Addressing, ChannelOrder, ChannelType, Filter, Image, ImageFormat, ImageKind, Sampler,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ImageKey {
    Kind,
    Size(Axis),
    Order,
    Channel,
    Access,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Width,
    Height,
    Depth,
    Layers,
}

const ATTRIBUTES: [(&str, ImageKey); 8] = [
    ("image_type", ImageKey::Kind),
    ("image_width", ImageKey::Size(Axis::Width)),
    ("image_height", ImageKey::Size(Axis::Height)),
    ("image_depth", ImageKey::Size(Axis::Depth)),
    ("image_array_size", ImageKey::Size(Axis::Layers)),
    ("image_channel_order", ImageKey::Order),
    ("image_channel_data_type", ImageKey::Channel),
    ("image_access", ImageKey::Access),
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

/// The `image_*` attributes, in any order. `span` is where to report one that is missing.
pub fn image(
    context: &mut Context,
    words: &mut Words,
    pixel: &Type,
    direction: Direction,
    span: &Span,
) -> ValueResult<Image> {
    let (mut kind, mut order, mut channel) = (None, None, None);
    let mut sizes: Vec<(Axis, u64, Span)> = Vec::new();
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
        }
    }
    let error = |message: String| Diagnostic::error(span.clone(), message);
    let missing = |attribute: ImageKey| error(format!("this image needs `{}`", attribute.name()));
    let kind = kind.ok_or_else(|| missing(ImageKey::Kind))?;
    let mut extent = [1; 3];
    for (size, &axis) in extent.iter_mut().zip(axes(kind)) {
        *size = sizes.iter().rfind(|given| given.0 == axis).ok_or_else(|| missing(ImageKey::Size(axis)))?.1;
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
        Some(_) => Ok(Image { kind, extent, format, access }),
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
