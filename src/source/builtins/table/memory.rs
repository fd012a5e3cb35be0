//! Vector loads and stores. One row checks which elements a function touches. Those that convert
//! halves have a second, for the many values that conversion needs.

use super::ALL;
use crate::plan::{Answer, Clause, Subnormals, poison_pattern};
use crate::source::builtins::call::Call;
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{
    Function, Group, MEMORY_LANES, ParameterType, Shape, Stride, Syntax, WIDEST,
};
use crate::source::builtins::inputs::{aims, narrower_ties};
use crate::source::builtins::kernel::{Space, constant_value, first_element};
use crate::source::builtins::reference::Rounding;
use crate::value::FloatFormat;
use crate::value::Scalar::{self, Double, Float, Uchar};

const MEMORY: Group = Group { name: "memory", section: "6.15.7", cts: CtsTest::Thorough };
const PLACED_ROWS: u64 = 1 << 11;

pub fn rows() -> Vec<Function> {
    let mut rows = vec![
        load("vload{n}", ALL, Stride::Packed, |call, at| call.moved(at)).moving(),
        store("vstore{n}", ALL, Stride::Packed, |call, at| call.moved(at)).moving(),
    ];
    for (letter, stride) in [("", Stride::Packed), ("a", Stride::Aligned)] {
        let name = format!("vload{letter}_half{{n}}");
        let values = Function::new(MEMORY, &name, &[Float], &["x"], |call| from_half(call, 0));
        let both =
            [values.shaped(Shape::Lanewise(Syntax::Load(stride))), load(&name, &[Float], stride, from_half)];
        rows.extend(both.map(|row| row.taking(0, ParameterType::StoredHalf)));

        for (suffix, rounding) in Rounding::SUFFIXES {
            let name = format!("vstore{letter}_half{{n}}{suffix}");
            let narrow = move |call: &Call, at: usize| to_half(call, rounding, at);
            let values = Function::new(MEMORY, &name, &[Float, Double], &["x"], move |call| narrow(call, 0));
            let values = values.shaped(Shape::Lanewise(Syntax::Store(stride))).hard_at(narrower_ties);
            let both = [values, store(&name, &[Float, Double], stride, narrow)];
            rows.extend(both.map(|row| row.giving(ParameterType::StoredHalf)));
        }
    }
    rows
}

/// No device need support those (7.2).
fn is_signalling(call: &Call, at: usize) -> bool {
    call.types[at].float_format().is_some_and(|format| format.is_signalling(call.inputs[at]))
}

/// Whether a value is a subnormal as a half, on a device that may flush it to a zero of either sign.
fn may_flush(call: &Call, at: usize) -> bool {
    let least_normal = FloatFormat::Half.widen(FloatFormat::Half.least_normal());
    call.arithmetic.is_embedded && call.real(at) != 0.0 && call.real(at).abs() < least_normal
}

fn from_half(call: &Call, at: usize) -> Answer {
    match call.real(at) {
        _ if is_signalling(call, at) => Answer::Anything,
        x if may_flush(call, at) => {
            Answer::OneOf([x, 0.0, -0.0].map(|it| call.format().narrow(it)), Clause::Definition)
        }
        x => call.exact(x),
    }
}

/// With no suffix, a device whose floats truncate may truncate here too.
fn to_half(call: &Call, rounding: Option<Rounding>, at: usize) -> Answer {
    if is_signalling(call, at) {
        return Answer::Anything;
    }
    let truncates = call.arithmetic.departures(FloatFormat::Float).truncates;
    let other = rounding.unwrap_or(if truncates { Rounding::TowardZero } else { Rounding::Nearest });
    let [first, second] =
        [rounding.unwrap_or(Rounding::Nearest), other].map(|it| it.real(FloatFormat::Half, call.real(at)));
    Answer::OneOf([first, second, if may_flush(call, at) { 0 } else { second }], Clause::CorrectRounding)
}

fn placed(row: Function, shape: Shape) -> Function {
    row.taking(1, ParameterType::Fixed(Uchar)).shaped(shape).aimed(aims::uniform_bits).sampled(PLACED_ROWS)
}

/// `value` is what becomes of the input at some position.
fn load(name: &str, types: &'static [Scalar], stride: Stride, value: fn(&Call, usize) -> Answer) -> Function {
    let answer = move |call: &Call| {
        let at = first_element(stride, call.variant.width, call.inputs[MEMORY_LANES]) + call.output;
        match call.variant.space {
            _ if call.output >= call.variant.width => Answer::Anything,
            Space::Constant if call.result.is_float() => call.exact(constant_value(at) as f64),
            Space::Constant => call.wrapped(constant_value(at) as i128),
            _ => value(call, at),
        }
    };
    let row = Function::new(MEMORY, name, types, &["memory", "place"], answer);
    placed(row, Shape::Load(stride)).subnormals(Subnormals::Kept)
}

fn store(
    name: &str,
    types: &'static [Scalar],
    stride: Stride,
    value: impl Fn(&Call, usize) -> Answer + Send + Sync + 'static,
) -> Function {
    let answer = move |call: &Call| {
        let width = call.variant.width;
        match call.output.checked_sub(first_element(stride, width, call.inputs[WIDEST])) {
            Some(lane) if lane < width => value(call, lane),
            // What is written is a half3, whose fourth element is padding.
            Some(3) if width == 3 && stride == Stride::Aligned => Answer::Anything,
            _ => Answer::Bits(poison_pattern(call.result)),
        }
    };
    placed(Function::new(MEMORY, name, types, &["data", "place"], answer), Shape::Store(stride))
}
