//! Random values that are more like real trouble than uniform bits are: of every magnitude, with
//! short or carry-prone significands, close to special values, or close to each other.

use crate::plan::split_mix;
use crate::value::{FloatFormat, Scalar};

pub struct Draw {
    seed: u64,
    count: u64,
}

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self { seed, count: 0 }
    }

    pub fn bits(&mut self) -> u64 {
        self.count += 1;
        split_mix(self.seed, self.count)
    }

    pub fn below(&mut self, end: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(end)) >> 64) as u64
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as u64) as i32
    }

    pub fn one_in(&mut self, chances: u64) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn sign(&mut self) -> f64 {
        self.pick(&[1.0, -1.0])
    }

    /// Below `2^most_bits`, with every length as likely as any other.
    pub fn magnitude(&mut self, most_bits: u32) -> u64 {
        let length = 1 + self.below(most_bits.into());
        self.bits() >> (64 - length)
    }

    /// A bit pattern at most two steps from `bits`, and often the same.
    pub fn nudged(&mut self, bits: u64) -> u64 {
        bits.wrapping_add_signed(self.pick(&[0, 0, 0, 1, -1, 1, -1, 2, -2]))
    }

    /// Of either sign, with an exponent between these.
    pub fn real(&mut self, low: i32, high: i32) -> f64 {
        self.sign() * libm::scalbn(1.0 + self.unit(), self.between(low, high))
    }

    /// `length` bits that invite ties and carries.
    fn pattern(&mut self, length: u32) -> u64 {
        let mut low_ones = || (1_u64 << self.below(length.into())) - 1;
        let (first, second) = (low_ones(), low_ones());
        // A table, since no processor can predict the branch. The last two kinds leave the noise undrawn.
        let (kind, noise) = (self.below(5) as usize, split_mix(self.seed, self.count + 1));
        self.count += u64::from(kind < 3);
        let bits = [
            noise & !first,
            noise | first,
            noise & !first | (second + 1),
            first ^ second,
            (first + 1) | (second + 1),
        ][kind];
        self.nudged(bits) & u64::MAX >> (64 - length)
    }

    #[inline]
    pub fn value(&mut self, scalar: Scalar, [specials, everyday]: &[Vec<u64>; 2]) -> u64 {
        let bits = match (self.below(16), scalar.float_format()) {
            (0, _) => self.pick(specials),
            (1, _) => {
                let (special, distance) = (self.pick(specials), self.magnitude(scalar.bits() / 2));
                if self.one_in(2) { special.wrapping_add(distance) } else { special.wrapping_sub(distance) }
            }
            (2, _) => self.pick(everyday),
            (3..=5, _) => self.bits(),
            (_, Some(format)) => self.float(format) | (self.bits() & format.sign_bit()),
            (kind, None) => {
                let size =
                    if kind < 12 { self.magnitude(scalar.bits()) } else { self.pattern(scalar.bits()) };
                if self.one_in(2) { size } else { !size }
            }
        };
        scalar.wrap(bits)
    }

    fn float(&mut self, format: FloatFormat) -> u64 {
        let (fraction_bits, highest) = (format.precision() - 1, *format.exponents().end());
        let reach = match self.below(10) as usize {
            0 => return self.magnitude(format.precision() + 1),
            1 => return format.narrow(self.magnitude(format.precision() + 2) as f64 / 2.0),
            kind => [4, 4, 4, 24, 24, 70, 160, highest][kind - 2],
        };
        let exponent = self.between(-reach.min(highest), reach.min(highest));
        let fraction =
            if self.one_in(2) { self.pattern(fraction_bits) } else { self.bits() >> (64 - fraction_bits) };
        ((exponent + highest) as u64) << fraction_bits | fraction
    }

    /// A value that equals `other`, nearly does, cancels it, or overlaps it in part.
    pub fn related(&mut self, scalar: Scalar, other: u64) -> u64 {
        let top = 1 << (scalar.bits() - 1);
        let bits = match (self.below(4), scalar.float_format()) {
            (0, _) => other ^ self.magnitude(scalar.bits()),
            (1, _) => other ^ 1 << self.below(scalar.bits().into()),
            (2, Some(format)) => {
                let (reach, fraction) = (format.precision() as i32 + 2, format.least_normal() - 1);
                let shift = i64::from(self.between(-reach, reach)) << (format.precision() - 1);
                other.wrapping_add_signed(shift) & !fraction | self.pattern(format.precision() - 1)
            }
            (2, None) => self.nudged(other.wrapping_neg()),
            _ => self.nudged(other),
        };
        scalar.wrap(if self.one_in(3) { bits ^ top } else { bits })
    }
}
