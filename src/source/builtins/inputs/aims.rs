//! Random rows that land where a function of several arguments is hard. Chance alone would almost
//! never make a product cancel, a power graze the overflow edge or a quotient fall on a tie.

use std::f64::consts::FRAC_PI_2;

use super::Draw;
use crate::source::builtins::function::WIDEST;
use crate::value::{FloatFormat, Scalar};

fn format_of(base: Scalar) -> FloatFormat {
    base.float_format().unwrap_or(FloatFormat::Double)
}

fn about(draw: &mut Draw, format: FloatFormat, value: f64) -> u64 {
    draw.nudged(format.narrow(value))
}

/// The power of two of a result: at the overflow edge, among the subnormals, or anywhere.
fn result_exponent(draw: &mut Draw, format: FloatFormat) -> f64 {
    let (lowest, highest) = format.exponents().into_inner();
    let least = lowest - format.precision() as i32;
    match draw.below(4) {
        0 => f64::from(draw.pick(&[highest + 1, lowest, least])),
        1 => f64::from(draw.between(least - 1, lowest + 1)) + draw.unit(),
        2 => f64::from(draw.between(highest - 1, highest + 1)) + draw.unit(),
        _ => f64::from(draw.between(lowest, highest)) + draw.unit(),
    }
}

pub fn near_pi_multiple(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let value = draw.sign() * draw.magnitude(format_of(base).precision()) as f64 * FRAC_PI_2;
    row[0] = about(draw, format_of(base), value);
}

pub fn near_half_integer(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let Some(format) = base.float_format() else { return };
    let value = draw.sign() * draw.magnitude(format.precision() + 2) as f64 / draw.pick(&[2.0, 4.0]);
    row[0] = about(draw, format, value);
}

/// For `pow` and `powr`.
pub fn power(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    if draw.one_in(4) {
        row[0] = format.narrow(1.0 + draw.real(-(format.precision() as i32), -1));
    }
    let x = format.widen(row[0]);
    let y = result_exponent(draw, format) / x.abs().log2();
    row[1] = if x < 0.0 { format.narrow(y.round()) } else { about(draw, format, y) };
}

pub fn integer_power(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    let n = draw.sign() * (1 + draw.magnitude(format.precision().min(30))) as f64;
    let x = draw.sign() * (result_exponent(draw, format) / n).exp2();
    [row[0], row[1]] = [about(draw, format, x), n as i64 as u64];
}

pub fn small_root(draw: &mut Draw, _: Scalar, row: &mut [u64]) {
    row[1] = draw.between(-40, 40) as u64;
}

pub fn scaling(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let exponent = libm::frexp(format_of(base).widen(row[0])).1;
    row[1] = (result_exponent(draw, format_of(base)) as i32 - exponent + 1) as u64;
}

/// A whole quotient, or one halfway between two.
pub fn quotient(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    if draw.one_in(2) {
        row[1] &= u64::MAX << (format.precision() * 2 / 3);
    }
    let times = draw.sign() * draw.magnitude(format.precision() / 2) as f64 / 2.0;
    row[0] = about(draw, format, times * format.widen(row[1]));
}

pub fn product(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    let y = (result_exponent(draw, format) - format.widen(row[0]).abs().log2()).exp2() * draw.sign();
    row[1] = about(draw, format, y);
}

pub fn ratio(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    let exponent = if draw.one_in(2) { result_exponent(draw, format) } else { draw.real(-3, 2) };
    let x = (exponent + format.widen(row[1]).abs().log2()).exp2() * draw.sign();
    row[0] = about(draw, format, x);
}

/// An addend that cancels the product, or that only just tips its rounding.
pub fn multiply_add(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    match draw.below(4) {
        0 => product(draw, base, row),
        // Short factors give a product that often lies on a tie.
        1 => row[..2].iter_mut().for_each(|factor| *factor &= u64::MAX << (format.precision() / 2 - 1)),
        _ => {}
    }
    let (exact, reach) = (format.widen(row[0]) * format.widen(row[1]), format.precision() as i32);
    let scale = if draw.one_in(2) { -1.0 } else { draw.real(-3 * reach, reach + 2) };
    row[2] = about(draw, format, scale * exact);
}

pub fn blend(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    let values = match draw.below(3) {
        0 => [draw.between(-16, 16), draw.between(-16, 16), draw.between(0, 8)]
            .map(f64::from)
            .map(|it| it / 8.0),
        1 => [draw.real(-6, 6), draw.real(-6, 6), draw.unit()],
        _ => [format.widen(row[0]), format.widen(row[1]), draw.unit()],
    };
    row.copy_from_slice(&values.map(|value| format.narrow(value)));
}

