//! Turns the table into plans: one for each function, with a case for each base type.

use std::fmt;
use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::xxh3_64;

use super::call::Call;
use super::function::{Function, ParameterType, Shape};
use super::kernel::{self, Variant};
use super::reference::powers::is_power_of_two;
use super::{cts, inputs, latitude, table};
use crate::plan::{
    Answer, Arithmetic, Body, Case, CaseName, Code, Column, Depth, Family, FileId, Form, Line, Oracle, Plan,
    Precise, Program, ProgramId, Requirement, Rows, RuleClass, Rules, Screen, SkipReason, SourceText, Sweep,
    WrongCall,
};
use crate::value::{FloatFormat, Scalar};

pub const ID_PREFIX: &str = "builtins/";

static TABLE: LazyLock<Vec<Function>> = LazyLock::new(table::all);

/// The rows of each function.
pub(super) fn functions() -> impl Iterator<Item = (FileId, &'static [Function])> {
    let rows = TABLE.chunk_by(|a, b| (a.group.name, &a.name) == (b.group.name, &b.name));
    rows.map(|rows| (FileId::new(&format!("{ID_PREFIX}{}/{}", rows[0].group.name, rows[0].own_name())), rows))
}

pub fn ids() -> impl Iterator<Item = FileId> {
    functions().map(|(id, _)| id)
}

pub fn plans(depth: Depth, is_wanted: impl Fn(&FileId) -> bool) -> impl Iterator<Item = (FileId, Plan)> {
    functions().filter(move |(id, _)| is_wanted(id)).map(move |(id, rows)| {
        let mut plan = Plan::default();
        for base in base_types(rows) {
            add_case(&mut plan, &id, &TypedFunction::all(rows, base, depth));
        }
        (id, plan)
    })
}

pub(super) fn base_types(rows: &[Function]) -> impl Iterator<Item = Scalar> {
    Scalar::ALL.into_iter().filter(|base| rows.iter().any(|row| row.types.contains(base)))
}

fn add_case(plan: &mut Plan, id: &FileId, subjects: &[TypedFunction]) {
    let Some(first) = subjects.first() else { return };
    let body = Body::Sweeps(subjects.iter().map(TypedFunction::sweep).collect());
    let mut case =
        Case::new(CaseName::new(first.base.name()), Line::NONE, vec![ProgramId(plan.programs.len())], body);
    case.requirements = first.arithmetic_types().map(Requirement::Type).collect();
    let text: String = subjects.iter().map(|subject| kernel::source(subject, &subject.variants)).collect();
    let source = SourceText { origin: id.to_string(), text: text.into(), lines_before: 0 };
    plan.programs.push(Program::new(
        Code::Source(source),
        first.function.build_options(),
        first.function.language,
    ));
    plan.cases.push(case);
}

/// One row of the table on one base type.
#[derive(Clone)]
pub(super) struct TypedFunction {
    pub function: &'static Function,
    pub base: Scalar,
    pub depth: Depth,
    pub kernel: String,
    pub variants: Vec<Variant>,
    /// The type of each value in a row.
    pub input_types: Vec<Scalar>,
    pub output_types: Vec<Scalar>,
    /// Whether an argument or the result is of a floating-point type.
    pub has_floats: bool,
}

impl TypedFunction {
    /// The sweeps of one case.
    pub fn all(rows: &'static [Function], base: Scalar, depth: Depth) -> Vec<Self> {
        let types = |columns: Vec<Column>| Column::spread(&columns).iter().map(|it| it.scalar).collect();
        let subject = |(number, function): (usize, &'static Function)| Self {
            function,
            base,
            depth,
            kernel: format!("check_{}_{base}{}", function.own_name(), "_again".repeat(number)),
            variants: kernel::variants(function),
            input_types: types(function.input_columns(base)),
            output_types: types(function.output_columns(base)),
            has_floats: base.is_float() || function.result.scalar(base).is_float(),
        };
        rows.iter().filter(|row| row.types.contains(&base)).enumerate().map(subject).collect()
    }

    /// The types that a device must have to run it.
    pub fn arithmetic_types(&self) -> impl Iterator<Item = Scalar> {
        let result = Some(self.function.result)
            .filter(|&it| it != ParameterType::StoredHalf)
            .map(|it| it.scalar(self.base));
        [self.base].into_iter().chain(result.filter(|&result| result != self.base))
    }

