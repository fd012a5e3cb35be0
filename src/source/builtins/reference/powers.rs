//! Where a function's exact value does not exceed the power of two that is its estimate. The ULP
//! is then the gap below (7.4). No number of digits can show this: `sqrt(4)` is 2, and `cosh(1e-300)`
//! is more than 1.

use crate::source::builtins::call::Call;

/// Takes a call and its estimate, which is a power of two in magnitude.
pub type UpperBound = fn(&Call, f64) -> bool;

#[inline]
pub fn is_power_of_two(value: f64) -> bool {
    value.to_bits() << 12 == 0 && value.is_normal()
}

/// `k`, if `value` is 2^k in magnitude.
pub fn exponent_of(value: f64) -> Option<f64> {
    let (fraction, exponent) = libm::frexp(value.abs());
    (fraction == 0.5).then(|| f64::from(exponent - 1))
}

pub const NEVER: UpperBound = |_, _| false;
/// A quotient of halves or floats cannot come that close to a power of two without being one.
pub const QUOTIENT: UpperBound = |_, _| true;
/// For roots, reciprocals and `log2`.
pub const OF_A_POWER: UpperBound = |call, _| exponent_of(call.real(0)).is_some();
pub const OF_A_WHOLE: UpperBound = |call, _| call.real(0).fract() == 0.0;
pub const OF_ZERO_OR_ONE: UpperBound = |call, _| [0.0, 1.0].contains(&call.real(0).abs());
pub const OF_A_QUARTER: UpperBound = |call, _| (4.0 * call.real(0).fract()).fract() == 0.0;
pub const OF_EQUAL_SIZES: UpperBound = |call, _| call.real(0).abs() == call.real(1).abs();
/// For functions that never leave the range from -1 to 1.
pub const AT_ONE: UpperBound = |_, estimate| estimate.abs() == 1.0;
pub const EXPM1: UpperBound = |_, estimate| estimate == -1.0;
pub const ERFC: UpperBound = |call, estimate| estimate == 2.0 || (estimate == 1.0 && call.real(0) >= 0.0);
pub const GAMMA: UpperBound = |call, _| [1.0, 2.0, 3.0].contains(&call.real(0));
pub const LOG10: UpperBound = |call, _| [1e1, 1e2, 1e4, 1e8, 1e16].contains(&call.real(0));
pub const POWER: UpperBound = |call, estimate| is_power(call.real(0), call.real(1), estimate);
pub const ROOT: UpperBound = |call, estimate| is_power(estimate, call.real(1), call.real(0));

/// Whether both `base` and `result` are powers of two, and `exponent` takes the one exactly to the other.
fn is_power(base: f64, exponent: f64, result: f64) -> bool {
    exponent_of(base).zip(exponent_of(result)).is_some_and(|(from, to)| libm::fma(from, exponent, -to) == 0.0)
}