/// Two edges in order, and a value between or just outside them.
pub fn between_edges(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    order(base, &mut row[..2]);
    let [low, high] = [row[0], row[1]].map(|bits| format.widen(bits));
    let share = 1.2 * draw.unit() - 0.1;
    row[2] = format.narrow(low + (high - low) * share);
}

pub fn ordered_bounds(_: &mut Draw, base: Scalar, row: &mut [u64]) {
    order(base, &mut row[1..]);
}

fn order(base: Scalar, pair: &mut [u64]) {
    let is_reversed = match base.is_float() {
        true => base.real(pair[0]) > base.real(pair[1]),
        false => base.integer(pair[0]) > base.integer(pair[1]),
    };
    if is_reversed {
        pair.swap(0, 1);
    }
}

/// Values of about one size, which may be any; the second half of them often close to the first.
pub fn common_scale(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let format = format_of(base);
    let exponent = if draw.one_in(2) { result_exponent(draw, format) as i32 } else { draw.between(-7, 7) };
    let (exponent, spread) = (exponent / draw.pick(&[1, 2]), draw.pick(&[0, 2, 12]));
    row.iter_mut().for_each(|value| *value = format.narrow(draw.real(exponent - spread, exponent)));
    if draw.one_in(4) {
        let (first, second) = row.split_at_mut(row.len() / 2);
        second
            .iter_mut()
            .zip(first)
            .for_each(|(near, value)| *near = *value ^ draw.magnitude(format.precision() - 1));
    }
}

/// A product at the edge of the type, or of its lower half, and an addend that brings it back or takes it over.
pub fn integer_product(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let (low, high) = base.integer_range().into_inner();
    let edge = draw.pick(&[low, high, high + 1, 2 * low, 2 * high, high - low + 1]);
    let factor = base.integer(row[0]);
    row[1] = base.wrap(draw.nudged(edge.checked_div(factor).unwrap_or(0) as u64));
    if let [_, other, addend] = row
        && draw.one_in(2)
    {
        let gap = draw.pick(&[low, high]).wrapping_sub(factor.wrapping_mul(base.integer(*other)));
        *addend = draw.nudged(gap as u64);
    }
}

pub fn within_24_bits(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    for factor in &mut row[..2] {
        let top = (*factor << 40) >> draw.pick(&[0, 0, 8]);
        *factor = if base.is_unsigned() { top >> 40 } else { (top.cast_signed() >> 40).cast_unsigned() };
    }
}

/// A dividend at or beside a multiple of the divisor.
pub fn integer_quotient(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let (dividend, divisor) = (base.integer(row[0]), base.integer(row[1]));
    row[0] = draw.nudged((dividend - dividend.checked_rem(divisor).unwrap_or(0)) as u64);
}

/// Lanes whose top bits all agree, but for one at most.
pub fn unanimous(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    let top = 1 << (base.bits() - 1);
    let shared = draw.bits() & top;
    row.iter_mut().for_each(|value| *value = *value & !top | shared);
    if let Some(odd_one) = row.get_mut(draw.below(2 * row.len() as u64) as usize) {
        *odd_one ^= top;
    }
}

pub fn uniform_bits(draw: &mut Draw, _: Scalar, row: &mut [u64]) {
    row.fill_with(|| draw.bits());
}

/// Distinct values, and often a mask of the kinds that have instructions of their own: a broadcast,
/// a rotation, a reversal, a stride, a swap within groups, or an interleaving.
pub fn regular_mask(draw: &mut Draw, base: Scalar, row: &mut [u64]) {
    uniform_bits(draw, base, row);
    let (kind, step, ignored_bits) =
        (draw.below(6), draw.pick(&[0, 1, 1, 2, 2, 3, 4, u64::MAX]), draw.pick(&[0, 0, !31]));
    let (start, width) = (draw.magnitude(5), draw.pick(&[0, 2, 4, 8, 16]));
    for (lane, mask) in (0_u64..).zip(row.rchunks_mut(WIDEST).next().unwrap_or_default()) {
        let picked = match kind {
            0..=2 => lane.wrapping_mul(step).wrapping_add(start),
            3 => lane ^ start,
            4 => lane / 2 + lane % 2 * width + start,
            _ => *mask,
        };
        *mask = *mask & ignored_bits | picked & 31;
    }
}
