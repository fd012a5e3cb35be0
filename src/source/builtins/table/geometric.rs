//! The geometric functions, whose limits grow with the width `n` (7.4). A row has four lanes of each
//! argument, and a narrower form takes the first few.

use super::FLOATS;
use crate::plan::{Answer, Precise};
use crate::source::builtins::call::{Call, NO_LIMIT, UlpLimits};
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{ArgumentWidth, Function, Group, Shape};
use crate::source::builtins::inputs::aims;
use crate::source::builtins::reference::big::{self, big};
use crate::source::builtins::reference::special::scaled_length;
use crate::value::{FloatFormat, Scalar};

const GEOMETRIC: Group = Group { name: "geometric", section: "6.15.5", cts: CtsTest::Geometric };
const LANES: usize = 4;

/// The most ULP for float, double and half, given `n`.
type ErrorLimit = fn(f64) -> [f64; 3];

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    use ArgumentWidth::{Scalar as One, Vector};
    let fast = |row: Function| Function { types: &[Scalar::Float], ..row };
    vec![
        row("cross",     &["p0", "p1"], Vector, cross).shaped(Shape::Whole { widths: &[3, 4], gives: Vector }),
        row("dot",       &["p0", "p1"], One,    dot),
        row("distance",  &["p0", "p1"], One,    |call| length(call, |n| [2.5 + 2.0 * n, 5.5 + 2.0 * n, 2.0 * n])).precisely(precise_length),
        row("length",    &["p"],        One,    |call| length(call, |n| [2.75 + 0.5 * n, 5.5 + n, 0.25 + 0.5 * n])).precisely(precise_length),
        row("normalize", &["p"],        Vector, |call| normalize(call, |n| [2.0 + n, 4.5 + n, 1.0 + n])).precisely(precise_direction),
        fast(row("fast_distance",  &["p0", "p1"], One,    |call| unscaled(call, length(call, |n| [8191.5 + 2.0 * n; 3])))),
        fast(row("fast_length",    &["p"],        One,    |call| unscaled(call, length(call, |n| [8191.5 + n; 3])))),
        fast(row("fast_normalize", &["p"],        Vector, |call| unscaled(call, normalize(call, |n| [8192.0 + n; 3])))),
    ]
}

