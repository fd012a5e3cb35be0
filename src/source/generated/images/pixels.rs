//! How each format stores a colour (OpenCL C 6.15.15.7 and 8.3, and the API's table of formats).

use crate::plan::{ChannelOrder as O, ChannelType as T, Data, ImageFormat};
use crate::source::dice::Dice;
use crate::value::{FloatFormat, Layout, Scalar};

/// Red, green, blue and alpha.
pub type Rgba = [f64; 4];

const ALPHA: usize = 3;

/// Those whose layout the specification fixes. It has no one size for a pixel of `Rx` or `RGx`.
pub fn formats() -> impl Iterator<Item = ImageFormat> {
    let exists = |format: &ImageFormat| match format.order {
        O::Rx | O::Rgx => false,
        O::Bgra | O::Argb | O::Abgr => format.pixel_size() == Some(4),
        O::Srgb | O::Srgbx | O::Srgba | O::Sbgra => format.channel == T::UnormInt8,
        O::Depth => matches!(format.channel, T::UnormInt16 | T::Float),
        O::Intensity | O::Luminance => format.pixel_size().is_some() && colour_type(*format) == Scalar::Float,
        _ => format.pixel_size().is_some(),
    };
    let with_each_type =
        |&(_, order): &(_, O)| T::NAMED.iter().map(move |&(_, channel)| ImageFormat { order, channel });
    O::NAMED.iter().flat_map(with_each_type).filter(exists)
}

