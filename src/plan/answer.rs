//! What the specification allows as one result of a sweep, and how far a value lies from that.

use crate::value::{FloatFormat, Scalar};

/// Every byte of a sweep's output starts as this.
pub const POISON: u8 = 0xcd;

/// As a limit in ULP, this stands for "correctly rounded".
pub const ROUNDED: f64 = 0.5;

/// A value whose every byte is [`POISON`].
pub fn poison_pattern(scalar: Scalar) -> u64 {
    scalar.wrap(u64::from_le_bytes([POISON; 8]))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// The specification leaves it open.
    Anything,
    Bits(u64),
    /// Any of these bit patterns, where a NaN stands for every NaN.
    OneOf([u64; 3], Clause),
    Near(Near),
    /// At most `tolerance` away.
    Within {
        exact: f64,
        tolerance: f64,
    },
    /// An integer with this sign and these seven low bits of magnitude.
    Quotient {
        is_negative: bool,
        low_bits: u8,
    },
}

/// Why a result must be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    Definition,
    /// A definition that binds only from OpenCL 3.1.
    NewDefinition,
    CorrectRounding,
    EdgeCase,
}

/// A real number, and the error in ULP that is allowed around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Near {
    pub estimate: f64,
    /// How many ULP of the result's type the estimate may itself be off by.
    pub doubt: f64,
    /// Infinite where the specification sets none.
    pub limit: f64,
    /// The exact value is no further from zero than the estimate. That settles the ULP at a power of two.
    pub is_upper_bound: bool,
}

/// `(high + low) * 2^exponent`, with `high` from 1 to 2 in magnitude and `low` of the same sign.
#[derive(Clone, Copy, Debug)]
pub struct Precise {
    pub high: f64,
    pub low: f64,
    pub exponent: i32,
}

impl Answer {
    pub fn exactly(bits: u64, clause: Clause) -> Self {
        Self::OneOf([bits; 3], clause)
    }

    /// Whether `actual` is right as far as an estimate can tell, with no flushing.
    #[inline(always)]
    pub fn may_be(&self, scalar: Scalar, actual: u64) -> bool {
        let format = scalar.float_format();
        match *self {
            Self::Anything => true,
            Self::Bits(bits) => bits == actual,
            Self::OneOf(choices, _) => {
                choices.contains(&actual)
                    || (scalar.is_nan(actual) && choices.iter().any(|&it| scalar.is_nan(it)))
            }
            Self::Near(near) => {
                format.is_some_and(|format| near.error_bounds(format, actual)[0] <= near.limit)
            }
            Self::Within { exact, tolerance } => (scalar.real(actual) - exact).abs() <= tolerance,
            Self::Quotient { is_negative, low_bits } => {
                let value = scalar.integer(actual);
                value.unsigned_abs() % 128 == u128::from(low_bits)
                    && (value == 0 || (value < 0) == is_negative)
            }
        }
    }

    /// Whether some right answer is subnormal before rounding, so that it may be flushed (7.5.3).
    pub fn reaches_subnormals(&self, format: FloatFormat) -> bool {
        let least_normal = format.least_normal();
        match *self {
            Self::Anything | Self::Bits(_) | Self::Quotient { .. } => false,
            Self::OneOf(choices, clause) => choices.into_iter().any(|bits| {
                let was_rounded_up =
                    clause == Clause::CorrectRounding && bits & !format.sign_bit() == least_normal;
                format.is_subnormal(bits) || was_rounded_up
            }),
            Self::Near(Near { estimate, doubt, limit, .. }) => {
                estimate.abs() - (limit + doubt) * format.widen(1) < format.widen(least_normal)
            }
            Self::Within { exact, tolerance } => exact.abs() - tolerance < format.widen(least_normal),
        }
    }
}

impl Near {
    /// A real number that is known, to measure errors from.
    pub fn exactly(real: f64) -> Self {
        Self { estimate: real, doubt: 0.0, limit: f64::INFINITY, is_upper_bound: false }
    }

    /// The error of `actual` in ULP (7.4), if the estimate were exact.
    #[inline]
    pub fn error(&self, format: FloatFormat, actual: u64) -> f64 {
        let (estimate, actual) = (self.estimate, format.widen(actual));
        let ulp = if self.is_upper_bound { format.ulp_of(estimate) } else { format.gap_at(estimate) };
        let error = (actual - estimate).abs() / ulp;
        if error.is_finite() {
            return error;
        }
        let largest = format.widen(format.largest());
        let is_overflow = actual.is_infinite() && actual.signum() == estimate.signum();
        match (is_overflow, estimate.abs() <= largest) {
            // Infinity counts as the number that would follow the largest.
            (true, true) => {
                (largest - estimate.abs()) / format.gap_at(largest).max(format.gap_at(estimate)) + 1.0
            }
            (true, false) => 0.0,
            (false, _) => f64::INFINITY,
        }
    }

