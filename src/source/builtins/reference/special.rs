//! Functions in double precision with the special values that 7.5.1 gives them.

use pxfm::{f_cospi, f_pow, f_sinpi, f_tanpi};

use super::powers::exponent_of;

fn is_whole(x: f64) -> bool {
    x.is_finite() && x == x.trunc()
}

pub fn is_whole_or_half(x: f64) -> bool {
    is_whole(x) || is_whole(2.0 * x)
}

fn is_odd(whole: f64) -> bool {
    !is_whole(whole / 2.0)
}

pub fn is_gamma_pole(x: f64) -> bool {
    x <= 0.0 && is_whole(x)
}

pub fn sinpi(x: f64) -> f64 {
    if is_whole(x) { 0_f64.copysign(x) } else { f_sinpi(x) }
}

pub fn cospi(x: f64) -> f64 {
    if is_whole_or_half(x) && !is_whole(x) { 0.0 } else { f_cospi(x) }
}

pub fn tanpi(x: f64) -> f64 {
    match (is_whole_or_half(x), is_whole(x)) {
        (false, _) => f_tanpi(x),
        (true, true) => 0_f64.copysign(if is_odd(x) { -x } else { x }),
        (true, false) if is_odd(x.floor()) => f64::NEG_INFINITY,
        (true, false) => f64::INFINITY,
    }
}

/// Of F.9.4.4, where a signalling NaN counts as a quiet one.
pub fn pow(x: f64, y: f64) -> f64 {
    if x == 1.0 || y == 0.0 { 1.0 } else { f_pow(x, y) }
}

pub fn powr(x: f64, y: f64) -> f64 {
    let is_open = (y == 0.0 && (x == 0.0 || x.is_infinite())) || (x == 1.0 && y.is_infinite());
    if x < 0.0 || x.is_nan() || y.is_nan() || is_open { f64::NAN } else { pow(x.abs(), y) }
}

/// Within two ULP, and exact where it is a power of two.
pub fn rootn(x: f64, n: f64) -> f64 {
    if n == 0.0 || (x < 0.0 && !is_odd(n)) {
        return f64::NAN;
    }
    let (size, exponent) = (x.abs(), 1.0 / n);
    let root = pow(size, exponent);
    // The exponent was rounded, and the logarithm of `x` magnifies that.
    let correction = root * (libm::fma(-n, exponent, 1.0) / n * size.ln());
    let root = match exponent_of(x).filter(|power| power % n == 0.0) {
        Some(power) => libm::scalbn(1.0, (power / n) as i32),
        None if correction.is_finite() => root + correction,
        None => root,
    };
    if is_odd(n) { root.copysign(x) } else { root }
}

pub fn hypot(x: f64, y: f64) -> f64 {
    if x.is_infinite() || y.is_infinite() { f64::INFINITY } else { pxfm::f_hypot(x, y) }
}

/// pxfm gives NaN for arguments above 1e300.
pub fn lgamma(x: f64) -> f64 {
    if x.abs() < 1e290 { pxfm::f_lgamma(x) } else { libm::lgamma(x) }
}

/// `None` where the specification gives no sign.
pub fn gamma_sign(x: f64) -> Option<i128> {
    match x {
        _ if !x.is_finite() => None,
        _ if is_gamma_pole(x) => Some(0),
        _ if x < 0.0 && is_odd(x.floor()) => Some(-1),
        _ => Some(1),
    }
}

pub fn logb(x: f64) -> f64 {
    match x.abs() {
        0.0 => f64::NEG_INFINITY,
        size if size.is_finite() => f64::from(libm::ilogb(x)),
        size => size,
    }
}

/// The length of a vector as `size * 2^exponent`, so that no square overflows. It is within three ULP.
pub fn scaled_length(vector: &[f64]) -> (f64, i32) {
    let largest = vector.iter().fold(0.0, |largest, lane| lane.abs().max(largest));
    let exponent = libm::frexp(largest).1;
    let squares = vector.iter().map(|&lane| libm::scalbn(lane, -exponent).powi(2));
    (squares.sum::<f64>().sqrt(), exponent)
}
