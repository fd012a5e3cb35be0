//! The maths functions whose error is measured in ULP. Limits are from 7.4, and the arguments at
//! which a result must be exact from 7.5.1 and from F.9 of C99.

use std::ops::RangeInclusive;

use dashu_float::ops::{CubicRoot, SquareRoot};
use pxfm::*;

use super::FLOATS;
use crate::plan::{Answer, Estimate, Precise, ROUNDED, Subnormals};
use crate::source::builtins::call::{Call, NEAREST, NO_LIMIT, UlpLimits};
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group, ParameterType};
use crate::source::builtins::inputs::{aims, pi_multiples};
use crate::source::builtins::reference::big::{self, Big, big, is_moderate};
use crate::source::builtins::reference::special::{self, is_gamma_pole, is_whole_or_half, lgamma};
use crate::source::builtins::reference::{powers, turns};
use crate::value::{FloatFormat, Scalar};

pub(super) const MATH: Group = Group { name: "math", section: "6.15.2", cts: CtsTest::Maths };
pub(super) const INT: ParameterType = ParameterType::Fixed(Scalar::Int);
pub(super) const MANY_ROWS: u64 = 1 << 18;

/// Where the result is prescribed, besides zeros and infinities that come of special arguments.
type ExactAt = fn(f64) -> bool;
type Domain = fn(f64) -> bool;

