//! The values that the CTS's tests give their functions.

use crate::value::{FloatFormat, Scalar};

/// A lone double is tried only around values whose low bits, so many of them, are zero.
pub const DOUBLE_GRID_BITS: u32 = 44;

/// Whether a function of one argument gets this value. Every half and every float is tried.
pub fn is_tried_alone(scalar: Scalar, bits: u64) -> bool {
    const REACH: u64 = 1 << 11;
    scalar != Scalar::Double || bits.wrapping_add(REACH) % (1 << DOUBLE_GRID_BITS) < 2 * REACH
}

/// Whether it is in the table that is crossed with itself for a function of several arguments.
/// `base` is the function's floating-point type.
pub fn is_tabled(scalar: Scalar, bits: u64, base: Scalar) -> bool {
    let Some(format) = scalar.float_format() else {
        let size = scalar.integer(bits).abs();
        return match base {
            Scalar::Float => matches!(size, 0..=3 | 126..=128),
            _ => matches!(size, 0..=3 | 1022..=1024) || size >= i32::MAX.into(),
        };
    };
    let size = bits & !format.sign_bit();
    let is_one_of = |values: &[f64]| values.contains(&format.widen(size));
    let is_beside = |value: f64| format.narrow(value).abs_diff(size) <= 1;
    match format {
        _ if size <= 1 || size >= format.largest() => true,
        FloatFormat::Half => is_one_of(&[1.0]) || [0x03ff, 0x0400, 0x3bff].contains(&size),
        _ => {
            size <= 7
                || size.abs_diff(format.least_normal()) <= 1
                || is_one_of(&[2.0, 2.5, 3.5, 4.0, 100.0, 1000.0])
                || [0.25, 0.5, 1.0, 1.5, 3.0].into_iter().any(is_beside)
                || [31, 32, 63, 64].into_iter().any(|exponent| is_beside(2_f64.powi(exponent)))
        }
    }
}

/// Whether random bits often give such a value: no small integer, no round number and no limit of a type.
pub fn looks_random(scalar: Scalar, bits: u64) -> bool {
    const RARE_RUN: u32 = 8;
    match scalar.float_format() {
        // There are as many draws as there are pairs of halves.
        Some(FloatFormat::Half) => true,
        Some(_) => bits.trailing_zeros() < RARE_RUN && !is_tabled(scalar, bits, scalar),
        None if scalar.bits() <= RARE_RUN => true,
        None => {
            let top = bits >> (scalar.bits() - RARE_RUN);
            top != 0 && top != (1 << RARE_RUN) - 1 && !scalar.extremes().contains(&bits)
        }
    }
}

/// The common and the geometric functions get values drawn evenly from ranges of up to 2^30.
pub fn is_moderate(value: f64) -> bool {
    (2_f64.powi(-10)..=2_f64.powi(30)).contains(&value.abs())
}
