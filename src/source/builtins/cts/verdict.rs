//! Whether the CTS would meet a wrong result, and refuse it.

use super::edge_cases;
use super::inputs::{is_moderate, is_tabled, is_tried_alone, looks_random};
use crate::plan::{Answer, Clause, Near, NonFinite, RuleClass, WrongCall};
use crate::source::builtins::call::Call;
use crate::source::builtins::function::WIDEST;
use crate::source::builtins::kernel::Space;
use crate::source::builtins::latitude::meets_non_finite;
use crate::source::builtins::lower::TypedFunction;
use crate::value::Scalar;

/// How the CTS tests a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CtsTest {
    /// With inputs of every kind, and exact results.
    Thorough,
    /// By the limit in ULP alone, on billions of inputs.
    Maths,
    /// With random values of moderate size.
    Common,
    Geometric,
    /// With a few thousand operands of random bits.
    RandomIntegers,
    /// Thoroughly, but for a NaN that becomes an integer.
    Conversion,
    /// With masks that are within range.
    Shuffle,
    /// Any result passes.
    Unchecked,
}

/// Whether the CTS checks anything of a function on its type.
pub fn is_tested(subject: &TypedFunction) -> bool {
    match subject.function.cts {
        CtsTest::Unchecked => false,
        CtsTest::Geometric | CtsTest::Shuffle => subject.base != Scalar::Half,
        _ => true,
    }
}

/// `call` has the very variant that gave the wrong result.
pub fn class(subject: &TypedFunction, call: &Call, wrong: &WrongCall) -> RuleClass {
    let operands = || subject.float_operands(call).map(|(format, bits)| format.widen(bits));
    let is_checked = match subject.function.cts {
        _ if !is_tested(subject) => false,
        CtsTest::Maths if call.base.is_float() => is_checked_as_maths(subject, call, wrong),
        CtsTest::Common => operands().all(is_moderate) && differs_in_value(call, wrong.answer, wrong.actual),
        CtsTest::Geometric => {
            // A NaN slips through most of its comparisons. Among ordinary operands that is too gross to excuse.
            let is_seen = (operands().any(is_moderate) && operands().all(|it| it == 0.0 || is_moderate(it)))
                || (operands().all(f64::is_finite) && !call.result.real(wrong.actual).is_nan());
            // The tests of these two try infinite and huge floats, and do refuse a NaN.
            let is_length = ["length", "distance"].contains(&subject.function.name.as_str());
            (is_seen || (is_length && call.base == Scalar::Float))
                && differs_in_value(call, wrong.answer, wrong.actual)
        }
        CtsTest::RandomIntegers => arguments(call).all(|(scalar, bits)| looks_random(scalar, bits)),
        CtsTest::Conversion => call.result.is_float() || !operands().any(f64::is_nan),
        CtsTest::Shuffle => {
            let sources = call.inputs.len() / WIDEST - 1;
            let mask = &call.inputs[sources * WIDEST..][..call.variant.width];
            mask.iter().all(|&lane| lane < (sources * call.variant.source_width) as u64)
        }
        CtsTest::Thorough | CtsTest::Maths | CtsTest::Unchecked => true,
    };
    if is_checked { RuleClass::Cts } else { RuleClass::Spec }
}

fn arguments(call: &Call) -> impl Iterator<Item = (Scalar, u64)> {
    call.types.iter().copied().zip(call.inputs.iter().copied())
}

/// The two zeros are one value.
fn differs_in_value(call: &Call, answer: Answer, actual: u64) -> bool {
    let is_zero = call.result.is_float() && call.result.real(actual) == 0.0;
    !(is_zero && answer.may_be(call.result, actual ^ call.format().sign_bit()))
}

fn is_checked_as_maths(subject: &TypedFunction, call: &Call, wrong: &WrongCall) -> bool {
    let name = subject.function.name.as_str();
    let skips_non_finite =
        call.departures().non_finite != NonFinite::Defined || (name == "fract" && call.base == Scalar::Half);
    let is_tried_form = call.variant.scalars.is_empty() && call.variant.space != Space::Local;
    if !is_tried_form || (skips_non_finite && meets_non_finite(subject, call, wrong.answer)) {
        return false;
    }
    (is_drawn_for_maths(name, call, wrong) && is_refused(subject, call, wrong))
        || (call.variant.width == 1 && edge_cases::is_listed(name, call))
}

fn is_drawn_for_maths(name: &str, call: &Call, wrong: &WrongCall) -> bool {
    if let [only] = *call.inputs {
        // The lanes of a vector hold consecutive values, so a fault that needs distant ones is missed.
        let binade = |bits: u64| bits / call.format().least_normal();
        let is_among_kin = |lane| binade((wrong.first_argument)(lane)) == binade(only);
        return is_tried_alone(call.types[0], only) && (0..call.variant.width).all(is_among_kin);
    }
    let has_table = name != "remquo";
    arguments(call).all(|(scalar, bits)| looks_random(scalar, bits))
        || (has_table && arguments(call).all(|(scalar, bits)| is_tabled(scalar, bits, call.base)))
}

/// Whether it breaks the limit however the operands are flushed.
fn is_refused(subject: &TypedFunction, call: &Call, wrong: &WrongCall) -> bool {
    let is_refused_for = |inputs: &Vec<u64>| {
        let answer = subject.function.answer.of(&Call { inputs, ..*call });
        !answer.may_be(call.result, wrong.actual) && breaks_the_limit(subject, call, answer, wrong.actual)
    };
    let flushings = || call.arithmetic.flushings(&subject.function.input_columns(call.base), call.inputs);
    let has_subnormal = subject.float_operands(call).any(|(format, bits)| format.is_subnormal(bits));
    breaks_the_limit(subject, call, wrong.answer, wrong.actual)
        && (!has_subnormal || flushings().iter().all(is_refused_for))
}

/// The CTS applies a function's limit to its prescribed results too.
fn breaks_the_limit(subject: &TypedFunction, call: &Call, answer: Answer, actual: u64) -> bool {
    let (format, name) = (call.format(), subject.function.name.as_str());
    let limit = subject.function.limits.map(|limits| limits.of(format, call.arithmetic));
    match (answer, limit) {
        // The sign from `lgamma_r`, and the quotient from `remquo` where there is none, may be anything.
        _ if name == "lgamma_r" && !call.result.is_float() => false,
        (Answer::OneOf(_, Clause::EdgeCase), _) if !call.result.is_float() => name != "remquo",
        // Where a double's exact value is not finite, its error counts as infinite, and `lgamma` has no limit.
        (Answer::OneOf([wanted, ..], _), _) if name.starts_with("lgamma") && call.base == Scalar::Double => {
            format.widen(wanted).is_finite() && format.is_nan(actual)
        }
        (Answer::OneOf([wanted, ..], Clause::EdgeCase), Some(limit)) => {
            let near = Near { estimate: format.widen(wanted), doubt: 0.0, limit, is_upper_bound: true };
            format.is_nan(wanted) || format.is_nan(actual) || near.error(format, actual) > limit
        }
        _ => differs_in_value(call, answer, actual),
    }
}