fn row(
    name: &str,
    parameters: &[&'static str],
    gives: ArgumentWidth,
    answer: fn(&Call) -> Answer,
) -> Function {
    let within_width =
        move |call: &Call| if call.output < call.variant.width { answer(call) } else { Answer::Anything };
    Function::new(GEOMETRIC, name, FLOATS, parameters, within_width)
        .shaped(Shape::Whole { widths: &[1, 2, 3, 4], gives })
        .aimed(aims::common_scale)
        .bounded(has_exact_length)
}

/// Whether the lanes that are not zero are one or four of the same size. Of four squares or fewer,
/// only those add up to the square of a power of two.
fn has_exact_length(call: &Call, _: f64) -> bool {
    let ([first, second], vector) =
        ([0, 1].map(|which| argument(call, which, call.variant.width)), vector(call));
    let is_exact = |at: usize| first[at] - vector[at] == second[at] && vector[at] + second[at] == first[at];
    let zeros = vector.iter().filter(|&&lane| lane == 0.0).count();
    (0..LANES).all(is_exact)
        && (zeros == LANES - 1 || vector.iter().all(|lane| lane.abs() == vector[0].abs()))
}

/// An argument, with zeros in the lanes that the form lacks.
fn argument(call: &Call, which: usize, width: usize) -> [f64; LANES] {
    let is_there = |lane| lane < width && which * LANES < call.inputs.len();
    std::array::from_fn(|lane| if is_there(lane) { call.real(which * LANES + lane) } else { 0.0 })
}

/// The one argument, or the difference of the two.
fn vector(call: &Call) -> [f64; LANES] {
    let [first, second] = [0, 1].map(|which| argument(call, which, call.variant.width));
    std::array::from_fn(|lane| first[lane] - second[lane])
}

fn limits(call: &Call, growth: ErrorLimit) -> UlpLimits {
    let [float, double, half] = growth(call.variant.width as f64);
    UlpLimits::new([float, NO_LIMIT, double, half, NO_LIMIT])
}

/// The tolerance is `epsilons` times the square of the largest operand. The specification gives
/// double the epsilon of float.
fn sum_of_products(call: &Call, [a, b]: [[f64; LANES]; 2], exact: f64, epsilons: f64) -> Answer {
    let format = call.format();
    let largest = a.iter().chain(&b).fold(0.0, |largest, lane| lane.abs().max(largest));
    let may_overflow = LANES as f64 * largest * largest >= format.widen(format.largest());
    if may_overflow || exact.is_nan() || (call.arithmetic.is_embedded && format != FloatFormat::Double) {
        return Answer::Anything;
    }
    let epsilon = if format == FloatFormat::Half { format.gap_at(1.0) } else { f32::EPSILON.into() };
    let underflow = format.widen(if call.departures().flushes { format.least_normal() } else { 1 });
    Answer::Within { exact, tolerance: epsilons * (largest * largest * epsilon + underflow) }
}

fn dot(call: &Call) -> Answer {
    let width = call.variant.width;
    let [a, b] = [0, 1].map(|which| argument(call, which, width));
    sum_of_products(call, [a, b], a.iter().zip(b).map(|(a, b)| a * b).sum(), (2 * width - 1) as f64)
}

fn cross(call: &Call) -> Answer {
    if call.output == 3 {
        return call.any_zero();
    }
    let ([a, b], [j, k]) =
        ([0, 1].map(|which| argument(call, which, 3)), [1, 2].map(|by| (call.output + by) % 3));
    sum_of_products(call, [a, b], a[j] * b[k] - a[k] * b[j], 3.0)
}

fn length(call: &Call, growth: ErrorLimit) -> Answer {
    let (vector, format) = (vector(call), call.format());
    let has = |test: &dyn Fn(f64) -> bool| vector.into_iter().any(test);
    let is_flushable = |lane: f64| lane != 0.0 && lane.abs() < format.widen(format.least_normal());
    // Unlike `hypot` and `normalize`, these have no rule for a NaN.
    if has(&f64::is_nan) || (call.departures().flushes && has(&is_flushable)) {
        return Answer::Anything;
    }
    let (size, exponent) = scaled_length(&vector);
    call.near(libm::scalbn(size, exponent), 4.0, limits(call, growth))
}

fn normalize(call: &Call, growth: ErrorLimit) -> Answer {
    let mut vector = vector(call);
    if vector.iter().any(|lane| lane.is_nan()) {
        return call.prescribed(f64::NAN);
    }
    if vector.iter().all(|&lane| lane == 0.0) {
        return call.prescribed(call.real(call.output));
    }
    if vector.iter().any(|lane| lane.is_infinite()) {
        vector = vector.map(|lane| f64::from(lane.is_infinite()).copysign(lane));
    }
    let ((size, exponent), (fraction, own_exponent)) =
        (scaled_length(&vector), libm::frexp(vector[call.output]));
    call.near(libm::scalbn(fraction / size, own_exponent - exponent), 4.0, limits(call, growth))
}

/// The `fast_` functions square their lanes as they are, and may flush the sum or a square.
fn unscaled(call: &Call, answer: Answer) -> Answer {
    let squares = vector(call).map(|lane| lane * lane);
    let (sum, least) = (squares.iter().sum::<f64>(), f64::from(f32::MIN_POSITIVE));
    let may_lose_a_square = call.departures().flushes && squares.iter().any(|&it| it != 0.0 && it < least);
    let is_in_range = (2.0 * least..f64::from(f32::MAX) / 2.0).contains(&sum);
    match sum {
        // Their limits apply even here, so the sign of the zero is free.
        0.0 => call.any_zero(),
        _ if is_in_range && !may_lose_a_square => answer,
        _ => Answer::Anything,
    }
}

fn big_length(call: &Call) -> Option<big::Big> {
    let [first, second] = [0, 1].map(|which| argument(call, which, call.variant.width));
    big::length(first.into_iter().zip(second).map(|(a, b)| Some(big(a)? - big(b)?)))
}

fn precise_length(call: &Call) -> Option<Precise> {
    big::precise(big_length(call)?)
}

fn precise_direction(call: &Call) -> Option<Precise> {
    big::precise(big(call.real(call.output))? / big_length(call)?)
}
