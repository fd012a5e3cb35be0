//! The eleven scalar types, and how their bit patterns read as numbers. Memory is little-endian.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::FloatFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scalar {
    Char,
    Uchar,
    Short,
    Ushort,
    Int,
    Uint,
    Long,
    Ulong,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub const ALL: [Self; 11] = [
        Self::Char,
        Self::Uchar,
        Self::Short,
        Self::Ushort,
        Self::Int,
        Self::Uint,
        Self::Long,
        Self::Ulong,
        Self::Half,
        Self::Float,
        Self::Double,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Char => "char",
            Self::Uchar => "uchar",
            Self::Short => "short",
            Self::Ushort => "ushort",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Long => "long",
            Self::Ulong => "ulong",
            Self::Half => "half",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scalar| scalar.name() == name)
    }

    /// The size in bytes.
    pub fn size(self) -> usize {
        match self {
            Self::Char | Self::Uchar => 1,
            Self::Short | Self::Ushort | Self::Half => 2,
            Self::Int | Self::Uint | Self::Float => 4,
            Self::Long | Self::Ulong | Self::Double => 8,
        }
    }

    pub fn float_format(self) -> Option<FloatFormat> {
        match self {
            Self::Half => Some(FloatFormat::Half),
            Self::Float => Some(FloatFormat::Float),
            Self::Double => Some(FloatFormat::Double),
            _ => None,
        }
    }

    pub fn is_float(self) -> bool {
        self.float_format().is_some()
    }

    /// The signed and the unsigned integer type of this size.
    pub fn integers(self) -> [Self; 2] {
        let first = 2 * self.size().ilog2() as usize;
        [Self::ALL[first], Self::ALL[first + 1]]
    }

    pub fn bits(self) -> u32 {
        8 * self.size() as u32
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Uchar | Self::Ushort | Self::Uint | Self::Ulong)
    }

    /// Keeps the bits that fit the type.
    pub fn wrap(self, bits: u64) -> u64 {
        bits & (u64::MAX >> self.spare_bits())
    }

    fn spare_bits(self) -> usize {
        64 - 8 * self.size()
    }

    /// The value of an integer type's bit pattern.
    pub fn integer(self, bits: u64) -> i128 {
        if self.is_unsigned() {
            i128::from(bits)
        } else {
            i128::from((bits << self.spare_bits()).cast_signed() >> self.spare_bits())
        }
    }

    /// The values of an integer type.
    pub fn integer_range(self) -> RangeInclusive<i128> {
        let span = 1_i128 << (8 * self.size());
        if self.is_unsigned() { 0..=span - 1 } else { -span / 2..=span / 2 - 1 }
    }

    /// The bit patterns of the lowest and the highest finite value.
    pub fn extremes(self) -> [u64; 2] {
        match self.float_format() {
            Some(format) => [format.largest() | format.sign_bit(), format.largest()],
            None => <[i128; 2]>::from(self.integer_range().into_inner()).map(|end| self.wrap(end as u64)),
        }
    }

    /// The value as a double: exact, except for integers beyond 2^53.
    #[inline(always)]
    pub fn real(self, bits: u64) -> f64 {
        match self.float_format() {
            Some(format) => format.widen(bits),
            None => self.integer(bits) as f64,
        }
    }

    /// The bits of the nearest float, or for an integer type the low bits.
    pub fn whole(self, value: i64) -> u64 {
        self.float_format().map_or(self.wrap(value.cast_unsigned()), |format| format.narrow(value as f64))
    }

    #[inline]
    pub fn is_nan(self, bits: u64) -> bool {
        self.float_format().is_some_and(|format| format.is_nan(bits))
    }

    /// `None` if either is a NaN.
    pub fn order(self, left: u64, right: u64) -> Option<Ordering> {
        match self.float_format() {
            Some(format) => format.widen(left).partial_cmp(&format.widen(right)),
            None => Some(self.integer(left).cmp(&self.integer(right))),
        }
    }

    /// Reads a value from the start of `bytes`.
    #[inline]
    pub fn load(self, bytes: &[u8]) -> u64 {
        let mut bits = [0; 8];
        self.copy(bytes, &mut bits);
        u64::from_le_bytes(bits)
    }

    /// Writes a value to the start of `bytes`.
    #[inline]
    pub fn store(self, bits: u64, bytes: &mut [u8]) {
        self.copy(&bits.to_le_bytes(), bytes);
    }

    /// A fixed length makes each arm one move, where a variable one would call `memcpy`.
    #[inline]
    fn copy(self, from: &[u8], to: &mut [u8]) {
        match self.size() {
            1 => to[0] = from[0],
            2 => to[..2].copy_from_slice(&from[..2]),
            4 => to[..4].copy_from_slice(&from[..4]),
            _ => to[..8].copy_from_slice(&from[..8]),
        }
    }

    /// The shortest decimal text that reads back as the same value.
    pub fn decimal(self, bits: u64) -> String {
        match self.float_format() {
            None => self.integer(bits).to_string(),
            Some(format) if format.widen(bits).is_nan() => "nan".to_owned(),
            Some(FloatFormat::Double) => format!("{:?}", f64::from_bits(bits)),
            Some(format) => format!("{:?}", format.widen(bits) as f32),
        }
    }

    pub fn hex(self, bits: u64) -> String {
        format!("0x{bits:0digits$x}", digits = 2 * self.size())
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
