//! Element types: scalars, vectors, matrices and Vulkan's format names. Each has a layout in
//! memory, and may have an OpenCL image format.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alphanumeric1, char, one_of, u8 as bit_count};
use nom::combinator::{all_consuming, opt};
use nom::multi::many_m_n;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use super::fault::StatementResult;
use super::lexer::Word;
use crate::format::Diagnostic;
use crate::plan::{ChannelOrder, ChannelType, ImageFormat};
use crate::value::{Layout, Scalar};

pub const SCALARS: [(&str, Scalar); 11] = [
    ("int8", Scalar::Char),
    ("int16", Scalar::Short),
    ("int32", Scalar::Int),
    ("int64", Scalar::Long),
    ("uint8", Scalar::Uchar),
    ("uint16", Scalar::Ushort),
    ("uint32", Scalar::Uint),
    ("uint64", Scalar::Ulong),
    ("float16", Scalar::Half),
    ("float", Scalar::Float),
    ("double", Scalar::Double),
];

/// Formats whose channels differ in type, and which only a graphics pipeline can use.
pub const DEPTH_STENCIL_FORMATS: [&str; 3] = ["D16_UNORM_S8_UINT", "D24_UNORM_S8_UINT", "D32_SFLOAT_S8_UINT"];

const RGBA: &str = "RGBA";

pub fn scalar_name(scalar: Scalar) -> &'static str {
    SCALARS.iter().find(|row| row.1 == scalar).map_or("", |row| row.0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Padding {
    Std140,
    Std430,
}

/// What a stored value means as a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Plain,
    Normalized,
    Scaled,
    Srgb,
    Packed,
}

/// Two types are the same if they differ only in spelling, as `vec2<float>` and `R32G32_SFLOAT` do.
#[derive(Clone, PartialEq, Eq)]
pub struct Element {
    pub scalar: Scalar,
    /// A letter for each row, in memory order.
    channels: String,
    columns: usize,
    is_array: bool,
    encoding: Encoding,
    pub padding: Padding,
}

impl Element {
    pub fn parse(word: Word) -> StatementResult<Self> {
        Ok(data_type(word.text).or_else(|| format(word.text)).ok_or_else(|| unknown(word))?)
    }

    fn new(scalar: Scalar, channels: &str, encoding: Encoding) -> Self {
        let channels = channels.to_owned();
        Self { scalar, channels, columns: 1, is_array: false, encoding, padding: Padding::Std430 }
    }

    pub fn lanes(&self) -> usize {
        self.columns * self.channels.len()
    }

    fn slots(&self) -> usize {
        let padded = self.padding == Padding::Std140 && (self.is_array || self.columns > 1);
        if padded { 4 } else { self.channels.len().next_power_of_two() }
    }

    pub fn layout(&self, name: &str) -> Layout {
        Layout::matrix(name.to_owned(), self.scalar, self.columns, self.channels.len(), self.slots())
    }

    pub fn has_four_unsigned_bytes(&self) -> bool {
        self.scalar == Scalar::Uchar && self.columns == 1 && self.channels.len() == 4
    }

    /// The lane that holds each of red, green, blue and alpha.
    pub fn colour_lanes(&self) -> impl Iterator<Item = Option<usize>> {
        RGBA.chars().map(|channel| self.channels.find(channel))
    }

    /// What a stored value is divided by to give its colour, where that is all there is to it.
    pub fn colour_scale(&self) -> Option<f64> {
        match self.encoding {
            _ if self.columns > 1 || !self.channels.contains('R') => None,
            Encoding::Plain | Encoding::Scaled => Some(1.0),
            Encoding::Normalized => Some(*self.scalar.integer_range().end() as f64),
            Encoding::Srgb | Encoding::Packed => None,
        }
    }

    /// The error completes "an image with ...".
    pub fn image_format(&self) -> Result<ImageFormat, &'static str> {
        use ChannelType as T;
        let channel = match (self.encoding, self.scalar) {
            (Encoding::Packed, _) => return Err("packed texels"),
            (Encoding::Scaled, _) => return Err("scaled channels"),
            (Encoding::Srgb, _) => return Err("sRGB channels"),
            (_, Scalar::Long | Scalar::Ulong | Scalar::Double) => return Err("64-bit channels"),
            (Encoding::Normalized, Scalar::Char) => T::SnormInt8,
            (Encoding::Normalized, Scalar::Short) => T::SnormInt16,
            (Encoding::Normalized, Scalar::Uchar) => T::UnormInt8,
            (Encoding::Normalized, Scalar::Ushort) => T::UnormInt16,
            (_, Scalar::Char) => T::SignedInt8,
            (_, Scalar::Short) => T::SignedInt16,
            (_, Scalar::Int) => T::SignedInt32,
            (_, Scalar::Uchar) => T::UnsignedInt8,
            (_, Scalar::Ushort) => T::UnsignedInt16,
            (_, Scalar::Uint) => T::UnsignedInt32,
            (_, Scalar::Half) => T::HalfFloat,
            (_, Scalar::Float) => T::Float,
        };
        let order = match self.channels.as_str() {
            _ if self.columns > 1 => return Err("matrices for texels"),
            "RGB" | "BGR" => return Err("three channels"),
            channels if channels.len() != self.slots() => return Err("padded texels"),
            "R" => ChannelOrder::R,
            "RG" => ChannelOrder::Rg,
            "RGBA" => ChannelOrder::Rgba,
            "BGRA" => ChannelOrder::Bgra,
            _ => return Err("depth or stencil values"),
        };
        Ok(ImageFormat { order, channel })
    }
}

