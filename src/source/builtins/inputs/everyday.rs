//! The numbers that people write. Nothing makes them hard, but compilers and libraries have special
//! paths for them, and they are what programs pass.

use super::hard::{negated, with_negatives};
use crate::value::Scalar;

const COMMONEST: [u32; 20] =
    [1, 2, 3, 4, 5, 7, 8, 10, 12, 16, 42, 60, 90, 100, 180, 255, 360, 1000, 1024, 12345];

/// `digits * 10^exponent`, if the type has it or, for a float, something near it.
fn decimal(scalar: Scalar, digits: u64, exponent: i32) -> Option<u64> {
    let scale = 10_u64.pow(exponent.unsigned_abs());
    match scalar.float_format() {
        // Both operands are exact, so the quotient is what the literal would be.
        Some(format) if exponent < 0 => Some(format.narrow(digits as f64 / scale as f64)),
        Some(format) => Some(format.narrow((digits * scale) as f64)),
        None => Some(digits * scale).filter(|&it| exponent >= 0 && it == scalar.wrap(it)),
    }
}

/// Several hundred, the commonest first.
pub fn everyday_values(scalar: Scalar) -> Vec<u64> {
    let commonest = COMMONEST.map(|whole| (u64::from(whole), 0));
    let one_digit = [-1, 0, 1, 2, -2, 3, -3, 4, 5, 6, -6, 9]
        .into_iter()
        .flat_map(|exponent| (1..10).map(move |digit| (digit, exponent)));
    let two_digits =
        [0, -1, -2].into_iter().flat_map(|exponent| (10..100).map(move |digits| (digits, exponent)));
    let angles = (1..=48).map(|steps| (15 * steps, 0));
    let all = commonest.into_iter().chain(one_digit).chain(angles).chain(two_digits);
    with_negatives(scalar, all.filter_map(|(digits, exponent)| decimal(scalar, digits, exponent)))
}

/// Every whole number up to `most`, and every number of three digits from a millionth to a million.
pub fn written_values(scalar: Scalar, most: u64) -> Vec<u64> {
    let three_digits = (-8..=3).flat_map(|exponent| (100..1000).map(move |digits| (digits, exponent)));
    let all = (1..=most).map(|whole| (whole, 0)).chain(three_digits);
    let values = all.filter_map(|(digits, exponent)| decimal(scalar, digits, exponent));
    values.flat_map(|bits| [bits, negated(scalar, bits)]).collect()
}
