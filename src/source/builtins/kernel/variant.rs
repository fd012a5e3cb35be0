//! The ways to call one function: its widths, its scalar arguments and its address spaces.

use crate::source::builtins::function::{Function, ParameterType, Shape, Stride, Syntax};
use crate::source::builtins::lower::TypedFunction;
use crate::value::{Scalar, VECTOR_WIDTHS};

#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub width: usize,
    /// Of the vectors that a shuffle picks from. Otherwise it is the width.
    pub source_width: usize,
    /// The parameters that are scalars beside vectors.
    pub scalars: &'static [usize],
    /// Of the pointer, if there is one.
    pub space: Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global,
    Private,
    Local,
    Constant,
}

impl Space {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Private => "private",
            Self::Local => "local",
            Self::Constant => "constant",
        }
    }
}

pub fn vector(scalar: Scalar, width: usize) -> String {
    if width == 1 { scalar.to_string() } else { format!("{scalar}{width}") }
}

/// Those that share their answers stand together.
pub fn variants(function: &Function) -> Vec<Variant> {
    use Space::{Constant, Global, Local, Private};
    let plain = |&width: &usize| Variant { width, source_width: width, scalars: &[], space: Global };
    let all = VECTOR_WIDTHS.iter().map(plain);
    let in_spaces = |spaces: &'static [Space]| {
        all.clone().flat_map(move |variant| spaces.iter().map(move |&space| Variant { space, ..variant }))
    };
    let is_half = function.result == ParameterType::StoredHalf
        || function.parameters[0].of == ParameterType::StoredHalf;
    let exists = |variant: &Variant, stride| variant.width > 1 || (is_half && stride == Stride::Packed);
    match function.shape {
        // Where results lie three to a vector, a pointer to a vector of three cannot point at them.
        Shape::Lanewise(_) if function.pointee.is_some() => {
            let is_tried = |it: &Variant| {
                function.pointer_widths.contains(&it.width)
                    && (it.space == Private || it.width <= function.widest_shared_pointee)
            };
            in_spaces(&[Private, Global, Local])
                .filter(|it| (it.width, it.space) != (3, Global) && is_tried(it))
                .collect()
        }
        Shape::Lanewise(Syntax::Load(Stride::Aligned) | Syntax::Store(Stride::Aligned)) => {
            all.filter(|it| it.width % 2 == 0).collect()
        }
        Shape::Lanewise(_) => {
            let mixed = |&scalars| all.clone().skip(1).map(move |variant| Variant { scalars, ..variant });
            all.clone().chain(function.mixtures.iter().flat_map(mixed)).collect()
        }
        Shape::Whole { widths, .. } => widths.iter().map(plain).collect(),
        Shape::Shuffle => {
            let even = all.filter(|it| it.width % 2 == 0);
            let from =
                |source: Variant| even.clone().map(move |it| Variant { source_width: source.width, ..it });
            even.clone().flat_map(from).collect()
        }
        Shape::Load(stride) => {
            in_spaces(&[Global, Private, Local, Constant]).filter(|it| exists(it, stride)).collect()
        }
        Shape::Store(stride) => {
            in_spaces(&[Global, Private, Local]).filter(|it| exists(it, stride)).collect()
        }
    }
}

impl Variant {
    pub fn shares_answers(&self, other: &Self, function: &Function) -> bool {
        let key = |it: &Self| match function.shape {
            Shape::Lanewise(_) => (usize::from(function.scalar_differs && it.width == 1), 0, false),
            _ => (it.width, it.source_width, it.space == Space::Constant),
        };
        key(self) == key(other)
    }

    pub fn rows_per_call(&self, function: &Function) -> usize {
        if matches!(function.shape, Shape::Lanewise(_)) { self.width } else { 1 }
    }

    pub fn argument_width(&self, function: &Function, parameter: usize) -> usize {
        match parameter + 1 == function.parameters.len() {
            _ if self.scalars.contains(&parameter) => 1,
            true => self.width,
            false => self.source_width,
        }
    }

    /// Such as `fmax(float4, float)`.
    pub fn describe(&self, TypedFunction { function, base, .. }: &TypedFunction) -> String {
        let pointer = |of: ParameterType, width| {
            format!("{} {} *", self.space.keyword(), vector(of.scalar(*base), width))
        };
        let parameters = function.parameters.iter().enumerate();
        let mut types: Vec<String> = parameters
            .map(|(at, it)| vector(it.of.scalar(*base), self.argument_width(function, at)))
            .collect();
        types.extend(function.pointee.map(|pointee| pointer(pointee.of, self.width)));
        match function.shape {
            Shape::Lanewise(Syntax::Prefix(sign)) => return format!("{sign}{}", types[0]),
            Shape::Lanewise(Syntax::Infix(sign)) => return types.join(&format!(" {sign} ")),
            Shape::Load(_) | Shape::Lanewise(Syntax::Load(_)) => {
                types = vec![pointer(function.parameters[0].of, 1)]
            }
            Shape::Store(_) | Shape::Lanewise(Syntax::Store(_)) => {
                types = vec![types[0].clone(), pointer(function.result, 1)];
            }
            _ => {}
        }
        format!("{}({})", function.spelt(self.width), types.join(", "))
    }
}
