//! The functions whose limits `-cl-fast-relaxed-math` changes (7.4). They are built with that option.

use std::f64::consts::{FRAC_1_PI, LOG2_10, PI};

use pxfm::*;

use super::math::{INT, MANY_ROWS};
use crate::device::Version;
use crate::plan::{Answer, Language, Subnormals};
use crate::source::builtins::call::{Call, NEAREST, UlpLimits};
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group, Operation, ParameterType, Shape, Syntax};
use crate::source::builtins::inputs::aims;
use crate::source::builtins::reference::span::{ANGLE_ERROR, LOG_ERROR, RelaxedSpan, suits_division};
use crate::source::builtins::reference::special;
use crate::value::{FloatFormat, Scalar};

const RELAXED: Group = Group { name: "relaxed", section: "7.4", cts: CtsTest::Thorough };

/// The limit of a function that is not worked out by its formula.
const UNDERIVED_ULP: f64 = 8192.0;

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    let angle = |name, most: f64, exact: fn(f64) -> f64| row(name, &["x"], move |_, x, _| near_angle(x, most, exact));
    let inverse = |name, exact: fn(f64) -> f64| row(name, &["x"], move |call, x, _| within_ulp(call, exact(x), [4096.0; 2]));
    let exponential = |name, exact: fn(f64) -> f64| {
        row(name, &["x"], move |call, x, _| within_ulp(call, exact(x), [3.0, 4.0].map(|it| it + (2.0 * x).abs().floor())))
    };
    let logarithm = |name, exact: fn(f64) -> f64| row(name, &["x"], move |call, x, _| match x {
        0.5..=2.0 => Answer::Within { exact: exact(x), tolerance: LOG_ERROR },
        _ => within_ulp(call, exact(x), [3.0, 4.0]),
    });
    let divide = |call: &Call, x: f64, y: f64| match suits_division(x) && suits_division(y) {
        true => within_ulp(call, x / y, [2.5, 3.0]),
        false => Answer::Anything,
    };
    let sincos = |call: &Call, x, _| near_angle(x, PI, if call.output == 0 { f_sin } else { f_cos });
    let sincos = |pointer_widths| {
        Function { pointer_widths, ..row("sincos", &["x"], sincos) }.storing("cosval", ParameterType::Base).with_few_pointers()
    };
    vec![
        inverse("acos", f_acos), inverse("asin", f_asin), inverse("atan", f_atan),
        angle("cos", PI, f_cos), angle("sin", PI, f_sin), angle("cospi", 1.0, special::cospi), angle("sinpi", 1.0, special::sinpi),
        // llvmpipe takes a minute to compile all widths as one kernel.
        sincos(1..=8), sincos(16..=16),
        exponential("exp", f_exp), exponential("exp2", f_exp2),
        logarithm("log", f_log), logarithm("log2", f_log2), logarithm("log10", f_log10),
        row("divide", &["x", "y"], divide).shaped(Shape::Lanewise(Syntax::Infix("/"))).aimed(aims::ratio),

        derived("acosh",  f_acosh,        |x| span(x).times(x).plus(-1.0).sqrt().plus(x).logarithm(f_log)),
        derived("acospi", f_acospi,       |x| span(f_acos(x)).off_by_ulp(4096.0).times(FRAC_1_PI)),
        derived("asinh",  f_asinh,        |x| span(x).times(x).plus(1.0).sqrt().plus(x).logarithm(f_log)),
        derived("asinpi", f_asinpi,       |x| span(f_asin(x)).off_by_ulp(4096.0).times(FRAC_1_PI)),
        derived("atanh",  f_atanh,        |x| itself_if_tiny(x, span(1.0).plus(x).over(span(1.0).plus(-x)).logarithm(f_log).times(0.5))),
        derived("atanpi", f_atanpi,       |x| span(x).atan().times(FRAC_1_PI)),
        derived("cbrt",   f_cbrt,         |x| root(x, 3.0)),
        derived("cosh",   f_cosh,         |x| hyperbolic(x, 1.0).times(0.5)),
        derived("exp10",  f_exp10,        |x| span(x).times(LOG2_10).exp2()),
        derived("expm1",  f_expm1,        |x| span(x).exp().plus(-1.0)),
        derived("log1p",  f_log1p,        |x| span(x).plus(1.0).logarithm(f_log)),
        derived("sinh",   f_sinh,         |x| itself_if_tiny(x, hyperbolic(x, -1.0).times(0.5))),
        derived("tan",    f_tan,          |x| span(x).tan()),
        derived("tanh",   f_tanh,         |x| itself_if_tiny(x, hyperbolic(x, -1.0).over(hyperbolic(x, 1.0)))),
        derived("tanpi",  special::tanpi, |x| span(x).times(PI).tan()),
        derived_of_two("atan2",   ["y", "x"], f_atan2,        direction).aimed(aims::ratio),
        derived_of_two("atan2pi", ["y", "x"], f_atan2pi,      |y, x| direction(y, x).times(FRAC_1_PI)).aimed(aims::ratio),
        derived_of_two("pow",     ["x", "y"], special::pow,   power).aimed(aims::power),
        derived_of_two("pown",    ["x", "y"], special::pow,   power).taking(1, INT).aimed(aims::integer_power),
        derived_of_two("powr",    ["x", "y"], special::powr,  power).aimed(aims::power),
        derived_of_two("rootn",   ["x", "y"], special::rootn, root).taking(1, INT).aimed(aims::small_root),
    ]
}