/// What a kernel reads and writes.
pub fn colour_type(format: ImageFormat) -> Scalar {
    match format.channel {
        T::SignedInt8 | T::SignedInt16 | T::SignedInt32 => Scalar::Int,
        T::UnsignedInt8 | T::UnsignedInt16 | T::UnsignedInt32 => Scalar::Uint,
        _ => Scalar::Float,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coding {
    /// With the largest code.
    Unorm(u64),
    Snorm(u64),
    Srgb,
    /// An integer or a float, as it is.
    Plain,
}

/// One channel of a pixel.
#[derive(Clone, Copy)]
struct Field {
    /// Its place in a colour, or `None` if it is ignored.
    component: Option<usize>,
    coding: Coding,
    /// The value of the pixel that holds it, and where it starts there.
    lane: usize,
    shift: u32,
}

pub struct PixelCodec {
    pub format: ImageFormat,
    scalar: Scalar,
    fields: Vec<Field>,
}

fn linear_of_srgb(code: f64) -> f64 {
    match code / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => libm::pow((level + 0.055) / 1.055, 2.4),
    }
}

impl PixelCodec {
    pub fn of(format: ImageFormat) -> Self {
        let packed = |scalar, widths: &[(char, u32)]| {
            let field = |(at, &(letter, bits)): (usize, &(char, u32))| Field {
                component: "rgba".find(letter),
                coding: Coding::Unorm((1 << bits) - 1),
                lane: 0,
                shift: widths[at + 1..].iter().map(|it| it.1).sum(),
            };
            Self { format, scalar, fields: widths.iter().enumerate().map(field).collect() }
        };
        let (scalar, coding) = match format.channel {
            T::UnormShort565 => return packed(Scalar::Ushort, &[('r', 5), ('g', 6), ('b', 5)]),
            T::UnormShort555 => return packed(Scalar::Ushort, &[('x', 1), ('r', 5), ('g', 5), ('b', 5)]),
            T::UnormInt101010 => return packed(Scalar::Uint, &[('x', 2), ('r', 10), ('g', 10), ('b', 10)]),
            T::UnormInt1010102 => return packed(Scalar::Uint, &[('r', 10), ('g', 10), ('b', 10), ('a', 2)]),
            T::SnormInt8 => (Scalar::Char, Coding::Snorm(0x7f)),
            T::SnormInt16 => (Scalar::Short, Coding::Snorm(0x7fff)),
            T::UnormInt8 => (Scalar::Uchar, Coding::Unorm(0xff)),
            T::UnormInt16 => (Scalar::Ushort, Coding::Unorm(0xffff)),
            T::SignedInt8 => (Scalar::Char, Coding::Plain),
            T::SignedInt16 => (Scalar::Short, Coding::Plain),
            T::SignedInt32 => (Scalar::Int, Coding::Plain),
            T::UnsignedInt8 => (Scalar::Uchar, Coding::Plain),
            T::UnsignedInt16 => (Scalar::Ushort, Coding::Plain),
            T::UnsignedInt32 => (Scalar::Uint, Coding::Plain),
            T::HalfFloat => (Scalar::Half, Coding::Plain),
            T::Float => (Scalar::Float, Coding::Plain),
        };
        let letters = match format.order {
            O::Intensity | O::Luminance | O::Depth => "r".to_owned(),
            order => order.to_string().to_lowercase(),
        };
        let field = |(lane, letter)| {
            let is_srgb = letters.starts_with('s') && "rgb".contains(letter);
            Field {
                component: "rgba".find(letter),
                coding: if is_srgb { Coding::Srgb } else { coding },
                lane,
                shift: 0,
            }
        };
        Self {
            format,
            scalar,
            fields: letters.trim_start_matches('s').chars().enumerate().map(field).collect(),
        }
    }

    /// That of the red channel, or of the only one.
    pub fn coding(&self) -> Coding {
        self.fields.iter().find(|it| it.component == Some(0)).unwrap_or(&self.fields[0]).coding
    }

    pub fn lanes(&self) -> usize {
        self.fields.last().map_or(1, |it| it.lane + 1)
    }

    pub fn data(&self, values: Vec<u64>) -> Data {
        let layout = match self.lanes() {
            3 => Layout::matrix("sRGB".to_owned(), self.scalar, 1, 3, 3),
            lanes => Layout::vector(self.scalar, lanes),
        };
        Data::listed(layout, values)
    }

    /// A value of a stored pixel. A float is normal or zero, and for a filter it lies from -1 to 1.
    pub fn draw(&self, dice: &mut Dice, is_filtered: bool) -> u64 {
        match self.scalar.float_format() {
            Some(format) if is_filtered => format.narrow(dice.below(513) as f64 / 256.0 - 1.0),
            Some(format) => {
                let bits = self.scalar.wrap(dice.bits());
                if format.is_nan(bits) || format.is_subnormal(bits) { 0 } else { bits }
            }
            None if dice.one_in(4) => {
                let [low, high] = self.scalar.extremes();
                dice.pick(&[0, 1, low, low + 1, high])
            }
            None => self.scalar.wrap(dice.bits()),
        }
    }

    /// `slack` is added to the code of each sRGB channel.
    pub fn decode(&self, pixel: &[u64], slack: f64) -> Rgba {
        let mut colour = [0.0, 0.0, 0.0, 1.0];
        for &Field { component, coding, lane, shift } in &self.fields {
            let Some(component) = component else { continue };
            colour[component] = match coding {
                Coding::Unorm(most) => (pixel[lane] >> shift & most) as f64 / most as f64,
                Coding::Snorm(most) => (self.scalar.real(pixel[lane]) / most as f64).max(-1.0),
                Coding::Srgb => linear_of_srgb(pixel[lane] as f64 + slack),
                Coding::Plain => self.scalar.real(pixel[lane]),
            };
        }
        self.spread(colour)
    }

    fn spread(&self, colour @ [red, ..]: Rgba) -> Rgba {
        match self.format.order {
            O::Intensity => [red; 4],
            O::Luminance => [red, red, red, colour[ALPHA]],
            _ => colour,
        }
    }

    /// The specification leaves out the alpha of `sRGB`, which is NaN here.
    pub fn border(&self) -> Rgba {
        match self.format.order {
            O::R | O::Rg | O::Rgb | O::Luminance => [0.0, 0.0, 0.0, 1.0],
            O::Srgb => [0.0, 0.0, 0.0, f64::NAN],
            _ => [0.0; 4],
        }
    }

    /// A colour to write, and for each value of the pixel all that it may then be. None stands for anything.
    pub fn draw_write(&self, dice: &mut Dice) -> (Rgba, Vec<Vec<u64>>) {
        // What the format lacks must not show.
        let (mut colour, mut lanes) = ([3.0; 4], vec![vec![0]; self.lanes()]);
        for &Field { component, coding, lane, shift } in &self.fields {
            let codes = match (component, coding) {
                (Some(component), _) => {
                    let codes;
                    (colour[component], codes) = self.draw_channel(coding, dice);
                    codes
                }
                (None, Coding::Unorm(most @ ..=3)) => (0..=most).collect(),
                (None, _) => Vec::new(),
            };
            let joined =
                lanes[lane].iter().flat_map(|rest| codes.iter().map(move |code| rest | code << shift));
            lanes[lane] = joined.collect();
        }
        (self.spread(colour), lanes)
    }

    /// It stays clear of ties, since a device's rounding may be off by 0.6 of a step.
    fn draw_channel(&self, coding: Coding, dice: &mut Dice) -> (f64, Vec<u64>) {
        let (offset, is_outside) = (dice.pick(&[-0.35, 0.0, 0.35]), dice.one_in(6));
        let wrapped = |code: i64| self.scalar.wrap(code.cast_unsigned());
        match (coding, self.scalar.float_format()) {
            (Coding::Unorm(most), _) if is_outside => dice.pick(&[(-0.25, vec![0]), (1.5, vec![most])]),
            (Coding::Srgb, _) if is_outside => dice.pick(&[(-0.25, vec![0]), (1.5, vec![255])]),
            // The specification's formula gives the least code, and its rule for reading makes that -1 too.
            (Coding::Snorm(most), _) if is_outside => {
                let least = -most.cast_signed();
                dice.pick(&[(-1.5, vec![wrapped(least - 1), wrapped(least)]), (1.5, vec![most])])
            }
            (Coding::Unorm(most), _) => {
                let code = dice.edgy(0, most as usize);
                // No rounding is specified for channels of under 8 bits.
                ((code as f64 + if most < 0xff { 0.25 } else { offset }) / most as f64, vec![code as u64])
            }
            (Coding::Snorm(most), _) => {
                let code = dice.edgy(0, 2 * most as usize) as i64 - most.cast_signed();
                ((code as f64 + offset) / most as f64, vec![wrapped(code)])
            }
            (Coding::Srgb, _) => {
                let code = dice.edgy(0, 255);
                (linear_of_srgb(code as f64 + offset), vec![code as u64])
            }
            (Coding::Plain, Some(format)) => {
                let bits = self.draw(dice, false);
                let [value, next] = [bits, bits + 1].map(|it| format.widen(it));
                // A half is rounded to the nearest, or toward zero.
                match format == FloatFormat::Half && value != 0.0 && next.is_finite() && offset != 0.0 {
                    true if offset < 0.0 => (value + (next - value) / 4.0, vec![bits]),
                    true => (next - (next - value) / 4.0, vec![bits + 1, bits]),
                    false => (value, vec![bits]),
                }
            }
            (Coding::Plain, None) => {
                let (wide, (low, high)) =
                    (colour_type(self.format), self.scalar.integer_range().into_inner());
                let value = if is_outside {
                    wide.integer(wide.wrap(dice.bits()))
                } else {
                    self.scalar.integer(self.draw(dice, false))
                };
                (value as f64, vec![wrapped(value.clamp(low, high) as i64)])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codec(order: O, channel: T) -> PixelCodec {
        PixelCodec::of(ImageFormat { order, channel })
    }

    #[test]
    fn channels_lie_where_the_specification_puts_them() {
        assert_eq!(codec(O::Argb, T::UnsignedInt8).decode(&[1, 2, 3, 4], 0.0), [2.0, 3.0, 4.0, 1.0]);
        assert_eq!(codec(O::Ra, T::SnormInt8).decode(&[0x80, 0x7f], 0.0), [-1.0, 0.0, 0.0, 1.0]);
        assert_eq!(codec(O::Rgb, T::UnormShort565).decode(&[0x07e0], 0.0), [0.0, 1.0, 0.0, 1.0]);
        assert_eq!(codec(O::Rgb, T::UnormShort555).decode(&[0xfc00], 0.0), [1.0, 0.0, 0.0, 1.0]);
        assert_eq!(codec(O::Rgba, T::UnormInt1010102).decode(&[0xffc], 0.0), [0.0, 0.0, 1.0, 0.0]);
        assert_eq!(codec(O::Intensity, T::UnormInt8).decode(&[51], 0.0), [0.2; 4]);
        let [red, green, blue, alpha] = codec(O::Sbgra, T::UnormInt8).decode(&[0, 188, 255, 51], 0.0);
        assert!((red - 1.0).abs() < 1e-12 && (green - 0.5029).abs() < 1e-4 && (blue, alpha) == (0.0, 0.2));
    }

    #[test]
    fn each_pixel_has_its_formats_size() {
        for format in formats() {
            let codec = PixelCodec::of(format);
            assert_eq!(
                Some(codec.data(vec![0; codec.lanes()]).byte_size() as usize),
                format.pixel_size(),
                "{format}"
            );
        }
    }
}
