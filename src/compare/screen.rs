//! A short cut for functions from one float to one float, which are tried on up to four billion
//! inputs. It only ever says that a result is plainly right; any other gets the whole judgement.

use crate::plan::Screen;
use crate::value::FloatFormat;

/// Whether each of `results` is right, with an error of less than `notable_ulp`.
#[inline]
pub fn passes(screen: &Screen, input: f32, mut results: impl Iterator<Item = f32>, notable_ulp: f64) -> bool {
    let estimate = (screen.estimate)(input.into());
    // The ULP may be half as large as the estimate suggests, where that is a power of two.
    let most_distance = (screen.limit / 2.0).min(notable_ulp) * FloatFormat::Float.ulp_at(estimate);
    results.all(|result| {
        let is_nearest = result.to_bits() == (estimate as f32).to_bits();
        if !result.is_finite() {
            return is_nearest || (result.is_nan() && estimate.is_nan());
        }
        let may_be_inexact = || input != 0.0 && input.is_finite() && !(screen.is_prescribed)(input.into());
        (f64::from(result) - estimate).abs() < most_distance && (is_nearest || may_be_inexact())
    })
}
