//! The table's references, for a caller that wants one exact value and can do without the rest.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use super::call::Call;
use super::function::{Function, Operation, ParameterType, Shape, Syntax};
use super::kernel::{Space, Variant};
use super::lower::functions;
use crate::plan::{Answer, Arithmetic, Near};
use crate::value::Scalar;

static BY_NAME: LazyLock<HashMap<String, Vec<&Function>>> = LazyLock::new(|| {
    let mut all: HashMap<_, Vec<_>> = HashMap::new();
    let rows = functions().flat_map(|(_, rows)| rows);
    for row in rows.filter(|it| matches!(it.shape, Shape::Lanewise(_)) && it.pointee.is_none()) {
        all.entry(row.spelt(1))
            .or_default()
            .extend(Some(row).filter(|it| it.operation != Operation::Relaxed));
    }
    all
});

/// A function or an operator that works lane by lane, on one base type.
#[derive(Clone, Copy)]
pub struct ExactFunction {
    function: &'static Function,
    base: Scalar,
}

impl ExactFunction {
    /// `name` is the last part of its id, such as `add_sat`, `shift_left` or `convert_int_sat`.
    pub fn find(name: &str, base: Scalar) -> Option<Self> {
        BY_NAME.get(name)?.iter().find(|it| it.types.contains(&base)).map(|function| Self { function, base })
    }

    /// Those that are written as calls, in order.
    pub fn callable_names() -> Vec<&'static str> {
        let calls = BY_NAME.iter().filter(|(_, rows)| rows[0].shape == Shape::Lanewise(Syntax::Call));
        let mut names = Vec::from_iter(calls.map(|(name, _)| name.as_str()));
        names.sort_unstable();
        names
    }

    pub fn is_callable(self) -> bool {
        self.function.shape == Shape::Lanewise(Syntax::Call)
    }

    pub fn name(self, width: usize) -> String {
        self.function.spelt(width)
    }

    pub fn parameters(self) -> Vec<Scalar> {
        self.function.parameters.iter().map(|it| it.of.scalar(self.base)).collect()
    }

    /// For each parameter, whether it has the base type.
    pub fn base_parameters(self) -> impl Iterator<Item = bool> {
        self.function.parameters.iter().map(|it| it.of == ParameterType::Base)
    }

    pub fn result(self, width: usize) -> Scalar {
        let is_test = matches!(self.function.operation, Operation::Inspection | Operation::Comparison);
        if is_test && width == 1 { Scalar::Int } else { self.function.result.scalar(self.base) }
    }

    /// Whether its error is measured in ULP.
    pub fn is_approximate(self) -> bool {
        self.function.limits.is_some()
    }

    /// Gives one lane's result on a device that keeps to IEEE 754, if the specification allows only one.
    pub fn at_width(self, width: usize) -> impl Fn(&[u64]) -> Option<u64> {
        let answer = self.answers(width);
        move |inputs| match answer(inputs) {
            Answer::Bits(bits) => Some(bits),
            Answer::OneOf([first, second, third], _) if first == second && first == third => Some(first),
            _ => None,
        }
    }

    /// Gives the best of the results that the specification allows, if it defines any.
    pub fn best_at_width(self, width: usize) -> impl Fn(&[u64]) -> Option<u64> {
        let (answer, format) = (self.answers(width), self.result(width).float_format());
        move |inputs| match answer(inputs) {
            Answer::Bits(bits) | Answer::OneOf([bits, ..], _) => Some(bits),
            Answer::Near(Near { estimate: real, .. }) | Answer::Within { exact: real, .. } => {
                Some(format?.narrow(real))
            }
            Answer::Anything | Answer::Quotient { .. } => None,
        }
    }

    fn answers(self, width: usize) -> impl Fn(&[u64]) -> Answer {
        let variant = Variant { width, source_width: width, scalars: &[], space: Space::Global };
        let (types, result, arithmetic) = (self.parameters(), self.result(width), Arithmetic::default());
        move |inputs| {
            let (variant, arithmetic, types) = (&variant, &arithmetic, &types[..]);
            self.function.answer.of(&Call {
                base: self.base,
                variant,
                arithmetic,
                inputs,
                types,
                output: 0,
                result,
            })
        }
    }
}

impl PartialEq for ExactFunction {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.function, other.function) && self.base == other.base
    }
}

impl fmt::Debug for ExactFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.name(1), self.base)
    }
}
