//! Images and samplers. Each enum's discriminant is the OpenCL constant that it stands for.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::SkipReason;
use crate::device::{Device, DeviceLimits, Version};

/// Declares an enum of OpenCL constants, with a table of their names less the `CL_` prefix.
macro_rules! constants {
    ($name:ident { $($variant:ident = $value:literal $text:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $($variant = $value,)+
        }

        impl $name {
            #[allow(dead_code, reason = "tests cannot name every enum")]
            pub const NAMED: &[(&str, Self)] = &[$(($text, Self::$variant),)+];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $text,)+
                })
            }
        }
    };
}

constants!(ChannelOrder {
    R = 0x10B0 "R",
    A = 0x10B1 "A",
    Rg = 0x10B2 "RG",
    Ra = 0x10B3 "RA",
    Rgb = 0x10B4 "RGB",
    Rgba = 0x10B5 "RGBA",
    Bgra = 0x10B6 "BGRA",
    Argb = 0x10B7 "ARGB",
    Intensity = 0x10B8 "INTENSITY",
    Luminance = 0x10B9 "LUMINANCE",
    Rx = 0x10BA "Rx",
    Rgx = 0x10BB "RGx",
    Rgbx = 0x10BC "RGBx",
    Depth = 0x10BD "DEPTH",
    Srgb = 0x10BF "sRGB",
    Srgbx = 0x10C0 "sRGBx",
    Srgba = 0x10C1 "sRGBA",
    Sbgra = 0x10C2 "sBGRA",
    Abgr = 0x10C3 "ABGR",
});

constants!(ChannelType {
    SnormInt8 = 0x10D0 "SNORM_INT8",
    SnormInt16 = 0x10D1 "SNORM_INT16",
    UnormInt8 = 0x10D2 "UNORM_INT8",
    UnormInt16 = 0x10D3 "UNORM_INT16",
    UnormShort565 = 0x10D4 "UNORM_SHORT_565",
    UnormShort555 = 0x10D5 "UNORM_SHORT_555",
    UnormInt101010 = 0x10D6 "UNORM_INT_101010",
    SignedInt8 = 0x10D7 "SIGNED_INT8",
    SignedInt16 = 0x10D8 "SIGNED_INT16",
    SignedInt32 = 0x10D9 "SIGNED_INT32",
    UnsignedInt8 = 0x10DA "UNSIGNED_INT8",
    UnsignedInt16 = 0x10DB "UNSIGNED_INT16",
    UnsignedInt32 = 0x10DC "UNSIGNED_INT32",
    HalfFloat = 0x10DD "HALF_FLOAT",
    Float = 0x10DE "FLOAT",
    UnormInt1010102 = 0x10E0 "UNORM_INT_101010_2",
});

constants!(ImageKind {
    Plane = 0x10F1 "2d",
    Volume = 0x10F2 "3d",
    PlaneArray = 0x10F3 "2d_array",
    Row = 0x10F4 "1d",
    RowArray = 0x10F5 "1d_array",
    RowBuffer = 0x10F6 "1d_buffer",
});

constants!(Access {
    ReadOrWrite = 1 "READ_WRITE",
    WriteOnly = 2 "WRITE_ONLY",
    ReadOnly = 4 "READ_ONLY",
    ReadAndWrite = 0x1000 "KERNEL_READ_AND_WRITE",
});

constants!(Addressing {
    None = 0x1130 "none",
    ClampToEdge = 0x1131 "clamp_to_edge",
    Clamp = 0x1132 "clamp",
    Repeat = 0x1133 "repeat",
    MirroredRepeat = 0x1134 "mirrored_repeat",
});

constants!(Filter {
    Nearest = 0x1140 "nearest",
    Linear = 0x1141 "linear",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageFormat {
    pub order: ChannelOrder,
    pub channel: ChannelType,
}

/// A format as a driver lists it, which may be one that no test can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FormatCodes {
    pub order: u32,
    pub channel: u32,
}

impl From<ImageFormat> for FormatCodes {
    fn from(format: ImageFormat) -> Self {
        Self { order: format.order as u32, channel: format.channel as u32 }
    }
}

impl fmt::Display for FormatCodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of_sharing = [(0x10BE, "DEPTH_STENCIL"), (0x10DF, "UNORM_INT24")];
        let orders = ChannelOrder::NAMED.iter().map(|it| (it.1 as u32, it.0));
        let names = orders.chain(ChannelType::NAMED.iter().map(|it| (it.1 as u32, it.0))).chain(of_sharing);
        let name = |code| {
            names.clone().find(|it| it.0 == code).map_or(format!("{code:#x}"), |it| format!("CL_{}", it.1))
        };
        write!(f, "{} {}", name(self.order), name(self.channel))
    }
}