/// The option gives up infinities, NaN, subnormals and the signs of zeros.
fn row(
    name: &str,
    parameters: &[&'static str],
    answer: impl Fn(&Call, f64, f64) -> Answer + Send + Sync + 'static,
) -> Function {
    let answer = move |call: &Call| {
        let [x, y] = [0, call.inputs.len() - 1].map(|at| call.real(at));
        let is_plain = |it: f64| it == 0.0 || (it as f32).is_normal();
        if is_plain(x) && is_plain(y) { answer(call, x, y) } else { Answer::Anything }
    };
    Function::new(RELAXED, name, &[Scalar::Float], parameters, answer)
        .doing(Operation::Relaxed)
        .subnormals(Subnormals::MayFlush)
        .since(Language::Exactly { version: Version::V3_0, substitute: Some(Version::V2_0) })
        .sampled(MANY_ROWS / 4)
}

/// The limits are for the full profile and the embedded one.
fn within_ulp(call: &Call, exact: f64, [full, embedded]: [f64; 2]) -> Answer {
    match span(exact).off_by_ulp(embedded).is_open() || !(exact as f32).is_normal() {
        true => Answer::Anything,
        false => call.near(exact, NEAREST, UlpLimits::new([full, embedded, full, full, embedded])),
    }
}

fn near_angle(x: f64, most: f64, exact: fn(f64) -> f64) -> Answer {
    if x.abs() <= most {
        Answer::Within { exact: exact(x), tolerance: ANGLE_ERROR }
    } else {
        Answer::Anything
    }
}

/// A result may be near the exact one, or as far off as the formula that the specification allows can be.
fn near_either(exact: f64, formula: RelaxedSpan) -> Answer {
    if formula.is_open() || span(exact).off_by_ulp(UNDERIVED_ULP).is_open() {
        return Answer::Anything;
    }
    let underived = UNDERIVED_ULP * FloatFormat::Float.gap_at(exact);
    Answer::Within { exact, tolerance: underived.max(formula.high - exact).max(exact - formula.low) }
}

fn derived(name: &str, exact: fn(f64) -> f64, formula: fn(f64) -> RelaxedSpan) -> Function {
    row(name, &["x"], move |_, x, _| near_either(exact(x), formula(x))).in_cts(class_in_cts(name))
}

fn derived_of_two(
    name: &str,
    parameters: [&'static str; 2],
    exact: fn(f64, f64) -> f64,
    formula: fn(f64, f64) -> RelaxedSpan,
) -> Function {
    row(name, &parameters, move |_, a, b| near_either(exact(a, b), formula(a, b))).in_cts(class_in_cts(name))
}

fn class_in_cts(name: &str) -> CtsTest {
    if name == "exp10" { CtsTest::Thorough } else { CtsTest::Unchecked }
}

fn span(value: f64) -> RelaxedSpan {
    value.into()
}

fn itself_if_tiny(x: f64, formula: RelaxedSpan) -> RelaxedSpan {
    if x.abs() <= 1.0 / 1024.0 { span(x).off_by_ulp(0.0) } else { formula }
}

/// They are defined only up to 88.
fn hyperbolic(x: f64, sign: f64) -> RelaxedSpan {
    let x = if x.abs() <= 88.0 { x } else { f64::NAN };
    span(x).exp().plus(span(-x).exp().times(sign))
}

fn direction(y: f64, x: f64) -> RelaxedSpan {
    span(y).over(x).atan().plus(span(if x < 0.0 { PI.copysign(y) } else { 0.0 }).off_by_ulp(1.0))
}

fn power(x: f64, y: f64) -> RelaxedSpan {
    let sign = match x < 0.0 {
        true if y.abs() > f64::from(1 << 24) => f64::NAN,
        true if y % 2.0 != 0.0 => -1.0,
        _ => 1.0,
    };
    span(x.abs()).logarithm(f_log2).times(y).exp2().times(sign)
}

fn root(x: f64, n: f64) -> RelaxedSpan {
    let exponent = span(x.abs()).logarithm(f_log2).times(span(1.0).over(span(n).off_by_ulp(1.0)));
    exponent.exp2().times(x.signum())
}
