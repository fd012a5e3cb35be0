//! One row of the table: a function's signature, its right answers, and where it is hard.

use std::ops::RangeInclusive;

use super::call::{Answers, Call, UlpLimits};
use super::cts::CtsTest;
use super::inputs::{Aim, InputRecipe};
use super::reference::powers::{self, UpperBound};
use crate::device::Version;
use crate::plan::{Answer, BulkEstimate, Column, Estimate, Language, Precise, Subnormals};
use crate::value::{FloatFormat, Scalar};

/// A folder of ids, and the section of the OpenCL C specification that defines its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: &'static str,
    pub section: &'static str,
    /// How the CTS tests most of them.
    pub cts: CtsTest,
}

type PreciseReference = Box<dyn Fn(&Call) -> Option<Precise> + Send + Sync>;

/// Rows with one name make up one case for each base type.
pub struct Function {
    pub group: Group,
    /// `{n}` stands for the vector width.
    pub name: String,
    pub types: &'static [Scalar],
    pub parameters: Vec<FunctionParameter>,
    pub result: ParameterType,
    /// A second result, which comes through a pointer.
    pub pointee: Option<FunctionParameter>,
    /// Global and local pointers to it are tried up to this width, and private ones at all.
    pub widest_shared_pointee: usize,
    /// The widths tried of a function with a pointer. Two rows can divide them, to get a kernel each.
    pub pointer_widths: RangeInclusive<usize>,
    pub shape: Shape,
    /// Each lists the parameters that may be scalars beside vectors.
    pub mixtures: &'static [&'static [usize]],
    /// Whether the scalar form has answers of its own.
    pub scalar_differs: bool,
    pub operation: Operation,
    pub subnormals: Subnormals,
    pub cts: CtsTest,
    pub language: Language,
    pub answer: Box<dyn Answers>,
    pub precise: Option<PreciseReference>,
    pub upper_bound: UpperBound,
    /// Of a maths function or an operator whose error is measured in ULP.
    pub limits: Option<UlpLimits>,
    /// For the screen: the estimate behind `answer`, if the function has one argument and `limits`.
    pub estimate: Option<Estimate>,
    pub inputs: InputRecipe,
}

/// What a function does with floating-point values, which decides what may loosen its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// It only copies bits.
    Move,
    /// A relational function.
    Inspection,
    /// A relational or equality operator.
    Comparison,
    /// An arithmetic operator.
    Arithmetic,
    /// Any other function, and a conversion.
    Computation,
    /// It is built with `-cl-fast-relaxed-math`, and its answers allow for that.
    Relaxed,
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionParameter {
    pub name: &'static str,
    pub of: ParameterType,
}