const NOWHERE: ExactAt = |_| false;
const ZERO: ExactAt = |x| x == 0.0;
const ONE: ExactAt = |x| x == 1.0;
const ONES: ExactAt = |x| x.abs() == 1.0;
const INFINITY: ExactAt = f64::is_infinite;
/// Up to here, floats lie thousands to a period of any function that has one.
const DENSE: f32 = 2048.0;
const ANY: Domain = |_| true;
const UNIT: Domain = |x| x.abs() < 1.0;
const POSITIVE: Domain = |x| x > 0.0;

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    let trig = |row: Function| row.hard_at(pi_multiples).aimed(aims::near_pi_multiple).smooth_within([-DENSE, DENSE]);
    let trig_pi = |row: Function| row.aimed(aims::near_half_integer).smooth_within([-DENSE, DENSE]);
    let not_half = |x| !is_whole_or_half(x);
    //                            float  embedded  double  half  embedded
    let mut rows = vec![
        unary("acos",           [ 4.,  4.,  4., 2.,  3. ], f_acos,   ONE,      UNIT,        Big::acos),
        unary("acosh",          [ 4.,  4.,  4., 2.,  3. ], f_acosh,  ONE,      |x| x > 1.0, Big::acosh),
        unary("acospi",         [ 5.,  5.,  5., 2.,  3. ], f_acospi, ONE,      UNIT,        |x| x.acos_unit(2)).bounded(powers::OF_ZERO_OR_ONE),
        unary("asin",           [ 4.,  4.,  4., 2.,  3. ], f_asin,   NOWHERE,  UNIT,        Big::asin),
        unary("asinh",          [ 4.,  4.,  4., 2.,  3. ], f_asinh,  NOWHERE,  ANY,         Big::asinh),
        unary("asinpi",         [ 5.,  5.,  5., 2.,  3. ], f_asinpi, NOWHERE,  UNIT,        |x| x.asin_unit(2)).bounded(powers::OF_ZERO_OR_ONE),
        unary("atan",           [ 5.,  5.,  5., 2.,  3. ], f_atan,   NOWHERE,  ANY,         Big::atan),
        unary("atanh",          [ 5.,  5.,  5., 2.,  3. ], f_atanh,  ONES,     UNIT,        Big::atanh),
        unary("atanpi",         [ 5.,  5.,  5., 2.,  3. ], f_atanpi, INFINITY, ANY,         |x| x.atan_unit(2)).bounded(powers::OF_ZERO_OR_ONE),
        unary("cbrt",           [ 2.,  4.,  2., 2.,  2. ], f_cbrt,   NOWHERE,  ANY,         CubicRoot::cbrt).bounded(powers::OF_A_POWER),
        trig(unary("cos",       [ 4.,  4.,  4., 2.,  2. ], f_cos,    ZERO,     ANY,         Big::cos)).screened_by(turns::cosines).bounded(powers::AT_ONE),
        unary("cosh",           [ 4.,  4.,  4., 2.,  3. ], f_cosh,   ZERO,     is_moderate, Big::cosh),
        trig_pi(unary("cospi",  [ 4.,  4.,  4., 2.,  2. ], special::cospi, |x| x == 0.0 || x.fract().abs() == 0.5, not_half, Big::cos_pi)).bounded(powers::AT_ONE),
        rough("erf",            [16., 16., 16., 4.,  4. ], f_erf,    INFINITY).bounded(powers::AT_ONE),
        rough("erfc",           [16., 16., 16., 4.,  4. ], f_erfc,   INFINITY).bounded(powers::ERFC),
        unary("exp",            [ 3.,  4.,  3., 2.,  3. ], f_exp,    ZERO,     is_moderate, Big::exp),
        unary("exp2",           [ 3.,  4.,  3., 2.,  3. ], f_exp2,   ZERO,     is_moderate, |x| Big::from(2).powf(x)).bounded(powers::OF_A_WHOLE),
        unary("exp10",          [ 3.,  4.,  3., 2.,  3. ], f_exp10,  NOWHERE,  is_moderate, |x| Big::from(10).powf(x)).bounded(powers::OF_A_WHOLE),
        unary("expm1",          [ 3.,  4.,  3., 2.,  3. ], f_expm1,  INFINITY, is_moderate, Big::exp_m1).bounded(powers::EXPM1),
        rough("lgamma",         [NO_LIMIT; 5],             lgamma,   is_exact_lgamma).smooth_within([-DENSE, f32::MAX]),
        unary("log",            [ 3.,  4.,  3., 2.,  3. ], f_log,    ONE,      POSITIVE,    Big::ln),
        unary("log2",           [ 3.,  4.,  3., 2.,  3. ], f_log2,   ONE,      POSITIVE,    |x| x.ln() / big::ln(2)).bounded(powers::OF_A_POWER),
        unary("log10",          [ 3.,  4.,  3., 2.,  3. ], f_log10,  ONE,      POSITIVE,    |x| x.ln() / big::ln(10)).bounded(powers::LOG10),
        unary("log1p",          [ 2.,  4.,  2., 2.,  3. ], f_log1p,  |x| x == -1.0, |x| x > -1.0, Big::ln_1p),
        unlisted("rsqrt",       [ 2.,  4.,  2., 1.,  1. ], f_rsqrt,            POSITIVE,    |x| Big::ONE / x.sqrt()).bounded(powers::OF_A_POWER),
        trig(unary("sin",       [ 4.,  4.,  4., 2.,  2. ], f_sin,    NOWHERE,  ANY,         Big::sin)).screened_by(turns::sines).bounded(powers::AT_ONE),
        unary("sinh",           [ 4.,  4.,  4., 2.,  3. ], f_sinh,   NOWHERE,  is_moderate, Big::sinh),
        trig_pi(unary("sinpi",  [ 4.,  4.,  4., 2.,  2. ], special::sinpi, |x| x.fract() == 0.0, not_half, Big::sin_pi)).bounded(powers::AT_ONE),
        sqrt(                   [ 3.,  4., ROUNDED, 1.5, 1.5]),
        trig(unary("tan",       [ 5.,  5.,  5., 2.5, 3. ], f_tan,    NOWHERE,  ANY,         Big::tan)).screened_by(turns::tangents),
        unary("tanh",           [ 5.,  5.,  5., 2.,  3. ], f_tanh,   INFINITY, is_moderate, Big::tanh).bounded(powers::AT_ONE),
        trig_pi(unary("tanpi",  [ 6.,  6.,  6., 2.,  3. ], special::tanpi, is_whole_or_half, not_half, Big::tan_pi)).bounded(powers::OF_A_QUARTER),
        rough("tgamma",         [16., 16., 16., 4.,  4. ], f_tgamma, NOWHERE).bounded(powers::GAMMA).smooth_within([-DENSE, f32::MAX]),

        binary("atan2",         [ 6.,  6.,  6., 2.,  3. ], ["y", "x"], f_atan2,        is_zero_angle).precisely(big::binary(Big::atan2)).aimed(aims::ratio),
        binary("atan2pi",       [ 6.,  6.,  6., 2.,  3. ], ["y", "x"], f_atan2pi,      has_zero_or_infinity).precisely(big::binary(|y, x| y.atan2_unit(x, 2))).aimed(aims::ratio).bounded(powers::OF_EQUAL_SIZES),
        binary("hypot",         [ 4.,  4.,  4., 2.,  3. ], ["x", "y"], special::hypot, has_zero_or_infinity).precisely(big::binary(Big::hypot)).aimed(aims::common_scale),
        binary("pow",           [16., 16., 16., 4.,  5. ], ["x", "y"], special::pow,   |x, y| x == 1.0 || has_zero_or_infinity(x, y)).precisely(power).aimed(aims::power).bounded(powers::POWER),
        binary("pown",          [16., 16., 16., 4.,  5. ], ["x", "y"], special::pow,   |x, y| x == 0.0 || y == 0.0).taking(1, INT).precisely(power).aimed(aims::integer_power).bounded(powers::POWER),
        binary("powr",          [16., 16., 16., 4.,  5. ], ["x", "y"], special::powr,  is_exact_powr).precisely(power).aimed(aims::power).bounded(powers::POWER),
        rootn(                  [16., 16., 16., 4.,  5. ]),
        // llvmpipe takes two minutes to compile all widths as one kernel.
        trig(sincos(1..=8,      [ 4.,  4.,  4., 2.,  2. ])),
        trig(sincos(16..=16,    [ 4.,  4.,  4., 2.,  2. ])),
        lgamma_r(),
    ];
    let halves = [
        trig(unary("half_cos",  HALF, f_cos,     ZERO,    ANY,         Big::cos)).screened_by(turns::cosines).repaired(narrow_angle).bounded(powers::AT_ONE),
        binary("half_divide",   HALF, ["x", "y"], |x, y| x / y, |_, _| false).aimed(aims::ratio).bounded(powers::QUOTIENT),
        unary("half_exp",       HALF, f_exp,     ZERO,    is_moderate, Big::exp),
        unary("half_exp2",      HALF, f_exp2,    ZERO,    is_moderate, |x| Big::from(2).powf(x)).bounded(powers::OF_A_WHOLE),
        unary("half_exp10",     HALF, f_exp10,   NOWHERE, is_moderate, |x| Big::from(10).powf(x)).bounded(powers::OF_A_WHOLE),
        unary("half_log",       HALF, f_log,     ONE,     POSITIVE,    Big::ln),
        unary("half_log2",      HALF, f_log2,    ONE,     POSITIVE,    |x| x.ln() / big::ln(2)).bounded(powers::OF_A_POWER),
        unary("half_log10",     HALF, f_log10,   ONE,     POSITIVE,    |x| x.ln() / big::ln(10)).bounded(powers::LOG10),
        binary("half_powr",     HALF, ["x", "y"], special::powr, is_exact_powr).aimed(aims::power).bounded(powers::POWER),
        unlisted("half_recip",  HALF, f64::recip,         ANY,         |x| Big::ONE / x).bounded(powers::OF_A_POWER),
        unlisted("half_rsqrt",  HALF, f_rsqrt,            POSITIVE,    |x| Big::ONE / x.sqrt()).bounded(powers::OF_A_POWER),
        trig(unary("half_sin",  HALF, f_sin,     NOWHERE, ANY,         Big::sin)).screened_by(turns::sines).repaired(narrow_angle).bounded(powers::AT_ONE),
        unary("half_sqrt",      HALF, f64::sqrt, NOWHERE, POSITIVE,    SquareRoot::sqrt).bounded(powers::OF_A_POWER),
        trig(unary("half_tan",  HALF, f_tan,     NOWHERE, ANY,         Big::tan)).screened_by(turns::tangents).repaired(narrow_angle),
    ];
    rows.extend(halves.map(reduced));
    rows
}

