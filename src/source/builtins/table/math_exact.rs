//! The maths functions that are exact or correctly rounded (7.4).

use super::FLOATS;
use super::math::{INT, MANY_ROWS, MATH};
use crate::plan::{Answer, Clause};
use crate::source::builtins::call::Call;
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, ParameterType};
use crate::source::builtins::inputs::aims;
use crate::source::builtins::reference::{fused, special, sum};
use crate::value::FloatFormat;

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    let whole = |name, round| exact(name, round).aimed(aims::near_half_integer);
    let modulus = |row: Function| row.aimed(aims::quotient);
    vec![
        whole("ceil",  f64::ceil),
        whole("floor", f64::floor),
        whole("rint",  f64::round_ties_even),
        whole("round", f64::round),
        whole("trunc", f64::trunc),
        exact("fabs",  f64::abs),
        exact("logb",  special::logb),
        row("copysign",  &["x", "y"],      copysign),
        row("fdim",      &["x", "y"],      fdim),
        row("fma",       &["a", "b", "c"], |call| call.rounded(fused(call.format(), call.reals()))).aimed(aims::multiply_add).sampled(MANY_ROWS),
        row("fmax",      &["x", "y"],      |call| extreme(call, call.reals(), f64::max)).mixing(&[&[1]]),
        row("fmin",      &["x", "y"],      |call| extreme(call, call.reals(), f64::min)).mixing(&[&[1]]),
        modulus(row("fmod",      &["x", "y"], |call| call.exact(libm::fmod(call.real(0), call.real(1))))),
        modulus(row("remainder", &["x", "y"], |call| call.exact(libm::remainder(call.real(0), call.real(1))))),
        modulus(row("remquo",    &["x", "y"], remquo)).storing("quo", INT).with_few_pointers().sampled(MANY_ROWS / 8),
        row("fract",     &["x"],           fract).storing("iptr", ParameterType::Base),
        row("frexp",     &["x"],           frexp).storing("exponent", INT),
        row("ilogb",     &["x"],           ilogb).giving(INT),
        row("ldexp",     &["x", "k"],      ldexp).taking(1, INT).mixing(&[&[1]]).aimed(aims::scaling).sampled(MANY_ROWS),
        row("mad",       &["a", "b", "c"], mad).aimed(aims::multiply_add).in_cts(CtsTest::Unchecked),
        row("maxmag",    &["x", "y"],      |call| by_magnitude(call, f64::max)),
        row("minmag",    &["x", "y"],      |call| by_magnitude(call, f64::min)),
        row("modf",      &["x"],           modf).storing("iptr", ParameterType::Base),
        row("nan",       &["nancode"],     |call| call.exact(f64::NAN)).taking(0, ParameterType::Unsigned),
        row("nextafter", &["x", "y"],      nextafter),
    ]
}

