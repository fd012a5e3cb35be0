//! The relational functions.

use super::{ALL, FLOATS};
use crate::plan::{Answer, Subnormals};
use crate::source::builtins::call::Call;
use crate::source::builtins::cts::CtsTest;
use crate::source::builtins::function::{ArgumentWidth, Function, Group, Operation, ParameterType, Shape};
use crate::source::builtins::inputs::aims;
use crate::value::Scalar::{Char, Int, Long, Short};
use crate::value::VECTOR_WIDTHS;

const RELATIONAL: Group = Group { name: "relational", section: "6.15.6", cts: CtsTest::Maths };

#[rustfmt::skip]
pub fn rows() -> Vec<Function> {
    let picking = |name, answer: fn(&Call) -> Answer| Function::new(RELATIONAL, name, ALL, &["a", "b", "c"], answer).moving().in_cts(CtsTest::Thorough);
    vec![
        comparison("isequal",        |x, y| x == y),
        comparison("isnotequal",     |x, y| x != y),
        comparison("isgreater",      |x, y| x > y),
        comparison("isgreaterequal", |x, y| x >= y),
        comparison("isless",         |x, y| x < y),
        comparison("islessequal",    |x, y| x <= y),
        comparison("islessgreater",  |x, y| x.partial_cmp(&y).is_some_and(|order| order.is_ne())),
        comparison("isordered",      |x, y| x.partial_cmp(&y).is_some()),
        comparison("isunordered",    |x, y| x.partial_cmp(&y).is_none()),
        test("isfinite", |call| call.real(0).is_finite()),
        test("isinf",    |call| call.real(0).is_infinite()),
        test("isnan",    |call| call.real(0).is_nan()),
        test("isnormal", |call| call.real(0).is_normal() && !call.format().is_subnormal(call.inputs[0])),
        test("signbit",  |call| call.inputs[0] & call.format().sign_bit() != 0),
        vote("any", |negatives, _| negatives > 0),
        vote("all", |negatives, width| negatives == width),
        picking("bitselect", |call| Answer::Bits(call.inputs[0] & !call.inputs[2] | call.inputs[1] & call.inputs[2])),
        picking("select", select).taking(2, ParameterType::Signed).scalar_apart(),
        picking("select", select).taking(2, ParameterType::Unsigned).scalar_apart(),
    ]
}

fn comparison(name: &str, holds: fn(f64, f64) -> bool) -> Function {
    let answer = move |call: &Call| call.truth(holds(call.real(0), call.real(1)));
    Function::new(RELATIONAL, name, FLOATS, &["x", "y"], answer)
        .doing(Operation::Inspection)
        .giving(ParameterType::Signed)
        .scalar_apart()
}

/// These look at the bits, so no device may take a subnormal for a zero of the other sign.
fn test(name: &str, holds: fn(&Call) -> bool) -> Function {
    let row = Function::new(RELATIONAL, name, FLOATS, &["x"], move |call| call.truth(holds(call)));
    row.doing(Operation::Inspection).giving(ParameterType::Signed).scalar_apart().subnormals(Subnormals::Kept)
}

fn vote(name: &str, carries: fn(usize, usize) -> bool) -> Function {
    let answer = move |call: &Call| {
        let width = call.variant.width;
        call.wrapped(carries((0..width).filter(|&lane| call.integer(lane) < 0).count(), width).into())
    };
    Function::new(RELATIONAL, name, &[Char, Short, Int, Long], &["x"], answer)
        .shaped(Shape::Whole { widths: &VECTOR_WIDTHS, gives: ArgumentWidth::Scalar })
        .giving(ParameterType::Fixed(Int))
        .aimed(aims::unanimous)
        .sampled(1 << 14)
}

/// A scalar asks whether `c` is zero, and a vector looks at its top bit.
fn select(call: &Call) -> Answer {
    let deciding_bits =
        if call.variant.width == 1 { call.inputs[2] } else { call.inputs[2] >> (call.base.bits() - 1) };
    call.moved(usize::from(deciding_bits != 0))
}