fn data_type(text: &str) -> Option<Element> {
    let size = || one_of("234").map(|digit| digit as usize - '0' as usize);
    let shape = alt((
        preceded(tag("vec"), size()).map(|rows| (1, rows)),
        preceded(tag("mat"), separated_pair(size(), char('x'), size())),
    ));
    let compound = (shape, delimited(char('<'), alphanumeric1, char('>')));
    let base = alt((compound, alphanumeric1.map(|name| ((1, 1), name))));
    let parsed: IResult<_, _> = all_consuming((base, opt(tag("[]")))).parse(text);
    let (_, (((columns, rows), name), array)) = parsed.ok()?;
    let scalar = SCALARS.iter().find(|row| row.0 == name)?.1;
    Some(Element {
        columns,
        is_array: array.is_some(),
        ..Element::new(scalar, &RGBA[..rows], Encoding::Plain)
    })
}

/// A name such as `R8G8B8A8_UNORM` or `A2B10G10R10_UINT_PACK32`.
fn format(text: &str) -> Option<Element> {
    let channel = (one_of("RGBADSX"), bit_count);
    let channels = many_m_n(1, 4, preceded(opt(char('_')), channel));
    let name = (channels, preceded(char('_'), alphanumeric1), opt(preceded(tag("_PACK"), bit_count)));
    let parsed: IResult<_, _> = all_consuming(name).parse(text);
    let (_, (channels, mode, packed_bits)) = parsed.ok()?;
    let (family, encoding) = match mode {
        "UINT" => ("uint", Encoding::Plain),
        "SINT" => ("int", Encoding::Plain),
        "UNORM" => ("uint", Encoding::Normalized),
        "SNORM" => ("int", Encoding::Normalized),
        "USCALED" => ("uint", Encoding::Scaled),
        "SSCALED" => ("int", Encoding::Scaled),
        "SRGB" => ("uint", Encoding::Srgb),
        "SFLOAT" => ("float", Encoding::Plain),
        "UFLOAT" if packed_bits.is_some() => ("uint", Encoding::Packed),
        _ => return None,
    };
    let scalar = |family: &str, bits: u8| match (family, bits) {
        ("float", 32) => Some(Scalar::Float),
        ("float", 64) => Some(Scalar::Double),
        _ => SCALARS.iter().find(|row| row.0 == format!("{family}{bits}")).map(|row| row.1),
    };
    if let Some(bits) = packed_bits {
        let total: u32 = channels.iter().map(|channel| u32::from(channel.1)).sum();
        return (total == u32::from(bits)).then_some(Element::new(
            scalar("uint", bits)?,
            "R",
            Encoding::Packed,
        ));
    }
    let (letters, bits): (String, u8) = (channels.iter().map(|channel| channel.0).collect(), channels[0].1);
    let is_known = (RGBA.starts_with(&letters) || ["BGR", "BGRA", "D", "S"].contains(&letters.as_str()))
        && channels.iter().all(|channel| channel.1 == bits)
        && (encoding == Encoding::Plain || bits <= 16);
    is_known.then_some(Element::new(scalar(family, bits)?, &letters, encoding))
}

fn unknown(word: Word) -> Diagnostic {
    let mut known = Vec::new();
    for (name, _) in SCALARS {
        known.push(name.to_owned());
        known.extend((2..=4).map(|rows| format!("vec{rows}<{name}>")));
    }
    known
        .extend(["R8G8B8A8_UNORM", "B8G8R8A8_UNORM", "R32G32B32A32_SFLOAT", "R32_SFLOAT"].map(str::to_owned));
    let error = word.unknown("type", known.iter().map(String::as_str));
    match Scalar::from_name(word.text) {
        Some(scalar) => error.with_help(format!("did you mean `{}`?", scalar_name(scalar))),
        None => error.or_help("types look like `uint32`, `vec4<float>`, `mat2x3<float>` or `R8_UNORM`"),
    }
}
