//! The values that implementations get wrong most often.

use std::collections::HashSet;
use std::f64::consts::{E, FRAC_PI_2, FRAC_PI_4, PI};

use super::everyday::everyday_values;
use crate::plan::{Answer, Arithmetic, Family, Oracle};
use crate::source::builtins::lower::TypedFunction;
use crate::value::{FloatFormat, Scalar};

fn distinct(scalar: Scalar, values: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut seen = HashSet::new();
    values.into_iter().map(|bits| scalar.wrap(bits)).filter(|&bits| seen.insert(bits)).collect()
}

pub(super) fn negated(scalar: Scalar, bits: u64) -> u64 {
    scalar.wrap(scalar.float_format().map_or(bits.wrapping_neg(), |format| bits ^ format.sign_bit()))
}

pub(super) fn with_negatives(scalar: Scalar, values: impl IntoIterator<Item = u64>) -> Vec<u64> {
    distinct(scalar, values.into_iter().flat_map(|bits| [bits, negated(scalar, bits)]))
}

fn around(bits: u64, reach: u64) -> impl Iterator<Item = u64> {
    (0..=2 * reach).map(move |step| bits.wrapping_sub(reach).wrapping_add(step))
}

/// Few enough to cross three ways in every lane.
pub fn core_values(scalar: Scalar) -> Vec<u64> {
    let (top, middle) = (1_u64 << (scalar.bits() - 1), 1 << (scalar.bits() / 2));
    let values = match scalar.float_format() {
        Some(format) => {
            let edges = [format.infinity(), format.quiet_nan(), format.largest(), format.least_normal(), 1];
            [0.0, 1.0, 0.5].map(|value| format.narrow(value)).into_iter().chain(edges).collect()
        }
        None => vec![0, 1, 2, 5, top - 1, top, middle, middle / 2],
    };
    with_negatives(scalar, values)
}

/// These are crossed with each other.
pub fn special_values(scalar: Scalar) -> Vec<u64> {
    let mut values = core_values(scalar);
    if let Some(format) = scalar.float_format() {
        let [one, half] = [1.0, 0.5].map(|value| format.narrow(value));
        let (whole, normal) = (2_f64.powi(format.precision() as i32), format.least_normal());
        let plain = [
            2.0,
            3.0,
            4.0,
            1.5,
            2.5,
            0.25,
            0.1,
            10.0,
            PI,
            1.0 / whole,
            whole / 2.0 - 0.5,
            whole - 1.0,
            whole,
        ];
        let far = [
            2_f64.powi(31),
            2_f64.powi(64),
            format.widen(format.largest()).sqrt(),
            format.widen(normal).sqrt(),
        ];
        values.extend(plain.into_iter().chain(far).map(|value| format.narrow(value)));
        values.extend([one - 1, one + 1, half - 1, normal - 1, normal / 2, format.infinity() - normal]);
        values.extend([format.infinity() + 1, format.sign_bit() - 1]);
    } else {
        let bits = u64::from(scalar.bits());
        let edges = [bits / 2, bits - 1, 7, 8, 15, 16, 23, 24, 31, 32].map(|power| 1_u64 << power);
        values.extend([3, 4, bits - 1, bits, bits + 1, 1 << (bits - 2), (1 << (bits - 1)) - 2, u64::MAX / 3]);
        values.extend(edges.into_iter().flat_map(|edge| [edge - 1, edge]).chain([edges[0] + 1]));
    }
    with_negatives(scalar, values)
}

/// The hard values of a lone argument.
pub fn landmarks(subject: &TypedFunction) -> Vec<u64> {
    let scalar = subject.input_types[0];
    let mut values = [special_values(scalar), everyday_values(scalar)].concat();
    match scalar.float_format() {
        None => values.extend(integer_landmarks(scalar)),
        Some(format) => {
            let own = subject.function.inputs.points.map_or(Vec::new(), |points| points(format));
            let points = float_landmarks(format).chain(own).map(|value| format.narrow(value));
            values.extend(points.flat_map(|bits| around(bits, 1)));
            values.extend(powers_of_two(format));
            values.extend(edges(subject, format).into_iter().flat_map(|bits| around(bits, 4)));
        }
    }
    with_negatives(scalar, values)
}

