//! A kernel's frame, and the calls of functions of whole vectors.

use super::variant::{Variant, vector};
use super::{lanewise, memory};
use crate::builtins::function::{Parameter, Shape, Type};
use crate::builtins::lower::Subject;
use crate::plan::Column;
use crate::value::Scalar;

/// The results of `variants` come in their order.
pub fn source(subject: &Subject, variants: &[Variant]) -> String {
    let function = subject.function;
    let enable = |extension| format!("#pragma OPENCL EXTENSION {extension} : enable\n");
    let mut text: String = extensions(subject).into_iter().map(enable).collect();
    text += &memory::constant_table(subject, variants);
    let declare = |qualifier: &str, it: Parameter| {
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
        Shape::Whole { .. } | Shape::Shuffle => {
            variants.iter().enumerate().map(|it| whole(subject, it)).collect()
        }
        Shape::Load(stride) => memory::loads(subject, stride, variants),
        Shape::Store(stride) => memory::stores(subject, stride, variants),
    });
    text.extend(lines.iter().map(|line| format!("    {line}\n")));
    text + "}\n"
}

pub fn extensions(subject: &Subject) -> Vec<&'static str> {
    let extension = |scalar| match scalar {
        Scalar::Half => Some("cl_khr_fp16"),
        Scalar::Double => Some("cl_khr_fp64"),
        _ => None,
    };
    subject.arithmetic_types().filter_map(extension).collect()
}

/// The type that a kernel holds an element in. Without cl_khr_fp16 there are no variables of half.
pub(super) fn element(subject: &Subject, of: Type) -> Scalar {
    if of == Type::StoredHalf { Scalar::Ushort } else { of.scalar(subject.base) }
}

/// The first `width` lanes of row `index` of a column.
pub(super) fn lanes_of(column: &Column, qualifier: &str, index: &str, width: usize) -> String {
    let Column { name, scalar, lanes, .. } = *column;
    if lanes == 1 {
        return format!("{name}[{index}]");
    }
    let swizzle = if width == lanes { String::new() } else { format!(".s{}", &"01234567"[..width]) };
    format!("((global {qualifier}{} *){name})[{index}]{swizzle}", vector(scalar, lanes))
}

/// This work-item's row among the results of variant number `number`.
pub(super) fn row_in(number: usize) -> String {
    if number == 0 { "i".to_owned() } else { format!("{number} * n + i") }
}

fn whole(subject: &Subject, (number, variant): (usize, &Variant)) -> String {
    let Subject { function, base, .. } = *subject;
    let argument = |(at, column)| lanes_of(&column, "const ", "i", variant.argument_width(function, at));
    let arguments: Vec<String> = function.input_columns(base).into_iter().enumerate().map(argument).collect();
    let result = lanes_of(&function.output_columns(base)[0], "", &row_in(number), variant.width);
    format!("{result} = {}({});", function.name, arguments.join(", "))
}