const HALF: [f64; 5] = [8192.0; 5];

/// The `half_` functions take floats, and may always flush.
fn reduced(row: Function) -> Function {
    Function { types: &[Scalar::Float], ..row }.subnormals(Subnormals::MayFlush).sampled(MANY_ROWS / 2)
}

/// A `half_` function's angle must be at most 2^16, and one that is not could spoil the other lanes.
fn narrow_angle(_: Scalar, row: &mut [u64]) {
    let angle = FloatFormat::Float.widen(row[0]);
    if angle.abs() > 65536.0 {
        row[0] = FloatFormat::Float.narrow(libm::frexp(angle.clamp(-1e38, 1e38)).0 * 65536.0);
    }
}

/// For one argument. A zero or an infinity that comes of a zero or an infinity is prescribed too.
#[inline(always)]
fn answer(call: &Call, limits: UlpLimits, estimate: f64, is_exact: bool) -> Answer {
    let is_special = |value: f64| value == 0.0 || value.is_infinite();
    match is_exact || (is_special(estimate) && is_special(call.real(0))) {
        true => call.prescribed(estimate),
        false => call.near(estimate, NEAREST, limits),
    }
}

fn screened(
    name: &str,
    limits: UlpLimits,
    estimate: fn(f64) -> f64,
    answer: impl Fn(&Call, f64) -> Answer + Send + Sync + 'static,
) -> Function {
    let row = Function::new(MATH, name, FLOATS, &["x"], move |call| answer(call, estimate(call.real(0))));
    let estimate = Estimate { at: estimate, in_bulk: None, smooth: [f32::MIN, f32::MAX] };
    Function { estimate: Some(estimate), ..row }.limited(limits).sampled(MANY_ROWS)
}

