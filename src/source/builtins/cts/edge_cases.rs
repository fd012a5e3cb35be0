//! The inputs at which the CTS compares a scalar result bit for bit. Those where its ordinary
//! comparison is just as strict, as for a NaN or an infinity, are left out.

use crate::source::builtins::call::Call;

const INFINITY: f64 = f64::INFINITY;

pub fn is_listed(name: &str, call: &Call) -> bool {
    let (x, y) = (call.real(0), call.real(call.inputs.len() - 1));
    let is_among = |value: f64, sizes: &[f64]| sizes.contains(&value.abs());
    match name {
        "acospi" => x == 1.0,
        "asinpi" => x == 0.0,
        "atanpi" => is_among(x, &[0.0, INFINITY]),
        "atan2pi" if x.is_infinite() => y == 1.0 || y.is_infinite(),
        "atan2pi" if x == 0.0 => is_among(y, &[0.0, 1.0]),
        "atan2pi" => x.abs() == 1.0 && is_among(y, &[0.0, INFINITY]),
        "ceil" | "trunc" => x == -0.5 || x == -0.25,
        "cospi" => is_among(x, &[0.0, 0.5, 1.5]) || x == 2.5,
        "exp10" => x == -INFINITY,
        "pown" if y == 0.0 => x == 0.0 || !x.is_finite(),
        "pown" | "rootn" => x == 0.0 && (1.0..=3.0).contains(&y),
        "powr" => [(0.0, 1.0), (1.0, 0.0), (1.0, 2.0), (1.0, -1.0), (2.0, 0.0)].contains(&(x, y)),
        "rint" => x == -0.5,
        "round" => x == -0.25,
        "sinpi" => is_among(x, &[0.0, 1.0, 2.0, 4.0]),
        "tanpi" => is_among(x, &[0.0, 1.0, 2.0, 3.0]),
        _ => false,
    }
}
