//! The common functions, with the limits of 7.4.

use super::FLOATS;
use super::math_exact::extreme;
use crate::plan::Answer;
use crate::source::builtins::call::{Call, UlpLimits};
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group};
use crate::source::builtins::inputs::aims;
use crate::source::builtins::reference::big::{self, Big, pi};
use crate::value::FloatFormat;

const COMMON: Group = Group { name: "common", section: "6.15.4", cts: CtsTest::Common };

/// 180/pi and pi/180, each as a double and what that leaves over.
const DEGREES: [f64; 2] = [57.295_779_513_082_32, -1.987_849_567_057_628_3e-15];
const RADIANS: [f64; 2] = [0.017_453_292_519_943_295, 2.948_652_270_870_168_7e-19];

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    vec![
        row("clamp",      &["x", "minval", "maxval"], clamp).mixing(&[&[1, 2]]).aimed(aims::ordered_bounds),
        row("degrees",    &["x"],                     |call| scaled(call, DEGREES)).precisely(big::unary(|_| true, |x| x * Big::from(180) / pi())),
        row("radians",    &["x"],                     |call| scaled(call, RADIANS)).precisely(big::unary(|_| true, |x| x * pi() / Big::from(180))),
        row("max",        &["x", "y"],                |call| finite_extreme(call, f64::max)).mixing(&[&[1]]),
        row("min",        &["x", "y"],                |call| finite_extreme(call, f64::min)).mixing(&[&[1]]),
        row("mix",        &["x", "y", "a"],           mix).mixing(&[&[2]]).aimed(aims::blend),
        row("sign",       &["x"],                     sign),
        row("smoothstep", &["edge0", "edge1", "x"],   smoothstep).mixing(&[&[0, 1]]).aimed(aims::between_edges),
        row("step",       &["edge", "x"],             |call| if call.real(1) < call.real(0) { call.any_zero() } else { call.exact(1.0) }).mixing(&[&[0]]),
    ]
}

fn row(name: &str, parameters: &[&'static str], answer: fn(&Call) -> Answer) -> Function {
    Function::new(COMMON, name, FLOATS, parameters, answer)
}

/// Where the value is zero, any zero among the arguments may be the one that `fmin` and `fmax` keep.
fn clamp(call: &Call) -> Answer {
    // Rust's `max` may turn a signalling NaN into a quiet one rather than pass over it.
    let [x, low, high] = call.reals().map(|value| if value.is_nan() { f64::NAN } else { value });
    let value = x.max(low).min(high);
    let has = |zero: f64| [x, low, high].iter().any(|it| it.to_bits() == zero.to_bits());
    match value {
        _ if low > high => Answer::Anything,
        0.0 if has(0.0) && has(-0.0) => call.any_zero(),
        _ => call.exact(value),
    }
}

fn scaled(call: &Call, [high, low]: [f64; 2]) -> Answer {
    let x = call.real(0);
    // The rule that a NaN gives a NaN covers only the maths functions (7.5).
    if x.is_nan() {
        return Answer::Anything;
    }
    let estimate = if x.is_finite() { libm::fma(x, high, x * low).copysign(x) } else { x };
    // Among the subnormals the small product is rounded as coarsely as the whole.
    let doubt = if (x * low).is_normal() { 0.51 } else { 1.0 };
    call.near(estimate, doubt, UlpLimits::new([2.0; 5]))
}

fn finite_extreme(call: &Call, pick: fn(f64, f64) -> f64) -> Answer {
    let operands = call.reals();
    if operands.iter().all(|it| it.is_finite()) { extreme(call, operands, pick) } else { Answer::Anything }
}

fn sign(call: &Call) -> Answer {
    match call.real(0) {
        x if x.is_nan() => call.any_zero(),
        x => call.exact(if x == 0.0 { x } else { x.signum() }),
    }
}

/// Whether the formulas of 6.15.4 can take the difference of any two of these without overflow.
fn are_tame(call: &Call, values: &[f64]) -> bool {
    values.iter().all(|value| value.abs() < call.format().widen(call.format().largest()) / 2.0)
}

/// Elsewhere the accuracy of `mix` and `smoothstep` is left to the implementation.
fn has_tolerance(call: &Call) -> bool {
    call.format() == FloatFormat::Float && !call.arithmetic.is_embedded
}

fn mix(call: &Call) -> Answer {
    let [x, y, a] = call.reals();
    let (exact, size) = (x + (y - x) * a, x.abs().max(y.abs()));
    if !has_tolerance(call) || !(0.0..=1.0).contains(&a) || !are_tame(call, &[x, y]) {
        return Answer::Anything;
    }
    // Beyond a thousand or so, the rounding of the specification's own formula exceeds its tolerance.
    Answer::Within { exact, tolerance: (3.0 * f64::from(f32::EPSILON) * size).max(1e-3) }
}

fn smoothstep(call: &Call) -> Answer {
    let (operands @ [low, high, x], format) = (call.reals(), call.format());
    let is_lost = call.departures().flushes && high - low < format.widen(format.least_normal()) * 1e6;
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    let exact = t * t * (3.0 - 2.0 * t);
    match has_tolerance(call) {
        _ if low >= high || !are_tame(call, &operands) || is_lost => Answer::Anything,
        true => Answer::Within { exact, tolerance: 1e-5 },
        false if x <= low || x >= high => Answer::Within { exact, tolerance: 0.0 },
        false => Answer::Anything,
    }
}