/// An element type, given the case's base type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    Base,
    Signed,
    Unsigned,
    /// An integer of twice the size.
    Doubled,
    Fixed(Scalar),
    /// A half in memory, which every device has.
    StoredHalf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each lane of the result depends on that lane of the arguments alone.
    Lanewise(Syntax),
    /// A function of whole vectors of these widths.
    Whole { widths: &'static [usize], gives: ArgumentWidth },
    /// The last argument and the result have one width, and the others another.
    Shuffle,
    /// Finds out which elements are read, in each address space.
    Load(Stride),
    /// Finds out which elements are written, in each address space.
    Store(Stride),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Call,
    Prefix(&'static str),
    Infix(&'static str),
    Load(Stride),
    Store(Stride),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentWidth {
    Scalar,
    Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Packed,
    /// Vectors lie on their natural alignment, so one of three takes the room of four.
    Aligned,
}

impl ParameterType {
    pub fn scalar(self, base: Scalar) -> Scalar {
        match self {
            Self::Base => base,
            Self::Signed => base.integers()[0],
            Self::Unsigned => base.integers()[1],
            Self::Doubled => {
                let is_doubled =
                    |it: &Scalar| it.size() == 2 * base.size() && it.is_unsigned() == base.is_unsigned();
                Scalar::ALL.into_iter().find(is_doubled).unwrap_or(base)
            }
            Self::Fixed(scalar) => scalar,
            Self::StoredHalf => Scalar::Half,
        }
    }
}

impl Function {
    /// A lanewise function whose parameters and result all have the base type.
    pub fn new(
        group: Group,
        name: &str,
        types: &'static [Scalar],
        parameters: &[&'static str],
        answer: impl Fn(&Call) -> Answer + Send + Sync + 'static,
    ) -> Self {
        Self {
            group,
            name: name.to_owned(),
            types,
            parameters: parameters
                .iter()
                .map(|&name| FunctionParameter { name, of: ParameterType::Base })
                .collect(),
            result: ParameterType::Base,
            pointee: None,
            pointer_widths: 1..=WIDEST,
            widest_shared_pointee: WIDEST,
            shape: Shape::Lanewise(Syntax::Call),
            mixtures: &[],
            scalar_differs: false,
            operation: Operation::Computation,
            subnormals: Subnormals::AsDevice,
            cts: group.cts,
            language: Language::Between { min: Version::V1_1, max: None },
            answer: Box::new(answer),
            precise: None,
            upper_bound: powers::NEVER,
            limits: None,
            estimate: None,
            inputs: InputRecipe::default(),
        }
    }

    pub fn taking(mut self, parameter: usize, of: ParameterType) -> Self {
        self.parameters[parameter].of = of;
        self
    }

    pub fn giving(self, result: ParameterType) -> Self {
        Self { result, ..self }
    }

    pub fn storing(self, name: &'static str, of: ParameterType) -> Self {
        Self { pointee: Some(FunctionParameter { name, of }), ..self }
    }

    /// For a long function with a pointer. llvmpipe would take minutes to compile all of its forms.
    pub fn with_few_pointers(self) -> Self {
        Self { widest_shared_pointee: 2, ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn mixing(self, mixtures: &'static [&'static [usize]]) -> Self {
        Self { mixtures, ..self }
    }

    pub fn scalar_apart(self) -> Self {
        Self { scalar_differs: true, ..self }
    }

    pub fn subnormals(self, subnormals: Subnormals) -> Self {
        Self { subnormals, ..self }
    }

    pub fn doing(self, operation: Operation) -> Self {
        Self { operation, ..self }
    }

    pub fn moving(self) -> Self {
        self.doing(Operation::Move).subnormals(Subnormals::Moved)
    }

    pub fn in_cts(self, cts: CtsTest) -> Self {
        Self { cts, ..self }
    }

    pub fn limited(self, limits: UlpLimits) -> Self {
        Self { limits: Some(limits), ..self }
    }

    pub fn bounded(self, upper_bound: UpperBound) -> Self {
        Self { upper_bound, ..self }
    }

    pub fn since(self, language: Language) -> Self {
        Self { language, ..self }
    }

    pub fn precisely(self, precise: impl Fn(&Call) -> Option<Precise> + Send + Sync + 'static) -> Self {
        Self { precise: Some(Box::new(precise)), ..self }
    }

    /// A quicker estimate, which need only serve for float.
    pub fn screened_by(self, in_bulk: BulkEstimate) -> Self {
        Self { estimate: self.estimate.map(|it| Estimate { in_bulk: Some(in_bulk), ..it }), ..self }
    }

    pub fn smooth_within(self, smooth: [f32; 2]) -> Self {
        Self { estimate: self.estimate.map(|it| Estimate { smooth, ..it }), ..self }
    }

    pub fn hard_at(mut self, points: fn(FloatFormat) -> Vec<f64>) -> Self {
        self.inputs.points = Some(points);
        self
    }

    pub fn aimed(mut self, aim: Aim) -> Self {
        self.inputs.aim = Some(aim);
        self
    }

    pub fn repaired(mut self, repair: fn(Scalar, &mut [u64])) -> Self {
        self.inputs.repair = Some(repair);
        self
    }

    pub fn sampled(mut self, rows: u64) -> Self {
        self.inputs.random_rows = rows;
        self
    }

    pub fn build_options(&self) -> String {
        if self.operation == Operation::Relaxed { "-cl-fast-relaxed-math" } else { "" }.to_owned()
    }

    /// The last part of its id. A plain `sin` names only the one that is not relaxed.
    pub fn own_name(&self) -> String {
        self.spelt(1) + if self.operation == Operation::Relaxed { "_relaxed" } else { "" }
    }

    /// The name of its form for this width.
    pub fn spelt(&self, width: usize) -> String {
        self.name.replace("{n}", &if width == 1 { String::new() } else { width.to_string() })
    }

    pub fn input_columns(&self, base: Scalar) -> Vec<Column> {
        let lanes = |at: usize| match self.shape {
            Shape::Lanewise(_) => 1,
            Shape::Whole { widths, .. } => widths.last().copied().unwrap_or(1),
            Shape::Shuffle => WIDEST,
            Shape::Load(_) => [MEMORY_LANES, 1][at],
            Shape::Store(_) => [WIDEST, 1][at],
        };
        self.parameters
            .iter()
            .enumerate()
            .map(|(at, &parameter)| self.column(parameter, base, lanes(at)))
            .collect()
    }

    pub fn output_parameters(&self) -> impl Iterator<Item = FunctionParameter> {
        [FunctionParameter { name: "result", of: self.result }].into_iter().chain(self.pointee)
    }

    pub fn output_columns(&self, base: Scalar) -> Vec<Column> {
        let lanes = match self.shape {
            Shape::Lanewise(_) | Shape::Whole { gives: ArgumentWidth::Scalar, .. } => 1,
            Shape::Whole { widths, gives: ArgumentWidth::Vector } => widths.last().copied().unwrap_or(1),
            Shape::Shuffle | Shape::Load(_) => WIDEST,
            Shape::Store(_) => MEMORY_LANES,
        };
        self.output_parameters().map(|parameter| self.column(parameter, base, lanes)).collect()
    }

    fn column(
        &self,
        FunctionParameter { name, of }: FunctionParameter,
        base: Scalar,
        lanes: usize,
    ) -> Column {
        let subnormals =
            if of == ParameterType::StoredHalf { Subnormals::KeptInFullProfile } else { self.subnormals };
        Column { name, scalar: of.scalar(base), lanes, subnormals }
    }
}

pub const WIDEST: usize = 16;
/// The stretch of memory that each row of a load or a store has to itself.
pub const MEMORY_LANES: usize = 48;
