//! Estimates a function over a block of consecutive floats from its values at six of them. Over so short a
//! stretch, a smooth function is a cubic to far less than an ULP. Four of the values give the cubic,
//! and the other two must agree with it.

use multiversion::multiversion;

use super::screen::BLOCK;
use crate::plan::Estimate;

/// Both ends, and places between them with no common stride.
const NODES: [usize; 4] = [0, 67, 190, BLOCK - 1];
/// About where a cubic through those strays furthest.
const CHECKS: [usize; 2] = [27, 128];
/// As a share of the gap between floats, this bounds the error of an estimate.
pub const DOUBT_GAPS: f64 = 1.0 / 4096.0;
/// The error that is allowed at the checks, relative to the least value. It leaves a wide margin to that.
const AGREEMENT: f64 = DOUBT_GAPS * f32::EPSILON as f64 / 32.0;

/// Returns whether it could. The inputs that have a result prescribed start a binade, or are zeros or poles.
#[multiversion(targets("x86_64+avx2"))]
pub fn interpolate(estimate: &Estimate, inputs: &[f32; BLOCK], estimates: &mut [f64; BLOCK]) -> bool {
    let ([low, high], ends) = (estimate.smooth, [inputs[0], inputs[BLOCK - 1]]);
    let [first, last] = ends.map(f32::to_bits);
    let is_one_binade = last.wrapping_sub(first) == BLOCK as u32 - 1 && first >> 23 == last >> 23;
    if !is_one_binade
        || !ends.iter().all(|end| (low..=high).contains(end))
        || inputs.iter().zip(0..).fold(0, |strays, (it, at)| strays | it.to_bits() ^ (first + at)) != 0
    {
        return false;
    }
    let value = |place: usize| (estimate.at)(inputs[place].into());
    let (mut terms, checks) = (NODES.map(value), CHECKS.map(value));
    let (start, mut known) = (terms[0], terms.into_iter().chain(checks));
    if known.clone().all(|it| it.to_bits() == start.to_bits()) {
        estimates.fill(start);
        return true;
    }
    let least = known.clone().map(f64::abs).fold(f64::MAX, f64::min);
    if !known.all(|it| it.is_normal() && it.signum() == start.signum()) {
        return false;
    }
    // Newton's divided differences.
    let nodes = NODES.map(|node| node as f64);
    for order in 1..NODES.len() {
        for at in (order..NODES.len()).rev() {
            terms[at] = (terms[at] - terms[at - 1]) / (nodes[at] - nodes[at - order]);
        }
    }
    let cubic = |place: i32| {
        let x = f64::from(place);
        terms[0] + x * (terms[1] + (x - nodes[1]) * (terms[2] + (x - nodes[2]) * terms[3]))
    };
    let agrees = |(&place, value): (&usize, f64)| (cubic(place as i32) - value).abs() <= AGREEMENT * least;
    let is_cubic = CHECKS.iter().zip(checks).all(agrees);
    if is_cubic {
        for (place, estimate) in estimates.iter_mut().enumerate() {
            *estimate = cubic(place as i32);
        }
    }
    is_cubic
}
