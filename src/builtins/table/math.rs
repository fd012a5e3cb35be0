//! The maths functions whose error is measured in ULP. Limits are from 7.4, and the arguments at
//! which a result must be exact from 7.5.1 and from F.9 of C99.

use std::ops::RangeInclusive;

use dashu_float::ops::{CubicRoot, SquareRoot};
use pxfm::*;

use super::FLOATS;
use crate::builtins::call::{Call, Limits, NEAREST, NO_LIMIT, ROUNDED};
use crate::builtins::function::{FloatScreen, Function, Group, ParameterType};
use crate::builtins::inputs::{aims, pi_multiples};
use crate::builtins::reference::big::{self, Big, big, is_moderate};
use crate::builtins::reference::special::{self, is_gamma_pole, is_whole_or_half, lgamma};
use crate::builtins::reference::turns;
use crate::plan::{Answer, Estimate, Precise, Subnormals};
use crate::value::{FloatFormat, Scalar};

pub(super) const MATH: Group = Group { name: "math", section: "6.15.2" };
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
const ANY: Domain = |_| true;
const UNIT: Domain = |x| x.abs() < 1.0;
const POSITIVE: Domain = |x| x > 0.0;

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    let trig = |row: Function| row.hard_at(pi_multiples).aimed(aims::near_pi_multiple);
    let trig_pi = |row: Function| row.aimed(aims::near_half_integer);
    let not_half = |x| !is_whole_or_half(x);
    //                            float  embedded  double  half  embedded
    let mut rows = vec![
        unary("acos",           [ 4.,  4.,  4., 2.,  3. ], f_acos,   ONE,      UNIT,        Big::acos),
        unary("acosh",          [ 4.,  4.,  4., 2.,  3. ], f_acosh,  ONE,      |x| x > 1.0, Big::acosh),
        unary("acospi",         [ 5.,  5.,  5., 2.,  3. ], f_acospi, ONE,      UNIT,        |x| x.acos_unit(2)),
        unary("asin",           [ 4.,  4.,  4., 2.,  3. ], f_asin,   NOWHERE,  UNIT,        Big::asin),
        unary("asinh",          [ 4.,  4.,  4., 2.,  3. ], f_asinh,  NOWHERE,  ANY,         Big::asinh),
        unary("asinpi",         [ 5.,  5.,  5., 2.,  3. ], f_asinpi, NOWHERE,  UNIT,        |x| x.asin_unit(2)),
        unary("atan",           [ 5.,  5.,  5., 2.,  3. ], f_atan,   NOWHERE,  ANY,         Big::atan),
        unary("atanh",          [ 5.,  5.,  5., 2.,  3. ], f_atanh,  ONES,     UNIT,        Big::atanh),
        unary("atanpi",         [ 5.,  5.,  5., 2.,  3. ], f_atanpi, INFINITY, ANY,         |x| x.atan_unit(2)),
        unary("cbrt",           [ 2.,  4.,  2., 2.,  2. ], f_cbrt,   NOWHERE,  ANY,         CubicRoot::cbrt),
        trig(unary("cos",       [ 4.,  4.,  4., 2.,  2. ], f_cos,    ZERO,     ANY,         Big::cos)).screened_by(turns::cosines),
        unary("cosh",           [ 4.,  4.,  4., 2.,  3. ], f_cosh,   ZERO,     is_moderate, Big::cosh),
        trig_pi(unary("cospi",  [ 4.,  4.,  4., 2.,  2. ], special::cospi, |x| x == 0.0 || x.fract().abs() == 0.5, not_half, Big::cos_pi)),
        rough("erf",            [16., 16., 16., 4.,  4. ], f_erf,    INFINITY),
        rough("erfc",           [16., 16., 16., 4.,  4. ], f_erfc,   INFINITY),
        unary("exp",            [ 3.,  4.,  3., 2.,  3. ], f_exp,    ZERO,     is_moderate, Big::exp),
        unary("exp2",           [ 3.,  4.,  3., 2.,  3. ], f_exp2,   ZERO,     is_moderate, |x| Big::from(2).powf(x)),
        unary("exp10",          [ 3.,  4.,  3., 2.,  3. ], f_exp10,  NOWHERE,  is_moderate, |x| Big::from(10).powf(x)),
        unary("expm1",          [ 3.,  4.,  3., 2.,  3. ], f_expm1,  INFINITY, is_moderate, Big::exp_m1),
        rough("lgamma",         [NO_LIMIT; 5],             lgamma,   is_exact_lgamma),
        unary("log",            [ 3.,  4.,  3., 2.,  3. ], f_log,    ONE,      POSITIVE,    Big::ln),
        unary("log2",           [ 3.,  4.,  3., 2.,  3. ], f_log2,   ONE,      POSITIVE,    |x| x.ln() / big::ln(2)),
        unary("log10",          [ 3.,  4.,  3., 2.,  3. ], f_log10,  ONE,      POSITIVE,    |x| x.ln() / big::ln(10)),
        unary("log1p",          [ 2.,  4.,  2., 2.,  3. ], f_log1p,  |x| x == -1.0, |x| x > -1.0, Big::ln_1p),
        unary("rsqrt",          [ 2.,  4.,  2., 1.,  1. ], f_rsqrt,  NOWHERE,  POSITIVE,    |x| Big::ONE / x.sqrt()),
        trig(unary("sin",       [ 4.,  4.,  4., 2.,  2. ], f_sin,    NOWHERE,  ANY,         Big::sin)).screened_by(turns::sines),
        unary("sinh",           [ 4.,  4.,  4., 2.,  3. ], f_sinh,   NOWHERE,  is_moderate, Big::sinh),
        trig_pi(unary("sinpi",  [ 4.,  4.,  4., 2.,  2. ], special::sinpi, |x| x.fract() == 0.0, not_half, Big::sin_pi)),
        unary("sqrt",           [ 3.,  4., ROUNDED, 1.5, 1.5], f64::sqrt, NOWHERE, POSITIVE, SquareRoot::sqrt),
        trig(unary("tan",       [ 5.,  5.,  5., 2.5, 3. ], f_tan,    NOWHERE,  ANY,         Big::tan)),
        unary("tanh",           [ 5.,  5.,  5., 2.,  3. ], f_tanh,   INFINITY, is_moderate, Big::tanh),
        trig_pi(unary("tanpi",  [ 6.,  6.,  6., 2.,  3. ], special::tanpi, is_whole_or_half, not_half, Big::tan_pi)),
        rough("tgamma",         [16., 16., 16., 4.,  4. ], f_tgamma, NOWHERE),

        binary("atan2",         [ 6.,  6.,  6., 2.,  3. ], ["y", "x"], f_atan2,        |_, _| false).precisely(big::binary(Big::atan2)).aimed(aims::ratio),
        binary("atan2pi",       [ 6.,  6.,  6., 2.,  3. ], ["y", "x"], f_atan2pi,      has_zero_or_infinity).precisely(big::binary(|y, x| y.atan2_unit(x, 2))).aimed(aims::ratio),
        binary("hypot",         [ 4.,  4.,  4., 2.,  3. ], ["x", "y"], special::hypot, has_zero_or_infinity).precisely(big::binary(Big::hypot)).aimed(aims::common_scale),
        binary("pow",           [16., 16., 16., 4.,  5. ], ["x", "y"], special::pow,   is_exact_power).precisely(power).aimed(aims::power),
        binary("pown",          [16., 16., 16., 4.,  5. ], ["x", "y"], special::pow,   |_, y| y == 0.0).taking(1, INT).precisely(power).aimed(aims::integer_power),
        binary("powr",          [16., 16., 16., 4.,  5. ], ["x", "y"], special::powr,  is_exact_power).precisely(power).aimed(aims::power),
        rootn(                  [16., 16., 16., 4.,  5. ]),
        // llvmpipe takes two minutes to compile all widths as one kernel.
        trig(sincos(1..=8,      [ 4.,  4.,  4., 2.,  2. ])),
        trig(sincos(16..=16,    [ 4.,  4.,  4., 2.,  2. ])),
        lgamma_r(),
    ];
    let halves = [
        trig(unary("half_cos",  HALF, f_cos,     ZERO,    ANY,         Big::cos)).repaired(narrow_angle),
        binary("half_divide",   HALF, ["x", "y"], |x, y| x / y, |_, _| false).aimed(aims::ratio),
        unary("half_exp",       HALF, f_exp,     ZERO,    is_moderate, Big::exp),
        unary("half_exp2",      HALF, f_exp2,    ZERO,    is_moderate, |x| Big::from(2).powf(x)),
        unary("half_exp10",     HALF, f_exp10,   NOWHERE, is_moderate, |x| Big::from(10).powf(x)),
        unary("half_log",       HALF, f_log,     ONE,     POSITIVE,    Big::ln),
        unary("half_log2",      HALF, f_log2,    ONE,     POSITIVE,    |x| x.ln() / big::ln(2)),
        unary("half_log10",     HALF, f_log10,   ONE,     POSITIVE,    |x| x.ln() / big::ln(10)),
        binary("half_powr",     HALF, ["x", "y"], special::powr, is_exact_power).aimed(aims::power),
        unary("half_recip",     HALF, f64::recip, NOWHERE, ANY,        |x| Big::ONE / x),
        unary("half_rsqrt",     HALF, f_rsqrt,   NOWHERE, POSITIVE,    |x| Big::ONE / x.sqrt()),
        trig(unary("half_sin",  HALF, f_sin,     NOWHERE, ANY,         Big::sin)).repaired(narrow_angle),
        unary("half_sqrt",      HALF, f64::sqrt, NOWHERE, POSITIVE,    SquareRoot::sqrt),
        trig(unary("half_tan",  HALF, f_tan,     NOWHERE, ANY,         Big::tan)).repaired(narrow_angle),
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

#[inline]
fn answer(call: &Call, limits: [f64; 5], estimate: f64, is_exact: bool) -> Answer {
    if is_exact { call.prescribed(estimate) } else { call.estimated(estimate, NEAREST, Limits(limits)) }
}

/// A function that has no precise reference.
fn rough(name: &str, limits: [f64; 5], estimate: fn(f64) -> f64, exact_at: ExactAt) -> Function {
    let answer = move |call: &Call| answer(call, limits, estimate(call.real(0)), exact_at(call.real(0)));
    let plain = Some(FloatScreen { estimate: Estimate::OneByOne(estimate), limits: Limits(limits) });
    Function { plain, ..Function::new(MATH, name, FLOATS, &["x"], answer) }.sampled(MANY_ROWS)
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

fn binary(
    name: &str,
    limits: [f64; 5],
    parameters: [&'static str; 2],
    estimate: fn(f64, f64) -> f64,
    exact_at: fn(f64, f64) -> bool,
) -> Function {
    let answer = move |call: &Call| {
        let [x, y] = call.reals();
        answer(call, limits, estimate(x, y), exact_at(x, y))
    };
    Function::new(MATH, name, FLOATS, &parameters, answer).sampled(MANY_ROWS)
}

fn has_zero_or_infinity(x: f64, y: f64) -> bool {
    [x, y].iter().any(|value| *value == 0.0 || value.is_infinite())
}

fn is_exact_power(x: f64, y: f64) -> bool {
    x == 1.0 || y == 0.0 || y.is_infinite()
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
    Function::new(MATH, "rootn", FLOATS, &["x", "y"], move |call| {
        call.estimated(estimate(call), 2.0, Limits(limits))
    })
    .taking(1, INT)
    .precisely(move |call| big::power(call.real(0), exponent(call)?, estimate(call)))
    .aimed(aims::small_root)
    .sampled(MANY_ROWS)
}

fn sincos(pointer_widths: RangeInclusive<usize>, limits: [f64; 5]) -> Function {
    let answer = move |call: &Call| match (call.output, call.real(0)) {
        (0, x) => answer(call, limits, f_sin(x), false),
        (_, x) => answer(call, limits, f_cos(x), x == 0.0),
    };
    Function { pointer_widths, ..Function::new(MATH, "sincos", FLOATS, &["x"], answer) }
        .storing("cosval", ParameterType::Base)
        .with_few_pointers()
        .precisely(|call| big::unary(ANY, if call.output == 0 { Big::sin } else { Big::cos })(call))
        .sampled(MANY_ROWS / 2)
}

fn lgamma_r() -> Function {
    let answer = |call: &Call| match (call.output, call.real(0)) {
        (0, x) => answer(call, [NO_LIMIT; 5], lgamma(x), is_exact_lgamma(x)),
        (_, x) => special::gamma_sign(x).map_or(Answer::Anything, |sign| call.prescribed_integer(sign)),
    };
    Function::new(MATH, "lgamma_r", FLOATS, &["x"], answer)
        .storing("signp", INT)
        .with_few_pointers()
        .sampled(MANY_ROWS / 8)
}