/// A function that has no precise reference.
fn rough(name: &str, limits: [f64; 5], estimate: fn(f64) -> f64, exact_at: ExactAt) -> Function {
    let limits = UlpLimits::new(limits);
    screened(name, limits, estimate, move |call, value| answer(call, limits, value, exact_at(call.real(0))))
}

/// A function that neither 7.5.1 nor F.9 lists, so that even a zero is only held to its limit. An
/// infinity keeps its sign, as IEEE 754 has it for a division by zero (7.3).
fn unlisted(
    name: &str,
    limits: [f64; 5],
    estimate: fn(f64) -> f64,
    domain: Domain,
    precise: fn(&Big) -> Big,
) -> Function {
    let limits = UlpLimits::new(limits);
    screened(name, limits, estimate, move |call, value| call.near(value, NEAREST, limits))
        .precisely(big::unary(domain, precise))
}

fn sqrt(limits: [f64; 5]) -> Function {
    let limits = UlpLimits::new(limits).rounded_on_request();
    screened("sqrt", limits, f64::sqrt, move |call, value| answer(call, limits, value, false))
        .precisely(big::unary(POSITIVE, SquareRoot::sqrt))
        .bounded(powers::OF_A_POWER)
}

/// `domain` is where `precise` may be asked.
fn unary(
    name: &str,
    limits: [f64; 5],
    estimate: fn(f64) -> f64,
    exact_at: ExactAt,
    domain: Domain,
    precise: fn(&Big) -> Big,
) -> Function {
    rough(name, limits, estimate, exact_at).precisely(big::unary(domain, precise))
}

