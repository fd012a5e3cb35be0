//! Gives a formula's values, and what a device needs for them to be fair.

use super::parser::{self, UsedOperand};
use super::typing::converted;
use crate::format::{Calculated, Diagnostic, Formula, Operand};
use crate::plan::Input;
use crate::plan::limits::{EXPANDED_BYTES, describe_bytes};
use crate::source::fuzz::interpret::{FaultKind, Undefined, evaluate};
use crate::source::fuzz::tree::{Expr, Numeric, Op, Range};
use crate::value::Scalar;

/// What one term costs for one value, in the bytes that a file's limit counts.
pub const VALUE_COST: u64 = 8;
/// What any formula costs besides.
const FIXED_COST: u64 = 1024;

pub fn too_large(formula: &Formula) -> Diagnostic {
    let most = describe_bytes(EXPANDED_BYTES);
    let message = format!(
        "at {VALUE_COST} bytes for each term of each value, the formulas take this file past its limit of {most}"
    );
    Diagnostic::error(0..formula.text.len(), message)
}

pub fn calculate(formula: &Formula) -> Result<Calculated, Diagnostic> {
    let error = |message: String| Diagnostic::error(0..formula.text.len(), message);
    let (expr, terms, used) = parser::parse(formula)?;
    let ((scalar, width), given) = (formula.result, expr.number());
    if given.is_vector() && given.width != width {
        return Err(error(format!(
            "this gives a {given}, and the data's type is {}",
            Numeric { scalar, width }
        )));
    }
    let values = formula.count.saturating_mul(width as u64);
    let read = used.iter().map(|it| it.values.len() as u64).sum();
    let cost = values
        .saturating_mul(terms as u64)
        .saturating_add(read)
        .saturating_mul(VALUE_COST)
        .saturating_add(FIXED_COST);
    if cost > formula.room {
        return Err(too_large(formula));
    }

    let format = scalar.float_format().filter(|_| given.is_float());
    let keeps_bits = given.scalar == scalar && only_moves_floats(&expr);
    let working = if format.is_some() && !keeps_bits { Scalar::Double } else { scalar };
    let expr = match keeps_bits && given.width != width {
        true => Expr::new(Numeric { scalar, width }, Op::Compose, vec![expr; width]),
        false => converted(expr, Numeric { scalar: working, width }),
    };
    let shown = used.iter().filter(|it| !it.is_indexed).filter_map(|it| {
        let Operand { names, data } = &formula.operands[it.at];
        Some(Input { label: names.first()?.clone(), data: data.clone()? })
    });
    let mut calculated =
        Calculated { cost, inputs: shown.take(Input::MOST_SHOWN).collect(), ..Calculated::default() };
    for first in (0..formula.count as usize).step_by(Range::MOST_ITEMS) {
        let ids = first..(first + Range::MOST_ITEMS).min(formula.count as usize);
        calculated.bits.extend(evaluate(&expr, ids).map_err(|Undefined { kind, items, .. }| {
            let at = first + items.iter().next().unwrap_or(0);
            match kind {
                FaultKind::OutOfBounds => error(format!("for i = {at}, this reads outside an argument")),
                _ => error(format!("for i = {at}, OpenCL C leaves this result open"))
                    .with_help("look for a division by zero, a float that its integer type cannot hold, or crossed bounds"),
            }
        })?);
    }
    if let Some(format) = format.filter(|_| !keeps_bits) {
        calculated.unrounded = calculated.bits.iter().map(|&bits| f64::from_bits(bits)).collect();
        calculated.bits = calculated.unrounded.iter().map(|&real| format.narrow(real)).collect();
        calculated.free_nan = calculated.unrounded.iter().position(|real| real.is_nan()).map(|at| at / width);
    }
    note_special_values(&mut calculated, formula, &used);
    Ok(calculated)
}

/// Such a formula keeps every bit of a NaN.
fn only_moves_floats(expr: &Expr) -> bool {
    let mut only_moves = true;
    expr.each(&mut |it| {
        let moves = matches!(
            it.op,
            Op::Lookup(_) | Op::Literal(_) | Op::Swizzle(_) | Op::Compose | Op::Choose | Op::Reinterpret
        );
        only_moves &= moves || !it.number().is_float();
    });
    only_moves
}

fn note_special_values(calculated: &mut Calculated, formula: &Formula, used: &[UsedOperand]) {
    let (scalar, width) = formula.result;
    let results = (scalar, &calculated.bits[..]);
    for (scalar, values) in used.iter().map(|it| (it.number.scalar, &*it.values)).chain([results]) {
        let format =
            scalar.float_format().filter(|format| values.iter().any(|&bits| format.is_subnormal(bits)));
        calculated.subnormal.extend(format.filter(|format| !calculated.subnormal.contains(format)));
    }
    let is_open = |&index: &usize| {
        used.iter().filter(|it| it.is_in_step).any(|UsedOperand { number, values, .. }| {
            let element = values.chunks(number.width).nth(index / width).unwrap_or_default();
            let lanes = if number.width == width {
                element.get(index % width..=index % width)
            } else {
                Some(element)
            };
            let is_signalling =
                |&bits: &u64| number.scalar.float_format().is_some_and(|it| it.is_signalling(bits));
            lanes.unwrap_or_default().iter().any(is_signalling)
        })
    };
    calculated.open = (0..calculated.bits.len()).filter(is_open).collect();
}
