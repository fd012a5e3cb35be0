//! The precise reference: 192-bit results from dashu, rounded toward zero so that one just under a
//! power of two stays under it. Each function here gives `None` where dashu has no finite answer.

use dashu_float::FBig;
use dashu_float::ops::Abs;

use crate::plan::Precise;
use crate::source::builtins::call::Call;

pub type Big = FBig;

const PRECISION: usize = 192;
/// `exp` of anything further from zero than this is beyond the range of a double.
const MOST_EXPONENT: f64 = 1100.0;

/// `None` unless `value` is finite.
pub fn big(value: f64) -> Option<Big> {
    Some(Big::try_from(value).ok().filter(|_| value.is_finite())?.with_precision(PRECISION).value())
}

/// A hair further from zero. dashu doubles its precision until it can tell which way to round, so it
/// never finishes where a result is exact, as that of `pow(4, 0.5)` is.
fn inexact(value: Big) -> Big {
    let hair = value.clone() >> (PRECISION as isize - 8);
    value + hair
}

pub fn pi() -> Big {
    Big::pi(PRECISION)
}

pub fn ln(whole: u8) -> Big {
    Big::from(whole).with_precision(PRECISION).value().ln()
}

pub fn precise(value: Big) -> Option<Precise> {
    const LOW_BITS: usize = 53;
    let repr = value.repr();
    if repr.is_infinite() || repr.significand().is_zero() {
        return None;
    }
    let digits = repr.digits();
    let top = repr.significand().clone().abs() << (2 * LOW_BITS) >> digits;
    let top = u128::try_from(top).ok()?;
    let sign = if value < Big::ZERO { -1.0 } else { 1.0 };
    Some(Precise {
        high: sign * libm::scalbn((top >> LOW_BITS) as f64, -52),
        low: sign * libm::scalbn((top % (1 << LOW_BITS)) as f64, -105),
        exponent: i32::try_from(repr.exponent() + digits as isize - 1).ok()?,
    })
}

/// `function` of a call's argument, where that is inside `domain` and not zero.
pub fn unary(domain: fn(f64) -> bool, function: fn(&Big) -> Big) -> impl Fn(&Call) -> Option<Precise> {
    move |call| {
        let x = Some(call.real(0)).filter(|&x| x != 0.0 && domain(x))?;
        // A hair would change the sine of a huge angle.
        precise(function(&if x.abs() < 1e16 { inexact(big(x)?) } else { big(x)? }))
    }
}

/// `function` of a call's two arguments, where neither is zero.
pub fn binary(function: fn(&Big, &Big) -> Big) -> impl Fn(&Call) -> Option<Precise> {
    move |call| {
        let [x, y] = call.reals().map(|value| big(value).filter(|_| value != 0.0));
        precise(function(&inexact(x?), &y?))
    }
}

pub fn is_moderate(x: f64) -> bool {
    x.abs() < MOST_EXPONENT
}

/// `x` to the power `y`. The result takes the sign of `estimate`, which knows about odd powers.
pub fn power(x: f64, y: Big, estimate: f64) -> Option<Precise> {
    let is_in_range = x != 0.0 && !estimate.is_nan() && is_moderate(x.abs().log2() * y.to_f64().value());
    let size = big(x.abs()).filter(|_| is_in_range)?.powf(&inexact(y));
    precise(if estimate.is_sign_negative() { -size } else { size })
}

/// `None` for a vector of zeros.
pub fn length(vector: impl Iterator<Item = Option<Big>>) -> Option<Big> {
    let squares = vector.map(|lane| lane.map(|lane| &lane * &lane));
    let sum = squares.reduce(|sum, square| Some(sum? + square?))??;
    (!sum.repr().significand().is_zero()).then(|| sum.sqrt())
}
