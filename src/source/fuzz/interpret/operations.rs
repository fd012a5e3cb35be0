//! What one lane's operation gives, by the references of the built-ins. It adds the limits on
//! floating point that keep a result the same on a device that flushes subnormals.

use crate::source::builtins::ExactFunction;
use crate::source::fuzz::tree::Fold;
use crate::value::Scalar;

/// Which results the interpreter gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Semantics {
    /// Only those that every lawful device gives.
    Portable,
    /// Those of an ideal device, whose functions are correctly rounded and whose integers wrap.
    Ideal,
}

impl Semantics {
    pub fn allows(self, scalar: Scalar, bits: u64) -> bool {
        self == Self::Ideal || is_portable(scalar, bits)
    }
}

/// The least normal number is out too: it may have been rounded up from a subnormal.
pub fn is_portable(scalar: Scalar, bits: u64) -> bool {
    scalar
        .float_format()
        .is_none_or(|format| !(1..=format.least_normal()).contains(&(bits & !format.sign_bit())))
}

pub fn is_true(scalar: Scalar, bits: u64) -> bool {
    scalar.float_format().map_or(bits, |format| bits & !format.sign_bit()) != 0
}

/// Gives `None` where devices may differ.
pub fn lane_function(
    function: ExactFunction,
    width: usize,
    semantics: Semantics,
) -> impl Fn(&[u64]) -> Option<u64> {
    let best = (semantics == Semantics::Ideal).then(|| function.best_at_width(width));
    let (exact, base, result) = (function.at_width(width), function.parameters()[0], function.result(width));
    let name = if base.is_float() { function.name(1) } else { String::new() };
    let shows_bits = ["copysign", "signbit", "bitselect"].contains(&&*name);
    let may_underflow = result.is_float()
        && (["multiply", "divide", "fma", "ldexp"].contains(&&*name) || name.starts_with("convert_"));
    move |inputs| {
        if let Some(best) = &best {
            return best(inputs);
        }
        let bits = exact(inputs).filter(|&bits| is_portable(result, bits))?;
        // A flushed result is a zero of either sign.
        let has_underflowed =
            may_underflow && !is_true(result, bits) && inputs.iter().take(2).all(|&it| is_true(base, it));
        let shows_nan = shows_bits && (result.is_nan(bits) || inputs.iter().any(|&it| base.is_nan(it)));
        (!has_underflowed && !shows_nan).then_some(bits)
    }
}

pub fn fold(fold: Fold, scalar: Scalar, a: u64, b: u64) -> Option<u64> {
    let is_less = scalar.integer(a) < scalar.integer(b);
    match fold {
        // Whether a signed sum overflows on the way would depend on the order.
        Fold::Add => scalar.is_unsigned().then(|| scalar.wrap(a.wrapping_add(b))),
        Fold::Min => Some(if is_less { a } else { b }),
        Fold::Max => Some(if is_less { b } else { a }),
        Fold::And => Some(a & b),
        Fold::Or => Some(a | b),
        Fold::Xor => Some(a ^ b),
    }
}

pub fn identity(fold: Fold, scalar: Scalar) -> u64 {
    match fold {
        Fold::Add | Fold::Or | Fold::Xor => 0,
        Fold::Min => scalar.extremes()[1],
        Fold::Max => scalar.extremes()[0],
        Fold::And => scalar.wrap(u64::MAX),
    }
}
