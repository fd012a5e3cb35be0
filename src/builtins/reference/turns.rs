//! Sine and cosine for the angles that a float can hold. Nearly half of all floats are huge, and
//! pxfm's reduction of those, made for doubles, would take most of an exhaustive run.

use std::f64::consts::FRAC_PI_2;

use pxfm::{f_cos, f_sin};

/// 64 zeros, then the first 256 bits of 2/pi after the point.
const TWO_OVER_PI: [u64; 5] =
    [0, 0xa2f9_836e_4e44_1529, 0xfc27_57d1_f534_ddc0, 0xdb62_9599_3c43_9041, 0xfe51_63ab_debb_c561];
const LEAST_REDUCED: f32 = 65536.0;

/// Within a few ULP of a double, which is far less than one of a float.
pub fn sin(x: f32) -> f64 {
    if is_huge(x) { f64::from(x.signum()) * sine_after(x.abs(), 0) } else { f_sin(x.into()) }
}

pub fn cos(x: f32) -> f64 {
    if is_huge(x) { sine_after(x.abs(), 1) } else { f_cos(x.into()) }
}

fn is_huge(x: f32) -> bool {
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
    let size = if quadrant % 2 == 0 { f_sin(angle) } else { f_cos(angle) };
    if quadrant % 4 < 2 { size } else { -size }
}
