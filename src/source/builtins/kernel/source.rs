//! A kernel's frame, and the calls of functions of whole vectors.

use super::variant::{Variant, vector};
use super::{lanewise, memory};
use crate::plan::Column;
use crate::source::builtins::function::{FunctionParameter, ParameterType, Shape};
use crate::source::builtins::lower::TypedFunction;
use crate::value::Scalar;

/// The results of `variants` come in their order.
pub fn source(subject: &TypedFunction, variants: &[Variant]) -> String {
    let function = subject.function;
    let enable = |extension| format!("#pragma OPENCL EXTENSION {extension} : enable\n");
    let mut text: String = extensions(subject).into_iter().map(enable).collect();
    text += &memory::constant_table(subject, variants);
    let declare = |qualifier: &str, it: FunctionParameter| {
        format!("global {qualifier}{} *{}", element(subject, it.of), it.name)
    };
    let outputs = function.output_parameters().map(|it| declare("", it));
    let parameters: Vec<String> =
        outputs.chain(function.parameters.iter().map(|&it| declare("const ", it))).collect();
    text += &format!("kernel void {}({}) {{\n", subject.kernel, parameters.join(", "));
    let mut lines = vec![
        "uint n = get_global_size(0) * get_global_size(1);".to_owned(),
        "uint i = get_global_id(1) * get_global_size(0) + get_global_id(0);".to_owned(),
    ];
    lines.extend(match function.shape {
        Shape::Lanewise(syntax) => lanewise::statements(subject, syntax, variants),
        Shape::Whole { .. } | Shape::Shuffle => wholes(subject, variants),
        Shape::Load(stride) => memory::loads(subject, stride, variants),
        Shape::Store(stride) => memory::stores(subject, stride, variants),
    });
    text.extend(lines.iter().map(|line| format!("    {line}\n")));
    text + "}\n"
}

pub fn extensions(subject: &TypedFunction) -> Vec<&'static str> {
    let extension = |scalar| match scalar {
        Scalar::Half => Some("cl_khr_fp16"),
        Scalar::Double => Some("cl_khr_fp64"),
        _ => None,
    };
    subject.arithmetic_types().filter_map(extension).collect()
}

/// The type that a kernel holds an element in. Without cl_khr_fp16 there are no variables of half.
pub(super) fn element(subject: &TypedFunction, of: ParameterType) -> Scalar {
    if of == ParameterType::StoredHalf { Scalar::Ushort } else { of.scalar(subject.base) }
}

/// Loads this work-item's row of a column into a variable, once for all variants.
fn hold(&Column { name, scalar, lanes, .. }: &Column) -> String {
    let of = vector(scalar, lanes);
    format!("{of} whole_{name} = ((global const {of} *){name})[i];")
}

/// The first `width` lanes of a column's row.
pub(super) fn swizzle(row: &str, column: &Column, width: usize) -> String {
    if width == column.lanes { row.to_owned() } else { format!("{row}.s{}", &"01234567"[..width]) }
}

/// Stores a variant's value in the first lanes of its row. A swizzle would load and store all of the row.
pub(super) fn give(
    &Column { name, scalar, lanes, .. }: &Column,
    number: usize,
    width: usize,
    value: &str,
) -> String {
    let (row, of) = (row_in(number), vector(scalar, width));
    match (lanes, width) {
        (1, _) => format!("{name}[{row}] = {value};"),
        (_, 3) => format!(
            "{{ {of} r = {value}; global {scalar} *to = {name} + {lanes} * ({row}); to[0] = r.s0; to[1] = r.s1; to[2] = r.s2; }}"
        ),
        _ => format!("*(global {of} *)({name} + {lanes} * ({row})) = {value};"),
    }
}

/// This work-item's row among the results of variant number `number`.
pub(super) fn row_in(number: usize) -> String {
    if number == 0 { "i".to_owned() } else { format!("{number} * n + i") }
}

fn wholes(subject: &TypedFunction, variants: &[Variant]) -> Vec<String> {
    let TypedFunction { function, base, .. } = *subject;
    let (inputs, result) = (function.input_columns(base), function.output_columns(base)[0]);
    let statement = |(number, variant): (usize, &Variant)| {
        let argument = |(at, column): (usize, &Column)| {
            swizzle(&format!("whole_{}", column.name), column, variant.argument_width(function, at))
        };
        let arguments: Vec<String> = inputs.iter().enumerate().map(argument).collect();
        give(&result, number, variant.width, &format!("{}({})", function.name, arguments.join(", ")))
    };
    inputs.iter().map(hold).chain(variants.iter().enumerate().map(statement)).collect()
}