    /// The least and the most that the error can be. The ULP itself is in doubt near a power of two.
    #[inline]
    pub fn error_bounds(&self, format: FloatFormat, actual: u64) -> [f64; 2] {
        let error = self.error(format, actual);
        if self.is_upper_bound {
            return [(error - self.doubt).max(0.0), error + self.doubt];
        }
        let (size, ulp) = (self.estimate.abs(), format.gap_at(self.estimate));
        let margin = self.doubt * ulp;
        let [smaller, larger] =
            [(size - margin).next_down(), size + margin].map(|it| format.gap_at(it) / ulp);
        // An estimate is the nearest double or so; only a doubt of a whole ULP can carry it up a binade.
        let larger = if self.doubt < 1.0 { 1.0 } else { larger };
        [(error - self.doubt).max(0.0) / larger, (error + self.doubt) / smaller]
    }

    /// The error of `actual` in ULP, given the precise value.
    pub fn settled_error(&self, precise: Precise, format: FloatFormat, actual: u64) -> f64 {
        let is_exact = self.is_upper_bound && precise.high.abs() == 1.0;
        if is_exact { self.error(format, actual) } else { precise.error(format, actual) }
    }
}

impl Precise {
    /// The error of `actual` in ULP (7.4). A power of two is taken for a value just beyond it.
    pub fn error(&self, format: FloatFormat, actual: u64) -> f64 {
        let (exponents, actual) = (format.exponents(), format.widen(actual));
        let scaled = match actual {
            _ if actual.is_nan() => return f64::INFINITY,
            _ if actual.is_finite() => libm::scalbn(actual, -self.exponent),
            _ if actual.signum() == self.high.signum() && self.exponent > *exponents.end() => return 0.0,
            _ => libm::scalbn(actual.signum(), exponents.end() + 1 - self.exponent),
        };
        let ulp_exponent =
            self.exponent.clamp(*exponents.start(), *exponents.end()) + 1 - format.precision() as i32;
        libm::scalbn((scaled - self.high - self.low).abs(), self.exponent - ulp_exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use FloatFormat::{Double, Float};

    fn error(estimate: f64, actual: f32) -> f64 {
        Near { estimate, doubt: 0.0, limit: 1.0, is_upper_bound: false }.error(Float, actual.to_bits().into())
    }

    #[test]
    fn error_is_fractional_and_measured_at_the_exact_value() {
        let ulp = f64::from(f32::EPSILON);
        assert_eq!(error(1.0 + ulp / 4.0, 1.0), 0.25);
        assert_eq!(error(1.0 - ulp / 4.0, 1.0), 0.5);
        assert_eq!(error(f64::from(f32::from_bits(1)) / 2.0, 0.0), 0.5);
        assert_eq!(error(1.0, f32::NAN), f64::INFINITY);
    }

    #[test]
    fn infinity_is_the_number_after_the_largest() {
        assert_eq!(error(f64::from(f32::MAX.next_down()), f32::INFINITY), 2.0);
        assert_eq!(error(1e300, f32::INFINITY), 0.0);
        assert_eq!(error(1e300, f32::NEG_INFINITY), f64::INFINITY);
        assert!(error(1e39, f32::MAX) > 1e6 && error(f64::INFINITY, f32::MAX) > 1e6);
        let just_over = Precise { high: 1.0, low: 2_f64.powi(-53), exponent: 1024 };
        assert_eq!(just_over.error(Double, Double.largest()), 2.0);
        assert_eq!(just_over.error(Double, Double.infinity()), 0.0);
    }

    #[test]
    fn an_estimate_on_a_power_of_two_leaves_the_ulp_open_unless_it_is_a_bound() {
        let near = Near { estimate: 1.0, doubt: 0.0, limit: 4.0, is_upper_bound: false };
        assert_eq!(near.error_bounds(Float, u64::from(1_f32.to_bits()) - 6), [3.0, 6.0]);
        let exact = Near { is_upper_bound: true, ..near };
        assert_eq!(exact.error_bounds(Float, u64::from(1_f32.to_bits()) - 6), [6.0, 6.0]);
    }

    #[test]
    fn a_precise_subnormal_keeps_its_fraction() {
        assert_eq!(Precise { high: 1.25, low: 0.0, exponent: -1074 }.error(Double, 3), 1.75);
    }
}
