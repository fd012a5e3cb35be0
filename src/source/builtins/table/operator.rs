//! The operators. A scalar narrower than `int` is promoted first, and a vector is not.

use super::{ALL, FLOATS, INTEGERS};
use crate::plan::{Answer, ROUNDED};
use crate::source::builtins::call::{Call, NEAREST, UlpLimits};
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{Function, Group, Operation, ParameterType, Shape, Syntax};
use crate::source::builtins::inputs::aims;
use crate::source::builtins::reference::{powers, sum};
use crate::value::Scalar;

const ARITHMETIC: Group = Group { name: "operator", section: "6.5.1", cts: CtsTest::Maths };
const UNARY: Group = Group { name: "operator", section: "6.5.2", cts: CtsTest::Maths };
const RELATIONAL: Group = Group { name: "operator", section: "6.5.4", cts: CtsTest::Maths };
const EQUALITY: Group = Group { name: "operator", section: "6.5.5", cts: CtsTest::Maths };
const BITWISE: Group = Group { name: "operator", section: "6.5.6", cts: CtsTest::Maths };
const SHIFT: Group = Group { name: "operator", section: "6.5.10", cts: CtsTest::Maths };

const DIVISION: UlpLimits = UlpLimits::new([2.5, 3.0, ROUNDED, 1.0, 1.0]).rounded_on_request();

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    use std::cmp::Ordering;
    let dividing = |row: Function| row.aimed(aims::integer_quotient).repaired(avoid_traps);
    let shifting = |row: Function| row.mixing(&[&[1]]).scalar_apart();
    vec![
        infix(ARITHMETIC, "add",       "+", INTEGERS, |call| call.modular(call.integer(0) + call.integer(1))),
        infix(ARITHMETIC, "subtract",  "-", INTEGERS, |call| call.modular(call.integer(0) - call.integer(1))),
        infix(ARITHMETIC, "multiply",  "*", INTEGERS, multiply).scalar_apart().aimed(aims::integer_product),
        dividing(infix(ARITHMETIC, "divide",    "/", INTEGERS, |call| quotient(call, i128::checked_div))),
        dividing(infix(ARITHMETIC, "remainder", "%", INTEGERS, |call| quotient(call, i128::checked_rem))),
        infix(ARITHMETIC, "add",       "+", FLOATS, |call| call.rounded(sum(call.format(), call.real(0), call.real(1)))),
        infix(ARITHMETIC, "subtract",  "-", FLOATS, |call| call.rounded(sum(call.format(), call.real(0), -call.real(1)))),
        infix(ARITHMETIC, "multiply",  "*", FLOATS, |call| call.rounded(call.real(0) * call.real(1))).aimed(aims::product),
        infix(ARITHMETIC, "divide",    "/", FLOATS, |call| call.near(call.real(0) / call.real(1), NEAREST, DIVISION)).limited(DIVISION).bounded(powers::QUOTIENT).aimed(aims::ratio),
        prefix(UNARY,   "negate",     "-", INTEGERS, |call| call.modular(-call.integer(0))),
        prefix(UNARY,   "negate",     "-", FLOATS,   |call| call.exact(-call.real(0))),
        prefix(BITWISE, "complement", "~", INTEGERS, |call| call.wrapped(!call.integer(0))),
        infix(BITWISE, "and", "&", INTEGERS, |call| call.wrapped(call.integer(0) & call.integer(1))).mixing(&[]),
        infix(BITWISE, "or",  "|", INTEGERS, |call| call.wrapped(call.integer(0) | call.integer(1))).mixing(&[]),
        infix(BITWISE, "xor", "^", INTEGERS, |call| call.wrapped(call.integer(0) ^ call.integer(1))).mixing(&[]),
        shifting(infix(SHIFT, "shift_left",  "<<", INTEGERS, |call| call.wrapped(call.integer(0) << shift_count(call)))),
        shifting(infix(SHIFT, "shift_right", ">>", INTEGERS, |call| call.wrapped(call.integer(0) >> shift_count(call)))),
        comparison(RELATIONAL, "less",          "<",  |order| order.is_some_and(Ordering::is_lt)),
        comparison(RELATIONAL, "less_equal",    "<=", |order| order.is_some_and(Ordering::is_le)),
        comparison(RELATIONAL, "greater",       ">",  |order| order.is_some_and(Ordering::is_gt)),
        comparison(RELATIONAL, "greater_equal", ">=", |order| order.is_some_and(Ordering::is_ge)),
        comparison(EQUALITY,   "equal",         "==", |order| order == Some(Ordering::Equal)),
        comparison(EQUALITY,   "not_equal",     "!=", |order| order != Some(Ordering::Equal)),
    ]
}

fn prefix(
    group: Group,
    name: &str,
    sign: &'static str,
    types: &'static [Scalar],
    answer: fn(&Call) -> Answer,
) -> Function {
    Function::new(group, name, types, &["x"], answer)
        .shaped(Shape::Lanewise(Syntax::Prefix(sign)))
        .doing(Operation::Arithmetic)
        .sampled(1 << 14)
}

fn infix(
    group: Group,
    name: &str,
    sign: &'static str,
    types: &'static [Scalar],
    answer: impl Fn(&Call) -> Answer + Send + Sync + 'static,
) -> Function {
    Function::new(group, name, types, &["x", "y"], answer)
        .shaped(Shape::Lanewise(Syntax::Infix(sign)))
        .doing(Operation::Arithmetic)
        .mixing(&[&[1], &[0]])
}

fn comparison(
    group: Group,
    name: &str,
    sign: &'static str,
    holds: fn(Option<std::cmp::Ordering>) -> bool,
) -> Function {
    let order = |call: &Call| match call.base.is_float() {
        true => call.real(0).partial_cmp(&call.real(1)),
        false => call.integer(0).partial_cmp(&call.integer(1)),
    };
    let row = infix(group, name, sign, ALL, move |call| call.truth(holds(order(call))));
    row.doing(Operation::Comparison).giving(ParameterType::Signed).scalar_apart().sampled(1 << 14)
}

fn is_promoted(call: &Call) -> bool {
    call.variant.width == 1 && call.base.size() < Scalar::Int.size()
}

fn multiply(call: &Call) -> Answer {
    let product = call.integer(0).wrapping_mul(call.integer(1));
    // Two promoted `ushort`s can overflow an `int`.
    if is_promoted(call) && product > i32::MAX.into() { Answer::Anything } else { call.modular(product) }
}

fn quotient(call: &Call, operation: fn(i128, i128) -> Option<i128>) -> Answer {
    let [x, y] = call.integers();
    // A remainder is defined only where the quotient is.
    let is_defined = x.checked_div(y).is_some_and(|it| call.result.integer_range().contains(&it));
    operation(x, y).filter(|_| is_defined).map_or(Answer::Anything, |value| call.modular(value))
}

/// Their results are unspecified, and a CPU driver takes a slow trap for each.
fn avoid_traps(base: Scalar, row: &mut [u64]) {
    if row[1] == 0 || (base.integer(row[1]) == -1 && row[0] == base.extremes()[0]) {
        row[1] = 1;
    }
}

fn shift_count(call: &Call) -> u64 {
    call.inputs[1] % u64::from(if is_promoted(call) { Scalar::Int.bits() } else { call.base.bits() })
}
