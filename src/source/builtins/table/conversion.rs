//! `convert_` to each type, with and without saturation, in each rounding mode. A case's type is the source's.

use super::ALL;
use crate::plan::{Answer, Clause};
use crate::source::builtins::call::Call;
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group, ParameterType};
use crate::source::builtins::inputs::{aims, narrower_ties};
use crate::source::builtins::reference::Rounding;
use crate::value::Scalar;

const CONVERSION: Group = Group { name: "conversion", section: "6.4.3", cts: CtsTest::Conversion };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overflow {
    Open,
    Saturates,
}

pub fn rows() -> Vec<Function> {
    let mut rows = Vec::new();
    for target in Scalar::ALL {
        for (suffix, rounding) in Rounding::SUFFIXES {
            let row = |sat: &str, answer: Box<dyn Fn(&Call) -> Answer + Send + Sync>| {
                let name = format!("convert_{target}{{n}}{sat}{suffix}");
                Function::new(CONVERSION, &name, ALL, &["x"], answer)
                    .giving(ParameterType::Fixed(target))
                    .sampled(1 << 14)
            };
            if target.is_float() {
                rows.push(
                    row("", Box::new(move |call| to_float(call, rounding)))
                        .hard_at(narrower_ties)
                        .sampled(1 << 16),
                );
                continue;
            }
            for (sat, overflow) in [("", Overflow::Open), ("_sat", Overflow::Saturates)] {
                rows.push(
                    row(sat, Box::new(move |call| to_integer(call, rounding, overflow)))
                        .aimed(aims::near_half_integer),
                );
            }
        }
    }
    rows
}

fn to_float(call: &Call, rounding: Option<Rounding>) -> Answer {
    let rounding = rounding.unwrap_or(call.default_rounding());
    let bits = match call.base.is_float() {
        true => rounding.real(call.format(), call.real(0)),
        false => rounding.integer(call.format(), call.integer(0)),
    };
    Answer::exactly(bits, Clause::CorrectRounding)
}

fn to_integer(call: &Call, rounding: Option<Rounding>, overflow: Overflow) -> Answer {
    if !call.base.is_float() {
        return if overflow == Overflow::Saturates {
            call.saturated(call.integer(0))
        } else {
            call.modular(call.integer(0))
        };
    }
    let x = call.real(0);
    if x.is_nan() {
        let is_defined = overflow == Overflow::Saturates && call.arithmetic.saturates_nan_to_zero;
        return if is_defined { Answer::exactly(0, Clause::NewDefinition) } else { Answer::Anything };
    }
    // The cast saturates.
    let whole = rounding.unwrap_or(Rounding::TowardZero).to_whole(x) as i128;
    let is_in_range = call.result.integer_range().contains(&whole);
    if is_in_range || overflow == Overflow::Saturates { call.saturated(whole) } else { Answer::Anything }
}
