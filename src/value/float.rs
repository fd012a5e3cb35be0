//! The three IEEE 754 formats: widening, rounding to nearest even, and distances in ULP.

use std::ops::RangeInclusive;

use half::f16;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    Half,
    Float,
    Double,
}

/// How a double becomes a value of a narrower format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Narrowing {
    Nearest,
    /// A half is the nearest float less the bits that do not fit, and zero if that is subnormal.
    /// The other formats round to nearest.
    TruncateHalves,
}

impl Narrowing {
    pub fn apply(self, format: FloatFormat, value: f64) -> u64 {
        if self == Self::Nearest || format != FloatFormat::Half || value.is_nan() {
            return format.narrow(value);
        }
        let dropped = FloatFormat::Float.precision() - format.precision();
        let kept = f32::from_bits((value as f32).to_bits() >> dropped << dropped);
        let is_subnormal = kept.abs() < f16::MIN_POSITIVE.to_f32();
        format.narrow(if is_subnormal { 0_f64.copysign(value) } else { f64::from(kept) })
    }
}

/// Apart, so that the quick cases of `widen` stay small.
#[inline(never)]
fn widen_half(bits: u16) -> f64 {
    f16::from_bits(bits).to_f64()
}

impl FloatFormat {
    /// Significant bits, the hidden one included.
    pub fn precision(self) -> u32 {
        match self {
            Self::Half => 11,
            Self::Float => 24,
            Self::Double => 53,
        }
    }

    fn exponent_bits(self) -> u32 {
        match self {
            Self::Half => 5,
            Self::Float => 8,
            Self::Double => 11,
        }
    }

    pub fn sign_bit(self) -> u64 {
        1 << (self.exponent_bits() + self.precision() - 1)
    }

    pub fn infinity(self) -> u64 {
        ((1 << self.exponent_bits()) - 1) << (self.precision() - 1)
    }

    pub fn quiet_nan(self) -> u64 {
        self.infinity() | 1 << (self.precision() - 2)
    }

    /// The largest finite value.
    pub fn largest(self) -> u64 {
        self.infinity() - 1
    }

    pub fn least_normal(self) -> u64 {
        1 << (self.precision() - 1)
    }

    pub fn is_nan(self, bits: u64) -> bool {
        bits & !self.sign_bit() > self.infinity()
    }

    #[inline]
    pub fn is_signalling(self, bits: u64) -> bool {
        (self.infinity() + 1..self.quiet_nan()).contains(&(bits & !self.sign_bit()))
    }

    pub fn is_subnormal(self, bits: u64) -> bool {
        (1..self.least_normal()).contains(&(bits & !self.sign_bit()))
    }

    /// The powers of two that are normal values.
    pub fn exponents(self) -> RangeInclusive<i32> {
        let highest = (1 << (self.exponent_bits() - 1)) - 1;
        1 - highest..=highest
    }

    /// The gap between the values around `real`, or away from zero if it is one of them. Beyond the
    /// largest value, it is the gap below that.
    #[inline]
    pub fn gap_at(self, real: f64) -> f64 {
        let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
        let exponent = (real.to_bits() >> 52 & 0x7ff) as i32 - 1023;
        let (lowest, highest) = self.exponents().into_inner();
        power(exponent.clamp(lowest, highest)) * power(1 - self.precision() as i32)
    }

    /// The ULP of an exact value (7.4). At a power of two it is the smaller gap, toward zero.
    #[inline]
    pub fn ulp_of(self, exact: f64) -> f64 {
        self.gap_at(exact.abs().next_down())
    }

    #[inline(always)]
    pub fn widen(self, bits: u64) -> f64 {
        match self {
            Self::Half => widen_half(bits as u16),
            Self::Float => f64::from(f32::from_bits(bits as u32)),
            Self::Double => f64::from_bits(bits),
        }
    }

    /// Rounds to nearest even, overflowing to infinity and keeping subnormals.
    #[inline(always)]
    pub fn narrow(self, value: f64) -> u64 {
        match self {
            Self::Float if !value.is_nan() => (value as f32).to_bits().into(),
            Self::Double if !value.is_nan() => value.to_bits(),
            _ => self.narrow_by_hand(value),
        }
    }

