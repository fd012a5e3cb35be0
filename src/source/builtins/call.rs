//! One call of a function, as its reference sees it, and the ways to state what it must give.

use super::kernel::Variant;
use super::reference::Rounding;
use crate::plan::{Answer, Arithmetic, Clause, Departures, Near, ROUNDED};
use crate::value::{FloatFormat, Scalar};

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub base: Scalar,
    pub variant: &'a Variant,
    pub arithmetic: &'a Arithmetic,
    /// The arguments' values end to end, and the type of each.
    pub inputs: &'a [u64],
    pub types: &'a [Scalar],
    /// Which value of the results is asked for, and its type.
    pub output: usize,
    pub result: Scalar,
}

/// A function's right answers. It is a trait so that each function gets a loop of its own, with no call in it.
pub trait Answers: Send + Sync {
    fn of(&self, call: &Call) -> Answer;

    /// `call.inputs` holds a row for each answer.
    fn of_rows(&self, call: &Call, answers: &mut [Answer]) {
        for (answer, inputs) in answers.iter_mut().zip(call.inputs.chunks_exact(call.types.len())) {
            *answer = self.of(&Call { inputs, ..*call });
        }
    }
}

impl<F: Fn(&Call) -> Answer + Send + Sync> Answers for F {
    #[inline(always)]
    fn of(&self, call: &Call) -> Answer {
        self(call)
    }
}

/// The most ULP allowed for float, for float in the embedded profile, for double, for half, and
/// for half in the embedded profile (7.4).
#[derive(Clone, Copy)]
pub struct UlpLimits {
    by_type: [f64; 5],
    /// Whether `-cl-fp32-correctly-rounded-divide-sqrt` reaches the function.
    can_be_rounded: bool,
}

impl UlpLimits {
    pub const fn new(by_type: [f64; 5]) -> Self {
        Self { by_type, can_be_rounded: false }
    }

    pub const fn rounded_on_request(self) -> Self {
        Self { can_be_rounded: true, ..self }
    }

    #[inline]
    pub fn of(self, format: FloatFormat, arithmetic: &Arithmetic) -> f64 {
        let embedded = usize::from(arithmetic.is_embedded);
        match format {
            FloatFormat::Float if self.can_be_rounded && arithmetic.rounds_divide_and_sqrt => ROUNDED,
            FloatFormat::Float => self.by_type[embedded],
            FloatFormat::Double => self.by_type[2],
            FloatFormat::Half => self.by_type[3 + embedded],
        }
    }
}

pub const NO_LIMIT: f64 = f64::INFINITY;

/// How far a double-precision reference that rounds to nearest may be off, in ULP.
pub const NEAREST: f64 = 0.501;

impl Call<'_> {
    #[inline(always)]
    pub fn real(&self, at: usize) -> f64 {
        self.types[at].real(self.inputs[at])
    }

    #[inline]
    pub fn integer(&self, at: usize) -> i128 {
        self.types[at].integer(self.inputs[at])
    }

    #[inline]
    pub fn reals<const N: usize>(&self) -> [f64; N] {
        std::array::from_fn(|at| self.real(at))
    }

    #[inline]
    pub fn integers<const N: usize>(&self) -> [i128; N] {
        std::array::from_fn(|at| self.integer(at))
    }

    /// The result's format, or else the base type's.
    #[inline]
    pub fn format(&self) -> FloatFormat {
        self.result.float_format().or(self.base.float_format()).unwrap_or(FloatFormat::Double)
    }

    pub fn departures(&self) -> Departures {
        self.arithmetic.departures(self.format())
    }

    pub fn default_rounding(&self) -> Rounding {
        if self.departures().truncates { Rounding::TowardZero } else { Rounding::Nearest }
    }

    /// The low bits of `value`.
    #[inline]
    pub fn wrapped(&self, value: i128) -> Answer {
        Answer::Bits(self.result.wrap(value as u64))
    }

    pub fn saturated(&self, value: i128) -> Answer {
        let (low, high) = self.result.integer_range().into_inner();
        self.wrapped(value.clamp(low, high))
    }

    /// C wraps an unsigned result, and leaves it open what becomes of a signed one that does not fit.
    pub fn modular(&self, value: i128) -> Answer {
        let is_defined = self.result.is_unsigned() || self.result.integer_range().contains(&value);
        if is_defined { self.wrapped(value) } else { Answer::Anything }
    }

    /// True is 1 in a scalar, and every bit in a vector.
    #[inline]
    pub fn truth(&self, holds: bool) -> Answer {
        self.wrapped(i128::from(holds) * if self.variant.width == 1 { 1 } else { -1 })
    }

    /// An argument that must come through as it is.
    pub fn moved(&self, at: usize) -> Answer {
        Answer::exactly(self.inputs[at], Clause::Definition)
    }

    /// A value that the result's type holds exactly.
    #[inline(always)]
    pub fn exact(&self, value: f64) -> Answer {
        Answer::exactly(self.format().narrow(value), Clause::Definition)
    }

    pub fn either(&self, [a, b]: [f64; 2]) -> Answer {
        Answer::OneOf([a, b, b].map(|value| self.format().narrow(value)), Clause::Definition)
    }

    /// Where the specification writes a zero without a sign.
    pub fn any_zero(&self) -> Answer {
        self.either([0.0, -0.0])
    }

    #[inline(always)]
    pub fn prescribed(&self, value: f64) -> Answer {
        Answer::exactly(self.format().narrow(value), Clause::EdgeCase)
    }

    pub fn prescribed_integer(&self, value: i128) -> Answer {
        Answer::exactly(self.result.wrap(value as u64), Clause::EdgeCase)
    }

    /// For half and float, `value` must be exact or rounded to odd. A device that truncates may do
    /// either, because operators follow its default and functions round to nearest (6.15.2).
    pub fn rounded(&self, value: f64) -> Answer {
        let roundings = [Rounding::Nearest, self.default_rounding(), Rounding::Nearest];
        Answer::OneOf(roundings.map(|rounding| rounding.real(self.format(), value)), Clause::CorrectRounding)
    }

    /// `doubt` is the estimate's own error in ULP of a double, which is nothing beside a narrower type's.
    #[inline(always)]
    pub fn near(&self, estimate: f64, doubt: f64, limits: UlpLimits) -> Answer {
        let limit = limits.of(self.format(), self.arithmetic);
        if estimate.is_nan() {
            self.prescribed(estimate)
        } else if limit == ROUNDED {
            self.rounded(estimate)
        } else {
            Answer::Near(Near {
                estimate,
                doubt: if self.result == Scalar::Double { doubt } else { 0.0 },
                limit,
                is_upper_bound: false,
            })
        }
    }
}
