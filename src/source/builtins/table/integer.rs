//! The integer functions. Every operand fits an `i128`, and so does every result but a product of two `ulong`s.

use super::INTEGERS;
use crate::device::Version;
use crate::plan::{Answer, Language};
use crate::source::builtins::call::Call;
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group, ParameterType};
use crate::source::builtins::inputs::aims;
use crate::value::Scalar;

const INTEGER: Group = Group { name: "integer", section: "6.15.3", cts: CtsTest::RandomIntegers };

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    let from_1_2 = Language::Between { min: Version::V1_2, max: None };
    let from_2_0 = Language::Exactly { version: Version::V2_0, substitute: Some(Version::V3_0) };
    let fast = |row: Function| Function { types: &[Scalar::Int, Scalar::Uint], ..row }.aimed(aims::within_24_bits).sampled(1 << 18).in_cts(CtsTest::Thorough);
    let widening = |row: Function| Function { types: &INTEGERS[..6], ..row };
    vec![
        row("abs",      &["x"],           |call| call.wrapped(call.integer(0).abs())).giving(ParameterType::Unsigned),
        row("abs_diff", &["x", "y"],      |call| call.wrapped((call.integer(0) - call.integer(1)).abs())).giving(ParameterType::Unsigned),
        row("add_sat",  &["x", "y"],      |call| call.saturated(call.integer(0) + call.integer(1))).in_cts(CtsTest::Thorough),
        row("sub_sat",  &["x", "y"],      |call| call.saturated(call.integer(0) - call.integer(1))).in_cts(CtsTest::Thorough),
        row("hadd",     &["x", "y"],      |call| call.wrapped((call.integer(0) + call.integer(1)) >> 1)),
        row("rhadd",    &["x", "y"],      |call| call.wrapped((call.integer(0) + call.integer(1) + 1) >> 1)),
        row("max",      &["x", "y"],      |call| call.wrapped(call.integer(0).max(call.integer(1)))).mixing(&[&[1]]),
        row("min",      &["x", "y"],      |call| call.wrapped(call.integer(0).min(call.integer(1)))).mixing(&[&[1]]),
        row("clamp",    &["x", "minval", "maxval"], clamp).mixing(&[&[1, 2]]).aimed(aims::ordered_bounds),
        row("clz",      &["x"],           |call| call.wrapped((call.inputs[0].leading_zeros() + call.base.bits() - 64).into())),
        row("ctz",      &["x"],           |call| call.wrapped(call.inputs[0].trailing_zeros().min(call.base.bits()).into())).since(from_2_0),
        row("popcount", &["x"],           |call| call.wrapped(call.inputs[0].count_ones().into())).since(from_1_2),
        row("mul_hi",   &["x", "y"],      |call| call.wrapped(high_half(call))).aimed(aims::integer_product),
        row("mad_hi",   &["a", "b", "c"], |call| call.modular(high_half(call) + call.integer(2))).aimed(aims::integer_product),
        row("mad_sat",  &["a", "b", "c"], mad_sat).aimed(aims::integer_product),
        row("rotate",   &["v", "by"],     rotate),
        widening(row("upsample", &["hi", "lo"], |call| call.wrapped(call.integer(0) << call.base.bits() | call.integer(1)))).taking(1, ParameterType::Unsigned).giving(ParameterType::Doubled),
        fast(row("mul24", &["x", "y"],      |call| mad24(call, 0))),
        fast(row("mad24", &["x", "y", "z"], |call| mad24(call, call.integer(2)))),
    ]
}

fn row(name: &str, parameters: &[&'static str], answer: fn(&Call) -> Answer) -> Function {
    Function::new(INTEGER, name, INTEGERS, parameters, answer)
}

fn clamp(call: &Call) -> Answer {
    let [x, low, high] = call.integers();
    if low > high { Answer::Anything } else { call.wrapped(x.clamp(low, high)) }
}

fn high_half(call: &Call) -> i128 {
    let product = call.integer(0).wrapping_mul(call.integer(1));
    call.base.integer(call.base.wrap((product >> call.base.bits()) as u64))
}

fn mad_sat(call: &Call) -> Answer {
    let [a, b, c] = call.integers();
    call.saturated(a.saturating_mul(b).saturating_add(c))
}

fn rotate(call: &Call) -> Answer {
    let (value, bits) = (u128::from(call.inputs[0]), call.base.bits());
    let shifted = value << (call.inputs[1] % u64::from(bits));
    call.wrapped((shifted | shifted >> bits).cast_signed())
}

/// Defined for factors of 24 bits. The product is cut to 32.
fn mad24(call: &Call, addend: i128) -> Answer {
    let range = if call.base.is_unsigned() { 0..1 << 24 } else { -1 << 23..1 << 23 };
    let [x, y] = call.integers();
    if !range.contains(&x) || !range.contains(&y) {
        return Answer::Anything;
    }
    call.modular(call.base.integer(call.base.wrap((x * y) as u64)) + addend)
}
