//! The four rounding modes, and sums that can be rounded twice without harm.

use std::cmp::Ordering;

use crate::value::FloatFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// The suffixes of a function's name. With none, the function has a default.
    pub const SUFFIXES: [(&str, Option<Self>); 5] = [
        ("", None),
        ("_rte", Some(Self::Nearest)),
        ("_rtz", Some(Self::TowardZero)),
        ("_rtp", Some(Self::Up)),
        ("_rtn", Some(Self::Down)),
    ];

    pub fn to_whole(self, value: f64) -> f64 {
        match self {
            Self::Nearest => value.round_ties_even(),
            Self::TowardZero => value.trunc(),
            Self::Up => value.ceil(),
            Self::Down => value.floor(),
        }
    }

    pub fn real(self, format: FloatFormat, value: f64) -> u64 {
        let nearest = format.narrow(value);
        let size = format.widen(nearest).abs().partial_cmp(&value.abs());
        self.correct(format, nearest, size.unwrap_or(Ordering::Equal))
    }

    pub fn integer(self, format: FloatFormat, value: i128) -> u64 {
        // By way of a double, a float would be rounded twice. A half has overflowed by then.
        let nearest =
            format.narrow(if format == FloatFormat::Float { f64::from(value as f32) } else { value as f64 });
        self.correct(format, nearest, (format.widen(nearest).abs() as u128).cmp(&value.unsigned_abs()))
    }

    /// `size` is how the magnitude of `nearest` compares with that of the exact value.
    fn correct(self, format: FloatFormat, nearest: u64, size: Ordering) -> u64 {
        let is_away = match (self, nearest & format.sign_bit() != 0) {
            (Self::Nearest, _) => return nearest,
            (Self::Up, false) | (Self::Down, true) => true,
            _ => false,
        };
        match size {
            Ordering::Less if is_away => nearest + 1,
            Ordering::Greater if !is_away => nearest - 1,
            _ => nearest,
        }
    }
}

/// `a + b`, fit to be rounded to `format`. For half and float it is rounded to odd, which keeps the
/// fact that it was inexact.
pub fn sum(format: FloatFormat, a: f64, b: f64) -> f64 {
    let sum = a + b;
    let part_of_b = sum - a;
    let lost = (a - (sum - part_of_b)) + (b - part_of_b);
    match lost.partial_cmp(&0.0) {
        _ if format == FloatFormat::Double || sum.to_bits() % 2 == 1 => sum,
        Some(Ordering::Greater) => sum.next_up(),
        Some(Ordering::Less) => sum.next_down(),
        _ => sum,
    }
}

/// `a * b + c`, fit to be rounded to `format`. A double holds the product of two floats exactly.
pub fn fused(format: FloatFormat, [a, b, c]: [f64; 3]) -> f64 {
    if format == FloatFormat::Double { libm::fma(a, b, c) } else { sum(format, a * b, c) }
}