/// `exact_at` is everywhere that the result is prescribed, unless it is a NaN.
fn binary(
    name: &str,
    limits: [f64; 5],
    parameters: [&'static str; 2],
    estimate: fn(f64, f64) -> f64,
    exact_at: fn(f64, f64) -> bool,
) -> Function {
    let limits = UlpLimits::new(limits);
    let answer = move |call: &Call| match call.reals() {
        [x, y] if exact_at(x, y) => call.prescribed(estimate(x, y)),
        [x, y] => call.near(estimate(x, y), NEAREST, limits),
    };
    Function::new(MATH, name, FLOATS, &parameters, answer).limited(limits).sampled(MANY_ROWS)
}

fn has_zero_or_infinity(x: f64, y: f64) -> bool {
    [x, y].iter().any(|value| *value == 0.0 || value.is_infinite())
}

fn is_zero_angle(y: f64, x: f64) -> bool {
    x.is_sign_positive() && (y == 0.0 || (x.is_infinite() && y.is_finite()))
}

fn is_exact_powr(x: f64, y: f64) -> bool {
    x == 0.0 || x == 1.0 || y == 0.0
}

fn is_exact_lgamma(x: f64) -> bool {
    x == 1.0 || x == 2.0 || is_gamma_pole(x)
}

fn power(call: &Call) -> Option<Precise> {
    let [x, y] = call.reals();
    big::power(x, big(y)?, special::pow(x, y))
}

fn rootn(limits: [f64; 5]) -> Function {
    let estimate = |call: &Call| special::rootn(call.real(0), call.real(1));
    let exponent = |call: &Call| Some(Big::ONE / big(call.real(1)).filter(|_| call.integer(1) != 0)?);
    let limits = UlpLimits::new(limits);
    let answer = move |call: &Call| match call.real(0) {
        0.0 => call.prescribed(estimate(call)),
        _ => call.near(estimate(call), 2.0, limits),
    };
    Function::new(MATH, "rootn", FLOATS, &["x", "y"], answer)
        .limited(limits)
        .bounded(powers::ROOT)
        .taking(1, INT)
        .precisely(move |call| big::power(call.real(0), exponent(call)?, estimate(call)))
        .aimed(aims::small_root)
        .sampled(MANY_ROWS)
}

fn sincos(pointer_widths: RangeInclusive<usize>, limits: [f64; 5]) -> Function {
    let limits = UlpLimits::new(limits);
    let answer = move |call: &Call| match (call.output, call.real(0)) {
        (0, x) => answer(call, limits, f_sin(x), false),
        (_, x) => answer(call, limits, f_cos(x), x == 0.0),
    };
    Function { pointer_widths, ..Function::new(MATH, "sincos", FLOATS, &["x"], answer) }
        .limited(limits)
        .bounded(powers::AT_ONE)
        .storing("cosval", ParameterType::Base)
        .with_few_pointers()
        .precisely(|call| big::unary(ANY, if call.output == 0 { Big::sin } else { Big::cos })(call))
        .sampled(MANY_ROWS / 2)
}

fn lgamma_r() -> Function {
    let limits = UlpLimits::new([NO_LIMIT; 5]);
    let answer = move |call: &Call| match (call.output, call.real(0)) {
        (0, x) => answer(call, limits, lgamma(x), is_exact_lgamma(x)),
        (_, x) => match special::gamma_sign(x) {
            Some(0) => call.prescribed_integer(0),
            sign => sign.map_or(Answer::Anything, |sign| call.wrapped(sign)),
        },
    };
    Function::new(MATH, "lgamma_r", FLOATS, &["x"], answer)
        .limited(limits)
        .storing("signp", INT)
        .with_few_pointers()
        .sampled(MANY_ROWS / 8)
}