fn integer_landmarks(scalar: Scalar) -> Vec<u64> {
    let mut values: Vec<u64> = (0..=256).collect();
    for top in 0..scalar.bits() {
        values.extend(around(1 << top, 2));
        // Halfway between two floats: rounding down to even, up to even, and up into the next binade.
        let precisions =
            [FloatFormat::Half, FloatFormat::Float, FloatFormat::Double].map(FloatFormat::precision);
        for half in precisions.into_iter().filter_map(|precision| Some(1_u64 << top.checked_sub(precision)?))
        {
            let ties = [half, 3 * half, (1 << top) - half].map(|above| (1 << top) + above);
            values.extend(ties.into_iter().flat_map(|tie| around(tie, 1)));
        }
    }
    values
}

/// Whole numbers and ties between them, the limits of the integer types, and powers of ten.
fn float_landmarks(format: FloatFormat) -> impl Iterator<Item = f64> {
    let halves = (0..=360).map(|count| f64::from(count) / 2.0).chain([0.75, 1.25, 1.75, E]);
    let powers = (7..=64)
        .map(|power| 2_f64.powi(power))
        .flat_map(|power| [-1.5, -1.0, -0.5, 0.0, 0.5, 1.5].map(|by| power + by));
    let all = halves.chain(powers).chain((-22..=22).map(|power| 10_f64.powi(power)));
    all.filter(move |&value| value <= format.widen(format.largest()))
}

fn powers_of_two(format: FloatFormat) -> impl Iterator<Item = u64> {
    let subnormal = (0..format.precision() - 1).map(|power| 1 << power);
    subnormal.chain((format.least_normal()..=format.infinity()).step_by(format.least_normal() as usize))
}

/// The inputs at which the function's result changes its kind: where it overflows, underflows,
/// saturates, leaves its domain or stops equalling its argument. Bisection on the reference finds them.
fn edges(subject: &TypedFunction, format: FloatFormat) -> Vec<u64> {
    const MOST: usize = 64;
    let result = subject.output_types[0];
    let kind = |input: u64| {
        let value = match subject.answer(Family(0), &Arithmetic::default(), &[input], 0) {
            Answer::Bits(bits) | Answer::OneOf([bits, ..], _) => bits,
            Answer::Near(near) => result.float_format()?.narrow(near.estimate),
            _ => return None,
        };
        let (size, is_subnormal) =
            (result.real(value).abs(), result.float_format().is_some_and(|it| it.is_subnormal(value)));
        let is_limit = !result.is_float() && result.extremes().contains(&value);
        Some([
            size == 0.0,
            size == 1.0,
            size.is_infinite(),
            size.is_nan(),
            is_subnormal,
            is_limit,
            value == input,
        ])
    };
    let mut edges = Vec::new();
    for sign in [0, format.sign_bit()] {
        // Just past the powers of two, which are often special themselves.
        let posts: Vec<_> = powers_of_two(format)
            .map(|bits| sign | (bits + 1).min(format.largest()))
            .map(|it| (it, kind(it)))
            .collect();
        let mut spans: Vec<_> = posts.windows(2).rev().map(|pair| (pair[0], pair[1])).collect();
        let first = edges.len();
        while let Some((low, high)) = spans.pop().filter(|_| edges.len() - first < MOST) {
            let middle = low.0.midpoint(high.0);
            match middle == low.0 {
                _ if low.1 == high.1 => {}
                true => edges.push(middle),
                false => {
                    let middle = (middle, kind(middle));
                    spans.extend([(middle, high), (low, middle)]);
                }
            }
        }
    }
    edges
}

/// The last two are the float and the double that lie closest to a multiple of pi/2.
pub fn pi_multiples(_: FloatFormat) -> Vec<f64> {
    let closest = [16_367_173.0 * 2_f64.powi(72), 6_381_956_970_095_103.0 * 2_f64.powi(797)];
    let large = (7..60).flat_map(|power| [1.0, 3.0, 5.0].map(|odd| odd * 2_f64.powi(power) * FRAC_PI_2));
    (1..=256).map(|count| f64::from(count) * FRAC_PI_4).chain(large).chain(closest).collect()
}

/// Values of each narrower format, and the points halfway between them, in every binade.
pub fn narrower_ties(format: FloatFormat) -> Vec<f64> {
    let narrower =
        [FloatFormat::Half, FloatFormat::Float].into_iter().filter(|it| it.precision() < format.precision());
    let ties = |narrow: FloatFormat| {
        let lower_ends =
            powers_of_two(narrow).flat_map(|bits| around(bits, 1)).filter(move |&it| it < narrow.infinity());
        lower_ends
            .map(move |bits| narrow.widen(bits))
            .flat_map(move |low| [low, low + narrow.gap_at(low) / 2.0])
    };
    narrower.flat_map(ties).collect()
}
