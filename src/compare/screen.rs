//! A short cut for functions from one float to one float, which are tried on up to four billion
//! inputs. It only ever says that a result is plainly right; any other gets the whole judgement.
//! The checks have no branches: whether a result is the nearest float is as good as a coin toss.

use multiversion::multiversion;

use super::interpolation::{DOUBT_GAPS, interpolate};
use crate::plan::{Estimate, ROUNDED, Screen};

/// It divides [`crate::plan::Sweep::ROW_UNIT`].
pub const BLOCK: usize = 256;

pub type Floats = [[u8; 4]; BLOCK];

/// For each input, whether all of its results are right, with errors of less than `notable_ulp`.
pub fn sift<'a>(
    screen: &Screen,
    inputs: &Floats,
    results: impl Iterator<Item = &'a Floats>,
    notable_ulp: f64,
) -> [bool; BLOCK] {
    let (inputs, mut estimates) = (std::array::from_fn(|at| f32::from_le_bytes(inputs[at])), [0.0; BLOCK]);
    let is_interpolated = interpolate(&screen.estimate, &inputs, &mut estimates);
    match screen.estimate {
        _ if is_interpolated => {}
        Estimate { in_bulk: Some(in_bulk), .. } => in_bulk(&inputs, &mut estimates),
        Estimate { at, .. } => {
            estimates.iter_mut().zip(&inputs).for_each(|(to, &input)| *to = at(input.into()))
        }
    }
    // Only the nearest float is less than half a gap away. Any other limit is halved, because at a
    // power of two the ULP is half of the gap that is used here.
    let most_gaps = if screen.limit == ROUNDED { ROUNDED } else { (screen.limit / 2.0).min(notable_ulp) };
    let most_share = (most_gaps - if is_interpolated { DOUBT_GAPS } else { 0.0 }) * f64::from(f32::EPSILON);
    let mut passes = [true; BLOCK];
    results.for_each(|results| strike_out(&inputs, &estimates, results, most_share, &mut passes));
    passes
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn strike_out(
    inputs: &[f32; BLOCK],
    estimates: &[f64; BLOCK],
    results: &Floats,
    most_share: f64,
    passes: &mut [bool; BLOCK],
) {
    for at in 0..BLOCK {
        // A bulk estimate may lose the sign of a zero.
        passes[at] &=
            (inputs[at] != 0.0) & is_plain(estimates[at], f32::from_le_bytes(results[at]), most_share);
    }
}

#[inline(always)]
fn is_plain(estimate: f64, result: f32, most_share: f64) -> bool {
    let (binade, least) =
        (f64::from_bits(estimate.to_bits() & f64::INFINITY.to_bits()), f64::from(f32::MIN_POSITIVE));
    let is_close =
        (f64::from(result) - estimate).abs() < most_share * if binade > least { binade } else { least };
    let nearest = estimate as f32;
    let is_nearest = result.to_bits() == nearest.to_bits();
    // Every result that the specification prescribes is a float.
    let may_be_prescribed = f64::from(nearest) == estimate;
    (is_close & (is_nearest | !may_be_prescribed))
        | (is_nearest & result.is_infinite())
        | (result.is_nan() & estimate.is_nan())
}

#[cfg(test)]
mod tests {
    use super::is_plain;

    #[test]
    fn only_what_is_surely_right_is_plain() {
        let plain = |estimate, result| is_plain(estimate, result, 2.0 * f64::from(f32::EPSILON));
        let third = 1_f32 / 3.0;
        assert!(plain(1.0 / 3.0, third) && plain(1.0 / 3.0, third.next_up()) && plain(1.0, 1.0));
        assert!(plain(1e300, f32::INFINITY) && plain(f64::NAN, -f32::NAN) && plain(1e-300, 0.0));
        assert!(
            !plain(1.0 / 3.0, third.next_up().next_up()) && !plain(1.0, 1_f32.next_up()) && !plain(-0.0, 0.0)
        );
        assert!(!plain(1e300, f32::MAX) && !plain(f64::INFINITY, f32::MAX) && !plain(1e38, f32::INFINITY));
        assert!(!plain(f64::NAN, 0.0) && !plain(0.5, f32::NAN) && !plain(1e-40, 0.0));
    }
}