    fn narrow_by_hand(self, value: f64) -> u64 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        if value.is_nan() {
            return sign | self.quiet_nan();
        }
        if value.is_infinite() {
            return sign | self.infinity();
        }
        let bits = value.abs().to_bits();
        let (biased, fraction) = ((bits >> 52).cast_signed(), bits & ((1 << 52) - 1));
        let significand = if biased == 0 { fraction } else { fraction | 1 << 52 };
        sign | self.round(significand, biased.max(1) - 1075)
    }

    /// The bits nearest to `significand * 2^exponent`, ties to even.
    pub(super) fn round(self, significand: u64, exponent: i64) -> u64 {
        if significand == 0 {
            return 0;
        }
        let fraction_bits = i64::from(self.precision() - 1);
        let [min_exponent, max_exponent] = <[i32; 2]>::from(self.exponents().into_inner()).map(i64::from);
        let leading = (exponent + i64::from(significand.ilog2())).max(min_exponent);
        if leading > max_exponent {
            return self.infinity();
        }
        let dropped = leading - fraction_bits - exponent;
        let kept = if dropped <= 0 {
            significand << -dropped
        } else {
            let (wide, dropped) = (u128::from(significand), dropped.min(100));
            let odd = (wide >> dropped) & 1;
            ((wide + (1 << (dropped - 1)) - 1 + odd) >> dropped) as u64
        };
        // The hidden bit adds itself to the exponent field, and so does a carry out of the rounding.
        ((leading - min_exponent).cast_unsigned() << fraction_bits) + kept
    }

    /// How far `actual` lies from `expected`, in ULP of `expected`. `None` unless both are finite.
    /// A listed power of two may be rounded from either side, so each side has its own gap.
    pub fn ulp_distance(self, expected: u64, actual: u64) -> Option<f64> {
        let (wanted, got) = (self.widen(expected), self.widen(actual));
        let unit = if got.abs() > wanted.abs() { self.gap_at(wanted.abs()) } else { self.ulp_of(wanted) };
        (wanted.is_finite() && got.is_finite()).then(|| (got - wanted).abs() / unit)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::FloatFormat::{Double, Float, Half};
    use crate::testing::seeded;

    #[test]
    fn every_half_and_every_midpoint_rounds_to_nearest_even() {
        for bits in 0..Half.largest() {
            let (low, high) = (Half.widen(bits), Half.widen(bits + 1));
            let middle = f64::midpoint(low, high);
            assert_eq!(Half.narrow(low), bits);
            assert_eq!(Half.narrow(middle.next_down()), bits);
            assert_eq!(Half.narrow(middle), bits + (bits & 1));
            assert_eq!(Half.narrow(middle.next_up()), bits + 1);
        }
    }

    #[test]
    fn half_overflows_from_65520() {
        assert_eq!(Half.narrow(65519.9), 0x7bff);
        assert_eq!(Half.narrow(65520.0), 0x7c00);
        assert_eq!(Half.narrow(-1e300), 0xfc00);
    }

    #[test]
    fn truncation_touches_only_halves() {
        let truncate = |format, value| super::Narrowing::TruncateHalves.apply(format, value);
        let halves =
            [2051.0, -2051.0, 1.0 - 1e-12, 65535.0, 65536.0, -3e-5].map(|value| truncate(Half, value));
        assert_eq!(halves, [0x6801, 0xe801, 0x3c00, 0x7bff, 0x7c00, 0x8000]);
        assert_eq!(truncate(Float, 0.1), 0x3dcc_cccd);
    }

    #[test]
    fn ulp_at_the_edges() {
        let one = u64::from(1.0_f32.to_bits());
        assert_eq!(Float.ulp_distance(one, one - 1), Some(1.0));
        assert_eq!(Float.ulp_distance(one, one + 1), Some(1.0));
        assert_eq!(Half.ulp_distance(Half.least_normal(), Half.least_normal() + 1), Some(1.0));
        assert_eq!(Float.ulp_distance(0, 0x8000_0000), Some(0.0));
        assert_eq!(Float.ulp_distance(1, 0x8000_0001), Some(2.0));
        assert_eq!(Double.ulp_distance(Double.largest(), Double.largest() - 3), Some(3.0));
        assert_eq!(Half.ulp_distance(Half.largest(), Half.infinity()), None);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn narrowing_agrees_with_the_hardware(significand: u64, exponent in -230..80_i32) {
            let value = significand as f64 * 2_f64.powi(exponent);
            prop_assert_eq!(Float.narrow_by_hand(value), u64::from((value as f32).to_bits()));
            prop_assert_eq!(Double.narrow_by_hand(-value), (-value).to_bits());
        }

        #[test]
        fn ulp_counts_the_steps_within_a_binade(
            format in prop::sample::select(vec![Half, Float, Double]),
            seeds: [u64; 3],
            negative: bool,
        ) {
            let binade = 1 << (format.precision() - 1);
            let base = seeds[0] % format.infinity() / binade * binade;
            let base = base | if negative { format.sign_bit() } else { 0 };
            let (a, b) = (base + (seeds[1] % binade).max(1), base + seeds[2] % binade);
            prop_assert_eq!(format.ulp_distance(a, b), Some(a.abs_diff(b) as f64));
        }
    }
}
