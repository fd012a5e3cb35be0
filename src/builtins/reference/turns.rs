//! Sine and cosine for the angles that a float can hold. pxfm rounds correctly to a double, which
//! a float's screen has no need of, and it would take half of an exhaustive run.

use std::f64::consts::FRAC_PI_2;

/// 64 zeros, then the first 256 bits of 2/pi after the point.
const TWO_OVER_PI: [u64; 5] =
    [0, 0xa2f9_836e_4e44_1529, 0xfc27_57d1_f534_ddc0, 0xdb62_9599_3c43_9041, 0xfe51_63ab_debb_c561];
/// Below this, libm goes straight to its polynomial.
const LEAST_REDUCED: f32 = 0.78;

/// Within a few ULP of a double, which is far less than one of a float.
pub fn sin(x: f32) -> f64 {
    if needs_reducing(x) { f64::from(x.signum()) * sine_after(x.abs(), 0) } else { libm::sin(x.into()) }
}

pub fn cos(x: f32) -> f64 {
    if needs_reducing(x) { sine_after(x.abs(), 1) } else { libm::cos(x.into()) }
}

fn needs_reducing(x: f32) -> bool {
    (LEAST_REDUCED..=f32::MAX).contains(&x.abs())
}

/// The sine of `x` plus some right angles, by Payne and Hanek's reduction.
fn sine_after(x: f32, right_angles: u32) -> f64 {
    let (significand, biased_exponent) = (x.to_bits() & 0x7f_ffff | 0x80_0000, x.to_bits() >> 23);
    // Earlier bits of 2/pi add only whole turns, so the product's top two bits count right angles.
    let first = (biased_exponent + 64 - 150 - 2) as usize;
    let [high, middle, low] = [0, 1, 2].map(|word| u128::from(TWO_OVER_PI[first / 64 + word]));
    let window = (high << 64 | middle) << (first % 64) | (low << (first % 64)) >> 64;
    let turns = window.wrapping_mul(significand.into());
    let quadrant = (turns.wrapping_add(1 << 125) >> 126) as u32 + right_angles;
    let rest = (turns << 2).cast_signed();
    // Converting the halves is much quicker than converting 128 bits.
    let rest = (rest >> 64) as i64 as f64 + (rest as u64 >> 1).cast_signed() as f64 * 2_f64.powi(-63);
    let angle = rest * 2_f64.powi(-64) * FRAC_PI_2;
    let size = if quadrant.is_multiple_of(2) { libm::sin(angle) } else { libm::cos(angle) };
    if quadrant % 4 < 2 { size } else { -size }
}
