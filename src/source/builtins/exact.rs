//! The table's references, for a caller that wants one exact value and can do without the rest.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use super::call::Call;
use super::function::{Function, Operation, Shape};
use super::kernel::{Space, Variant};
use super::lower::functions;
use crate::plan::{Answer, Arithmetic};
use crate::value::Scalar;

/// A function or an operator that works lane by lane, on one base type.
#[derive(Clone, Copy)]
pub struct ExactFunction {
    function: &'static Function,
    base: Scalar,
}

impl ExactFunction {
    /// `name` is the last part of its id, such as `add_sat`, `shift_left` or `convert_int_sat`.
    pub fn find(name: &str, base: Scalar) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<String, Vec<&Function>>> = LazyLock::new(|| {
            let mut all: HashMap<_, Vec<_>> = HashMap::new();
            let rows = functions().flat_map(|(_, rows)| rows);
            for row in rows.filter(|it| matches!(it.shape, Shape::Lanewise(_)) && it.pointee.is_none()) {
                all.entry(row.spelt(1)).or_default().push(row);
            }
            all
        });
        BY_NAME.get(name)?.iter().find(|it| it.types.contains(&base)).map(|function| Self { function, base })
    }

    pub fn name(self, width: usize) -> String {
        self.function.spelt(width)
    }

    pub fn parameters(self) -> Vec<Scalar> {
        self.function.parameters.iter().map(|it| it.of.scalar(self.base)).collect()
    }

    pub fn result(self, width: usize) -> Scalar {
        let is_test = matches!(self.function.operation, Operation::Inspection | Operation::Comparison);
        if is_test && width == 1 { Scalar::Int } else { self.function.result.scalar(self.base) }
    }

    /// Gives one lane's result on a device that keeps to IEEE 754, if the specification allows only one.
    pub fn at_width(self, width: usize) -> impl Fn(&[u64]) -> Option<u64> {
        let variant = Variant { width, source_width: width, scalars: &[], space: Space::Global };
        let (types, result, arithmetic) = (self.parameters(), self.result(width), Arithmetic::default());
        move |inputs| {
            let (variant, arithmetic, types) = (&variant, &arithmetic, &types[..]);
            let call = Call { base: self.base, variant, arithmetic, inputs, types, output: 0, result };
            match (self.function.answer)(&call) {
                Answer::Bits(bits) => Some(bits),
                Answer::OneOf([first, second, third], _) if first == second && first == third => Some(first),
                _ => None,
            }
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
