//! Sine and cosine of many floats, without a branch. pxfm rounds correctly to a double, which a float's
//! screen has no need of, and it would take half of an exhaustive run.

use std::f64::consts::{FRAC_1_PI, PI};
use std::sync::LazyLock;

use multiversion::multiversion;

/// 64 zeros, then the first 256 bits of 2/pi after the point.
const TWO_OVER_PI: [u64; 5] =
    [0, 0xa2f9_836e_4e44_1529, 0xfc27_57d1_f534_ddc0, 0xdb62_9599_3c43_9041, 0xfe51_63ab_debb_c561];

/// Of the sine's series in the square of the angle, from the last to the first.
const TERMS: [f64; 10] = {
    let (mut terms, mut term) = ([1.0; 10], 1);
    while term < 10 {
        terms[9 - term] = -terms[10 - term] / (2 * term * (2 * term + 1)) as f64;
        term += 1;
    }
    terms
};

/// Payne and Hanek's reduction, as a table. For each exponent it has 1/pi less the bits that would
/// only add whole turns, in three parts, of which two are short enough to multiply a float exactly.
static INVERSES: LazyLock<[[f64; 3]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|biased_exponent| {
        if biased_exponent < 120 {
            return [0.0, 0.0, FRAC_1_PI];
        }
        let first = biased_exponent + 64 - 150 - 2;
        let [high, middle, low] = [0, 1, 2].map(|word| u128::from(TWO_OVER_PI[first / 64 + word]));
        let window = (high << 64 | middle) << (first % 64) | (low << (first % 64)) >> 64;
        let parts = [window >> 99 << 99, window << 29 >> 99 << 70, window << 58 >> 58];
        parts.map(|part| libm::scalbn(part as f64, 150 - 127 - biased_exponent as i32))
    })
});

/// Within a few ULP of a double, which is far less than one of a float.
pub fn sines(inputs: &[f32], results: &mut [f64]) {
    sines_after(0.0, inputs, results);
}

pub fn cosines(inputs: &[f32], results: &mut [f64]) {
    sines_after(0.5, inputs, results);
}

pub fn tangents(inputs: &[f32], results: &mut [f64]) {
    let mut divisors = vec![0.0; inputs.len()];
    sines(inputs, results);
    cosines(inputs, &mut divisors);
    results.iter_mut().zip(divisors).for_each(|(result, divisor)| *result /= divisor);
}

/// The sine of each input plus some half turns. The series has a loop of its own, which is vectorised.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sines_after(half_turns: f64, inputs: &[f32], results: &mut [f64]) {
    // Adding this rounds to a whole number, and leaves it in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let inverses = &*INVERSES;
    let exponent = |x: f32| (x.to_bits() >> 23 & 0xff) as usize;
    let reduce = |x: f32, [high, middle, low]: [f64; 3]| {
        let (high, middle, low) = (high * f64::from(x), middle * f64::from(x), low * f64::from(x));
        let rounded = high + half_turns + middle + low + ROUNDER;
        let rest = high - (rounded - ROUNDER) + half_turns + middle + low;
        PI * f64::from_bits(rest.to_bits() ^ rounded.to_bits() << 63)
    };
    let first = inputs.first().map_or(0, |&x| exponent(x));
    // In an exhaustive run they nearly always share an exponent, and the loop needs no look-up.
    if inputs.iter().fold(true, |is_shared, &x| is_shared & (exponent(x) == first)) {
        let inverse = inverses[first];
        for (angle, &x) in results.iter_mut().zip(inputs) {
            *angle = reduce(x, inverse);
        }
    } else {
        for (angle, &x) in results.iter_mut().zip(inputs) {
            *angle = reduce(x, inverses[exponent(x)]);
        }
    }
    for angle in results {
        let (square, fourth) = (*angle * *angle, (*angle * *angle).powi(2));
        let pairs = TERMS.as_chunks().0.iter().map(|[higher, lower]| higher * square + lower);
        *angle *= pairs.reduce(|sum, pair| sum * fourth + pair).unwrap_or(1.0);
    }
}