impl ImageKind {
    /// Without an array's layers.
    pub fn dimensions(self) -> usize {
        match self {
            Self::Row | Self::RowArray | Self::RowBuffer => 1,
            Self::Plane | Self::PlaneArray => 2,
            Self::Volume => 3,
        }
    }

    /// With an array's layers.
    pub fn axes(self) -> usize {
        self.dimensions() + usize::from(matches!(self, Self::RowArray | Self::PlaneArray))
    }
}

impl ImageFormat {
    /// The bytes in one pixel. `None` where a packed type and the order do not go together.
    pub fn pixel_size(self) -> Option<usize> {
        use ChannelOrder as O;
        use ChannelType as T;
        let channel_size = match self.channel {
            T::UnormShort565 | T::UnormShort555 => {
                return matches!(self.order, O::Rgb | O::Rgbx).then_some(2);
            }
            T::UnormInt101010 => return matches!(self.order, O::Rgb | O::Rgbx).then_some(4),
            T::UnormInt1010102 => return (self.order == O::Rgba).then_some(4),
            T::SnormInt8 | T::UnormInt8 | T::SignedInt8 | T::UnsignedInt8 => 1,
            T::SnormInt16 | T::UnormInt16 | T::SignedInt16 | T::UnsignedInt16 | T::HalfFloat => 2,
            T::SignedInt32 | T::UnsignedInt32 | T::Float => 4,
        };
        match self.order {
            O::R | O::A | O::Rx | O::Intensity | O::Luminance | O::Depth => Some(channel_size),
            O::Rg | O::Ra | O::Rgx => Some(2 * channel_size),
            O::Srgb => Some(3 * channel_size),
            O::Rgba | O::Bgra | O::Argb | O::Abgr | O::Srgbx | O::Srgba | O::Sbgra => Some(4 * channel_size),
            O::Rgb | O::Rgbx => None,
        }
    }
}

impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FormatCodes::from(*self).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub kind: ImageKind,
    /// The region as OpenCL counts it: an array's layers follow its last dimension, and the rest is 1.
    pub extent: [u64; 3],
    pub format: ImageFormat,
    pub access: Access,
    pub pitches: Pitches,
}

/// In bytes, of the host memory that an image is created from and read into. `None` is tight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pitches {
    pub row: Option<u64>,
    pub slice: Option<u64>,
}

impl Pitches {
    pub fn are_given(self) -> bool {
        self != Self::default()
    }

    /// The row's and the slice's as OpenCL takes them, where 0 is tight.
    pub fn or_zero(self) -> [u64; 2] {
        [self.row, self.slice].map(|pitch| pitch.unwrap_or(0))
    }
}

impl Image {
    /// Whether the device's version of OpenCL has such images at all.
    pub fn admit(&self, device: &Device) -> Result<(), SkipReason> {
        let needed = match self.kind {
            _ if self.access == Access::ReadAndWrite => Version::V2_0,
            ImageKind::Plane | ImageKind::Volume => Version::V1_0,
            _ => Version::V1_2,
        };
        if device.api_version() < needed {
            Err(SkipReason::Lacks(format!("OpenCL {needed}, for this kind of image")))
        } else {
            Ok(())
        }
    }

    /// Whether every version and profile of OpenCL has it among the formats that a device must offer.
    pub fn is_required_of_every_device(&self) -> bool {
        self.kind == ImageKind::Plane
            && matches!(self.access, Access::ReadOnly | Access::WriteOnly | Access::ReadOrWrite)
            && self.format.order == ChannelOrder::Rgba
            && self.format.pixel_size().is_some()
            && !matches!(
                self.format.channel,
                ChannelType::SnormInt8 | ChannelType::SnormInt16 | ChannelType::UnormInt1010102
            )
    }

    pub fn fits(&self, limits: &DeviceLimits) -> bool {
        let [width, height] = limits.image_2d;
        let most = match self.kind {
            ImageKind::Row => [width, 1, 1],
            ImageKind::RowBuffer => [limits.image_buffer_pixels, 1, 1],
            ImageKind::RowArray => [width, limits.image_layers, 1],
            ImageKind::Plane => [width, height, 1],
            ImageKind::PlaneArray => [width, height, limits.image_layers],
            ImageKind::Volume => limits.image_3d,
        };
        self.extent.iter().zip(most).all(|(&size, most)| size <= most)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampler {
    pub normalized: bool,
    pub addressing: Addressing,
    pub filter: Filter,
}
