//! Loosens the table's answers where the profile, the device or a build option leaves a result open.
//! Flushed subnormals and ignored signs of zeros are allowed for where results are judged.
//! `-cl-mad-enable` loosens nothing, because no kernel adds to a floating-point product.

use super::call::Call;
use super::function::{Operation, ParameterType};
use super::lower::TypedFunction;
use crate::plan::{Answer, Arithmetic, Clause, NonFinite};
use crate::value::{FloatFormat, Scalar};

/// `-cl-unsafe-math-optimizations` may break IEEE 754 and the edge cases. Before OpenCL C 2.0 it
/// leaves no limits at all, and the later ones allow formulas that have no bound on their error.
pub fn has_no_limits(subject: &TypedFunction, arithmetic: &Arithmetic) -> bool {
    arithmetic.has_unsafe_optimisations
        && subject.has_floats
        && matches!(subject.function.operation, Operation::Arithmetic | Operation::Computation)
}

/// Whether [`loosen`] may allow any result of a call that has no signalling NaN.
pub fn may_leave_rows_open(subject: &TypedFunction, arithmetic: &Arithmetic) -> bool {
    let mut formats = [subject.base]
        .into_iter()
        .chain(subject.output_types.iter().copied())
        .filter_map(Scalar::float_format);
    has_no_limits(subject, arithmetic)
        || formats.any(|it| arithmetic.departures(it).non_finite != NonFinite::Defined)
}

#[inline]
pub fn loosen(subject: &TypedFunction, call: &Call, answer: Answer) -> Answer {
    if !subject.has_floats || subject.function.operation == Operation::Move {
        return answer;
    }
    // No device need support signalling NaNs (7.2).
    let is_open = subject.float_operands(call).any(|(format, bits)| format.is_signalling(bits))
        || has_no_limits(subject, call.arithmetic)
        || is_open_for_non_finite(subject, call, answer);
    match answer {
        _ if is_open => Answer::Anything,
        Answer::OneOf(choices @ [first, second, third], clause)
            if call.result.is_float()
                && choices.contains(&call.format().sign_bit())
                && (third == first || third == second)
                && may_lose_sign_of_zero(subject, call, clause) =>
        {
            Answer::OneOf([first, second, 0], clause)
        }
        _ => answer,
    }
}

#[inline]
fn is_open_for_non_finite(subject: &TypedFunction, call: &Call, answer: Answer) -> bool {
    let of = |scalar: Scalar| scalar.float_format().map(|it| call.arithmetic.departures(it).non_finite);
    // A half in memory needs no half arithmetic.
    let result = of(call.result).filter(|_| subject.function.result != ParameterType::StoredHalf);
    match (of(call.base).max(result).unwrap_or_default(), subject.function.operation) {
        (NonFinite::Open, _) | (NonFinite::OpenInOperators, Operation::Arithmetic) => {
            meets_non_finite(subject, call, answer)
        }
        (NonFinite::OpenInOperators, Operation::Comparison) => {
            subject.float_operands(call).any(|(format, bits)| format.is_nan(bits))
        }
        _ => false,
    }
}

/// Whether an operand or a result of the call is infinite or NaN.
pub fn meets_non_finite(subject: &TypedFunction, call: &Call, answer: Answer) -> bool {
    let is_beside_non_finite = || {
        let first = Call { output: 0, result: subject.output_types[0], ..*call };
        is_non_finite(subject.function.answer.of(&first), first.result)
    };
    subject.float_operands(call).any(|(format, bits)| !format.widen(bits).is_finite())
        || is_non_finite(answer, call.result)
        || (subject.function.pointee.is_some() && call.output > 0 && is_beside_non_finite())
}

fn is_non_finite(answer: Answer, scalar: Scalar) -> bool {
    scalar.float_format().is_some_and(|format| match answer {
        Answer::OneOf(choices, _) => choices.into_iter().any(|bits| !format.widen(bits).is_finite()),
        Answer::Near(near) => !format.widen(format.narrow(near.estimate)).is_finite(),
        _ => false,
    })
}

/// Whether a result of -0 may be +0 instead.
fn may_lose_sign_of_zero(subject: &TypedFunction, call: &Call, clause: Clause) -> bool {
    let is_embedded_arithmetic = call.arithmetic.is_embedded
        && subject.function.operation == Operation::Arithmetic
        && call.format() == FloatFormat::Float;
    // From these operands a -0 can only be an underflow, and a flushed result has no set sign (7.5.3).
    let is_flushed = clause == Clause::CorrectRounding
        && call.departures().flushes
        && subject.function.result != ParameterType::StoredHalf
        && subject
            .float_operands(call)
            .take(2)
            .all(|(format, bits)| format.widen(bits).is_finite() && format.widen(bits) != 0.0);
    is_embedded_arithmetic || is_flushed
}