fn row(name: &str, parameters: &[&'static str], answer: fn(&Call) -> Answer) -> Function {
    Function::new(MATH, name, FLOATS, parameters, answer)
}

fn exact(name: &str, function: fn(f64) -> f64) -> Function {
    Function::new(MATH, name, FLOATS, &["x"], move |call| call.exact(function(call.real(0))))
}

fn copysign(call: &Call) -> Answer {
    let sign = call.format().sign_bit();
    Answer::exactly(call.inputs[0] & !sign | call.inputs[1] & sign, Clause::Definition)
}

fn fdim(call: &Call) -> Answer {
    let [x, y] = call.reals();
    if x <= y { call.exact(0.0) } else { call.rounded(sum(call.format(), x, -y)) }
}

/// C99 lets either zero win (F.9.9.2), and a number beats a NaN.
pub(super) fn extreme(call: &Call, [x, y]: [f64; 2], pick: fn(f64, f64) -> f64) -> Answer {
    match (x.is_nan(), y.is_nan()) {
        _ if x == y => call.either([x, y]),
        (true, _) => call.exact(y),
        (_, true) => call.exact(x),
        _ => call.exact(pick(x, y)),
    }
}

fn by_magnitude(call: &Call, pick: fn(f64, f64) -> f64) -> Answer {
    let [x, y] = call.reals();
    if x.abs() == y.abs() || x.is_nan() || y.is_nan() {
        return extreme(call, [x, y], pick);
    }
    call.exact(if pick(x.abs(), y.abs()) == x.abs() { x } else { y })
}

fn remquo(call: &Call) -> Answer {
    let [x, y] = call.reals();
    let (remainder, quotient) = libm::remquo(x, y);
    match call.output {
        0 => call.exact(remainder),
        _ if remainder.is_nan() => call.prescribed_integer(0),
        _ => Answer::Quotient {
            is_negative: x.is_sign_negative() != y.is_sign_negative(),
            low_bits: (quotient.unsigned_abs() % 128) as u8,
        },
    }
}

fn fract(call: &Call) -> Answer {
    let (x, format) = (call.real(0), call.format());
    match call.output {
        0 if x == 0.0 || x.is_infinite() => call.prescribed(0_f64.copysign(x)),
        0 if x.is_nan() => call.prescribed(x),
        0 => call.rounded(sum(format, x, -x.floor()).min(format.widen(format.narrow(1.0) - 1))),
        _ => call.exact(x.floor()),
    }
}

fn frexp(call: &Call) -> Answer {
    let (fraction, exponent) = libm::frexp(call.real(0));
    match call.output {
        0 => call.exact(fraction),
        _ if fraction.is_finite() => call.wrapped(exponent.into()),
        _ => call.prescribed_integer(0),
    }
}

fn ilogb(call: &Call) -> Answer {
    let either =
        |a: i32, b: i32| Answer::OneOf([a, b, b].map(|it| it.cast_unsigned().into()), Clause::Definition);
    match call.real(0) {
        0.0 => either(i32::MIN, -i32::MAX),
        x if x.is_nan() => either(i32::MIN, i32::MAX),
        x if x.is_infinite() => call.prescribed_integer(i32::MAX.into()),
        x => call.wrapped(libm::ilogb(x).into()),
    }
}

fn ldexp(call: &Call) -> Answer {
    // Far enough to leave a narrower format's range, and not so far as to leave a double's.
    let reach = if call.format() == FloatFormat::Double { 5000 } else { 500 };
    call.rounded(libm::scalbn(call.real(0), call.integer(1).clamp(-reach, reach) as i32))
}

/// Fused or not. Only float in the full profile has even that much of a rule.
fn mad(call: &Call) -> Answer {
    let ([a, b, c], format) = (call.reals(), call.format());
    if format != FloatFormat::Float || call.arithmetic.is_embedded {
        return Answer::Anything;
    }
    let product = format.widen(format.narrow(a * b));
    let is_flushed = call.departures().flushes && (a * b).abs() < format.widen(format.least_normal());
    let sums = [
        fused(format, [a, b, c]),
        sum(format, product, c),
        sum(format, if is_flushed { 0.0 } else { product }, c),
    ];
    Answer::OneOf(sums.map(|sum| format.narrow(sum)), Clause::CorrectRounding)
}

fn modf(call: &Call) -> Answer {
    let x = call.real(0);
    let fraction = if x.is_infinite() { 0.0 } else { x - x.trunc() };
    call.exact([fraction.copysign(x), x.trunc()][call.output])
}

fn nextafter(call: &Call) -> Answer {
    let ([x, y], format) = (call.reals(), call.format());
    match x {
        _ if x.is_nan() || y.is_nan() => call.exact(f64::NAN),
        // C99 takes `y` for two zeros, but not in the annex that OpenCL adopts.
        _ if x == y => call.either([x, y]),
        0.0 if call.departures().flushes => {
            call.either([1, format.least_normal()].map(|it| format.widen(it).copysign(y)))
        }
        0.0 => call.prescribed(format.widen(1).copysign(y)),
        _ if (y > x) == (x > 0.0) => Answer::exactly(call.inputs[0] + 1, Clause::Definition),
        _ => Answer::exactly(call.inputs[0] - 1, Clause::Definition),
    }
}
