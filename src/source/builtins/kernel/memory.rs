//! The calls of loads and stores. Each row has a stretch of memory to itself, and a `place` that
//! gives the offset argument and how far the pointer is moved off a vector's alignment.

use super::source::{element, give, row_in, swizzle};
use super::variant::{Space, Variant, vector};
use crate::plan::Sweep;
use crate::source::builtins::function::{MEMORY_LANES, ParameterType, Stride};
use crate::source::builtins::lower::TypedFunction;
use crate::value::Scalar;

const SKEWS: usize = 16;
/// The offset argument reaches no further than this many elements.
const REACH: usize = 32;
const ALIGNED: &str = "__attribute__((aligned(32)))";

/// The elements from one vector to the next, and how many pointers and offsets are tried.
fn steps(stride: Stride, width: usize) -> (usize, usize, usize) {
    match stride {
        Stride::Packed => (width, SKEWS, REACH / width),
        Stride::Aligned => (width.next_power_of_two(), 1, REACH / width.next_power_of_two()),
    }
}

/// The first element that a vector at `place` takes up (6.15.7).
pub fn first_element(stride: Stride, width: usize, place: u64) -> usize {
    let ((step, skews, offsets), place) = (steps(stride, width), place as usize);
    place / SKEWS % offsets * step + place % skews
}

/// Constant memory is too small for the rows, so loads from it read a table of small numbers.
pub fn constant_value(element: usize) -> usize {
    2 * element + 1
}

pub(super) fn constant_table(subject: &TypedFunction, variants: &[Variant]) -> String {
    if variants.iter().all(|variant| variant.space != Space::Constant) {
        return String::new();
    }
    let of = subject.function.parameters[0].of;
    let literal = |value: usize| match Scalar::Half.float_format().filter(|_| of == ParameterType::StoredHalf)
    {
        Some(half) => Scalar::Ushort.hex(half.narrow(value as f64)),
        None => value.to_string(),
    };
    let values: Vec<String> = (0..REACH + SKEWS).map(constant_value).map(literal).collect();
    format!(
        "constant {} {}_table[] {ALIGNED} = {{{}}};\n",
        element(subject, of),
        subject.kernel,
        values.join(", ")
    )
}

/// The offset and the pointer arguments.
fn address(of: ParameterType, stride: Stride, variant: &Variant, start: &str) -> String {
    let (_, skews, offsets) = steps(stride, variant.width);
    let cast = if of == ParameterType::StoredHalf {
        format!("({} half *)", variant.space.keyword())
    } else {
        String::new()
    };
    format!("place[i] / {SKEWS} % {offsets}, {cast}({start} + place[i] % {skews})")
}

/// Declares `in_private` and `in_local`, if a variant needs them.
fn stretches(scalar: Scalar, variants: &[Variant]) -> Vec<String> {
    let has = |space| variants.iter().any(|variant| variant.space == space);
    let mut lines = Vec::new();
    if has(Space::Private) {
        lines.push(format!("{scalar} in_private[{MEMORY_LANES}] {ALIGNED};"));
    }
    if has(Space::Local) {
        lines.push(format!("local {scalar} shared[{} * {MEMORY_LANES}] {ALIGNED};", Sweep::GROUP_SIZE));
        lines.push(format!("local {scalar} *in_local = shared + {MEMORY_LANES} * get_local_id(0);"));
    }
    lines
}

fn copy(from: &str, to: &str) -> String {
    format!("for (uint k = 0; k < {MEMORY_LANES}; k++) {to}[k] = {from}[k];")
}

pub(super) fn loads(subject: &TypedFunction, stride: Stride, variants: &[Variant]) -> Vec<String> {
    let TypedFunction { function, base, .. } = *subject;
    let (memory, results) = (function.parameters[0], function.output_columns(base));
    let scalar = element(subject, memory.of);
    let mut lines = stretches(scalar, variants);
    lines.push(format!("global const {scalar} *in_global = {} + {MEMORY_LANES} * i;", memory.name));
    for space in [Space::Private, Space::Local] {
        if variants.iter().any(|variant| variant.space == space) {
            lines.push(copy("in_global", &format!("in_{}", space.keyword())));
        }
    }
    lines.extend(variants.iter().enumerate().map(|(number, variant)| {
        let start = match variant.space {
            Space::Constant => format!("{}_table", subject.kernel),
            space => format!("in_{}", space.keyword()),
        };
        let call =
            format!("{}({})", function.spelt(variant.width), address(memory.of, stride, variant, &start));
        give(&results[0], number, variant.width, &call)
    }));
    lines
}

pub(super) fn stores(subject: &TypedFunction, stride: Stride, variants: &[Variant]) -> Vec<String> {
    let TypedFunction { function, base, .. } = *subject;
    let (scalar, data) = (element(subject, function.result), function.input_columns(base)[0]);
    let mut lines = stretches(scalar, variants);
    lines.push(format!("global {scalar} *in_global;"));
    // Each store loads its own data. PoCL crashes on a converted vector that is stored twice, which
    // would hide every other fault here; the bundled suite has a case for that.
    let row = format!("((global const {} *){})[i]", vector(data.scalar, data.lanes), data.name);
    for (number, variant) in variants.iter().enumerate() {
        let (name, start) = (function.spelt(variant.width), format!("in_{}", variant.space.keyword()));
        let (value, address) =
            (swizzle(&row, &data, variant.width), address(function.result, stride, variant, &start));
        let store = format!("{name}({value}, {address});");
        lines.push(format!("in_global = result + {MEMORY_LANES} * ({});", row_in(number)));
        match variant.space {
            Space::Global => lines.push(store),
            _ => lines.extend([copy("in_global", &start), store, copy(&start, "in_global")]),
        }
    }
    lines
}