    /// The floating-point values that a call computes its result from. A load or a store has none in
    /// this sense, since each of its results comes from a lane of its own.
    #[inline]
    pub fn float_operands(&self, call: &Call) -> impl Iterator<Item = (FloatFormat, u64)> {
        let (lanes, read) = match self.function.shape {
            Shape::Lanewise(_) => (1, 1),
            Shape::Whole { .. } => (call.inputs.len() / self.function.parameters.len(), call.variant.width),
            Shape::Shuffle | Shape::Load(_) | Shape::Store(_) => (1, 0),
        };
        let places = (0..call.inputs.len()).filter(move |at| read >= lanes || at % lanes < read);
        places.filter_map(|at| Some((call.types[at].float_format()?, call.inputs[at])))
    }

    pub fn seed(&self) -> u64 {
        xxh3_64(self.kernel.as_bytes())
    }

    pub fn sweep(&self) -> Sweep {
        let inputs = self.function.input_columns(self.base);
        let form = |variant: &Variant| {
            let lanes_read = |(at, column): (usize, &Column)| match self.function.shape {
                Shape::Load(_) => column.lanes,
                _ => column.lanes.min(variant.argument_width(self.function, at)),
            };
            let is_kin = |other: &Variant| variant.shares_answers(other, self.function);
            Form {
                name: variant.describe(self),
                rows_per_call: variant.rows_per_call(self.function),
                lanes_read: inputs.iter().enumerate().map(lanes_read).collect(),
                family: Family(self.variants.iter().position(is_kin).unwrap_or(0)),
            }
        };
        Sweep {
            kernel: self.kernel.clone(),
            section: self.function.group.section,
            forms: self.variants.iter().map(form).collect(),
            inputs,
            outputs: self.function.output_columns(self.base),
            oracle: Arc::new(self.clone()),
        }
    }

    /// A family is numbered by its first variant.
    #[inline]
    fn call<'a>(
        &'a self,
        family: Family,
        arithmetic: &'a Arithmetic,
        inputs: &'a [u64],
        output: usize,
    ) -> Call<'a> {
        let (variant, types, result) =
            (&self.variants[family.0], &self.input_types, self.output_types[output]);
        Call { base: self.base, variant, arithmetic, inputs, types, output, result }
    }
}

impl Oracle for TypedFunction {
    fn rows(&self) -> Rows {
        inputs::rows(self)
    }

    fn answer(&self, family: Family, arithmetic: &Arithmetic, inputs: &[u64], output: usize) -> Answer {
        let call = self.call(family, arithmetic, inputs, output);
        let mut answer = self.function.answer.of(&call);
        if let Answer::Near(near) = &mut answer {
            near.is_upper_bound =
                is_power_of_two(near.estimate) && (self.function.upper_bound)(&call, near.estimate);
        }
        latitude::loosen(self, &call, answer)
    }

    fn may_leave_rows_open(&self, arithmetic: &Arithmetic) -> bool {
        latitude::may_leave_rows_open(self, arithmetic)
    }

    fn strict_answers(
        &self,
        family: Family,
        arithmetic: &Arithmetic,
        rows: &[u64],
        output: usize,
        answers: &mut [Answer],
    ) {
        self.function.answer.of_rows(&self.call(family, arithmetic, rows, output), answers);
    }

    fn precise(&self, family: Family, inputs: &[u64], output: usize) -> Option<Precise> {
        self.function.precise.as_ref()?(&self.call(family, &Arithmetic::default(), inputs, output))
    }

    fn has_precise(&self) -> bool {
        self.function.precise.is_some()
    }

    fn screen(&self, arithmetic: &Arithmetic) -> Option<Screen> {
        let applies = self.base == Scalar::Float && !latitude::has_no_limits(self, arithmetic);
        let (estimate, limits) = self.function.estimate.zip(self.function.limits).filter(|_| applies)?;
        Some(Screen { estimate, limit: limits.of(FloatFormat::Float, arithmetic) })
    }

    fn class(&self, arithmetic: &Arithmetic, wrong: &WrongCall) -> RuleClass {
        cts::class(self, &self.call(Family(wrong.form), arithmetic, wrong.inputs, wrong.output), wrong)
    }

    fn skip_reason(&self, arithmetic: &Arithmetic, rules: Rules) -> Option<SkipReason> {
        if latitude::has_no_limits(self, arithmetic) {
            let reason = "under -cl-unsafe-math-optimizations or -cl-fast-relaxed-math, only the group `relaxed` \
                          has limits for floating-point results";
            return Some(SkipReason::Unsupported(reason.to_owned()));
        }
        (rules == Rules::Cts && !cts::is_tested(self)).then_some(SkipReason::NotInCts)
    }
}

impl fmt::Debug for TypedFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kernel)
    }
}
