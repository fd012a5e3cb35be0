//! All that a device may get for a formula under relaxed maths, where each step has its own error (7.4).

use std::f64::consts::PI;

/// It is open if either end is not finite.
#[derive(Clone, Copy, Debug)]
pub struct RelaxedSpan {
    pub low: f64,
    pub high: f64,
}

const ULP: f64 = f32::EPSILON as f64;
const OPEN: RelaxedSpan = RelaxedSpan { low: f64::NAN, high: f64::NAN };

pub const ANGLE_ERROR: f64 = 1.0 / 2048.0;
pub const LOG_ERROR: f64 = 1.0 / (1 << 21) as f64;

/// A division has a limit only for operands of these sizes.
pub fn suits_division(operand: f64) -> bool {
    (2_f64.powi(-62)..=2_f64.powi(62)).contains(&operand.abs())
}

impl From<f64> for RelaxedSpan {
    fn from(value: f64) -> Self {
        Self { low: value, high: value }
    }
}

impl RelaxedSpan {
    pub fn is_open(self) -> bool {
        !(self.low.abs() <= f32::MAX.into() && self.high.abs() <= f32::MAX.into())
    }

    fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Any step may also flush its result.
    fn off_by(self, error: f64) -> Self {
        let error = error + f64::from(f32::MIN_POSITIVE);
        if self.is_open() { OPEN } else { Self { low: self.low - error, high: self.high + error } }
    }

    pub fn off_by_ulp(self, ulp: f64) -> Self {
        self.off_by(ulp * ULP * self.size())
    }

    fn rising(self, function: fn(f64) -> f64) -> Self {
        if self.is_open() { OPEN } else { Self { low: function(self.low), high: function(self.high) } }
    }

    fn corners(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let all = [self.low, self.high].map(|a| [other.low, other.high].map(|b| operation(a, b)));
        let [low, high] =
            [f64::min, f64::max].map(|pick| all.as_flattened().iter().copied().fold(f64::NAN, pick));
        if self.is_open() || other.is_open() { OPEN } else { Self { low, high } }
    }

    pub fn plus(self, other: impl Into<Self>) -> Self {
        self.corners(other.into(), |a, b| a + b).off_by_ulp(1.0)
    }

    /// The other may be a constant, which is itself rounded.
    pub fn times(self, other: impl Into<Self>) -> Self {
        self.corners(other.into(), |a, b| a * b).off_by_ulp(2.0)
    }

    pub fn over(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        let is_defined = [self.size(), other.low, other.high].into_iter().all(suits_division)
            && other.low * other.high > 0.0;
        if is_defined { self.corners(other, |a, b| a / b).off_by_ulp(3.0) } else { OPEN }
    }

    pub fn sqrt(self) -> Self {
        self.rising(f64::sqrt).off_by_ulp(4.0)
    }

    pub fn exp(self) -> Self {
        self.rising(libm::exp).off_by_ulp(4.0 + 2.0 * self.size())
    }

    pub fn exp2(self) -> Self {
        self.rising(libm::exp2).off_by_ulp(4.0 + 2.0 * self.size())
    }

    pub fn logarithm(self, function: fn(f64) -> f64) -> Self {
        let is_near_one = self.high >= 0.5 && self.low <= 2.0;
        self.rising(function).off_by_ulp(4.0).off_by(if is_near_one { LOG_ERROR } else { 0.0 })
    }

    pub fn atan(self) -> Self {
        self.rising(libm::atan).off_by_ulp(4096.0)
    }

    /// Neither a sine nor a cosine moves further than its angle does.
    pub fn tan(self) -> Self {
        let (middle, reach) = (self.low.midpoint(self.high), (self.high - self.low) / 2.0);
        let [sine, cosine] =
            [libm::sin(middle), libm::cos(middle)].map(|it| Self::from(it).off_by(ANGLE_ERROR + reach));
        if self.size() <= PI { sine.times(Self::from(1.0).over(cosine)) } else { OPEN }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_holds_what_floats_give_and_is_open_where_they_fail() {
        for x in [1e-6_f32, 0.3, 2.5, 40.0] {
            let (span, got) = (RelaxedSpan::from(f64::from(x)).exp().plus(-1.0), f64::from(x.exp() - 1.0));
            assert!(span.low < got && got < span.high && span.high - span.low < 1e-4 * (got + 1.0), "{x}");
        }
        assert!(
            RelaxedSpan::from(90.0).exp().times(0.0).is_open() && RelaxedSpan::from(PI / 2.0).tan().is_open()
        );
    }
}
