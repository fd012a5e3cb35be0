//! A kernel and its interpreted results as a case of a plan.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalogue::{RandomKernels, dialect};
use super::interpret::{Execution, LaneEnd, Undefined, interpret};
use super::reduce::reduce;
use super::tree::{Home, KernelDialect, KernelTree, Op, VariableId, print};
use crate::device::{FpCapability, Version};
use crate::plan::{
    Argument, Binding, Body, Case, CaseName, Check, Choice, Code, Contents, Data, Expectation, Expected,
    Grid, Language, Launch, Line, Object, ObjectId, Parameter, Plan, Polarity, Program, ProgramId,
    RandomKernel, Requirement, Rule, SmallestKernel, SourceText, Step, Steps, Storage, Values,
};
use crate::value::{FloatFormat, Scalar};

/// What an output starts as if the kernel must leave some of it alone.
const FILLER: i64 = 77;

#[derive(Debug)]
struct SeededKernel {
    seed: u32,
    kernel: KernelTree,
}

impl RandomKernel for SeededKernel {
    fn has_floats(&self) -> bool {
        has_lanes(&self.kernel, Scalar::is_float)
    }

    fn reduce(&self, fails: &mut dyn FnMut(&Plan) -> Option<bool>) -> SmallestKernel {
        let plan = |kernel: &KernelTree| {
            let mut plan = Plan::default();
            add_case(&mut plan, self.seed, "test", kernel.clone()).ok().map(|()| plan)
        };
        reduce(self.kernel.clone(), &plan, fails)
    }
}

fn has_lanes(kernel: &KernelTree, is_wanted: impl Fn(Scalar) -> bool) -> bool {
    kernel.involves(|ty| ty.number().is_some_and(|it| is_wanted(it.scalar)))
}

pub fn program(dialect: KernelDialect, origin: String, text: String) -> Program {
    let min = if matches!(dialect, KernelDialect::Core | KernelDialect::Double) {
        Version::V1_2
    } else {
        Version::V3_0
    };
    let source = SourceText { origin, text: text.into(), lines_before: 0 };
    Program::new(Code::Source(source), String::new(), Language::Between { min, max: None })
}

fn requirements(kernel: &KernelTree, dialect: KernelDialect, run: &Execution) -> Vec<Requirement> {
    let mut has_collectives = false;
    kernel
        .each_expression(|it| has_collectives |= matches!(it.op, Op::Collective(_) | Op::SubGroupAtomic(_)));
    let feature =
        if dialect == KernelDialect::WorkGroup { "work_group_collective_functions" } else { "subgroups" };
    let all = [
        // It is lawful, but NVIDIA's driver can hang on it, and a GPU may be shared.
        (run.has_uneven_barrier_loop, Requirement::Killable),
        (has_collectives, Requirement::Feature(feature.to_owned())),
        (has_lanes(kernel, |it| it == Scalar::Double), Requirement::Type(Scalar::Double)),
        (has_lanes(kernel, |it| matches!(it, Scalar::Long | Scalar::Ulong)), Requirement::Type(Scalar::Long)),
        (
            has_lanes(kernel, |it| it == Scalar::Float),
            Requirement::Fp(FloatFormat::Float, FpCapability::InfNan),
        ),
    ];
    all.into_iter().filter_map(|(is_needed, requirement)| is_needed.then_some(requirement)).collect()
}

pub fn add_case(plan: &mut Plan, seed: u32, name: &str, kernel: KernelTree) -> Result<(), Undefined> {
    let (run, program_id, text) = (interpret(&kernel)?, ProgramId(plan.programs.len()), print(&kernel, name));
    let (mut steps, mut objects, mut bindings, mut checks) =
        (Steps::default(), BTreeMap::new(), Vec::new(), Vec::new());
    for (index, id) in (0..).zip(kernel.parameters()) {
        let owner = kernel.owner(id);
        let variable = kernel.variable(owner);
        let argument = match variable.home {
            Home::Argument => {
                Argument::Value(Data::listed(variable.ty.layout(), variable.values.iter().copied()))
            }
            _ => Argument::Object(*objects.entry(owner).or_insert_with(|| {
                let (object, label) = (ObjectId(steps.procedure.objects.len()), format!("argument {index}"));
                let (contents, expected) = buffer(&kernel, owner, &run);
                checks.extend(expected.map(|expected| Expectation {
                    line: Line::NONE,
                    object,
                    subject: label.clone(),
                    kernel: Some(name.to_owned()),
                    check: Check::Values(expected),
                    polarity: Polarity::MustMatch,
                    inputs: Vec::new(),
                }));
                steps.procedure.objects.push(Object {
                    label,
                    line: Line::NONE,
                    contents,
                    storage: Storage::Buffer,
                });
                object
            })),
        };
        bindings.push(Binding { line: Line::NONE, parameter: Parameter::Index(index), argument });
    }
    let range = kernel.range;
    let sizes =
        |of: &dyn Fn(usize) -> usize| Vec::from_iter((0..range.dimensions).map(|axis| of(axis) as u64));
    let grid = Grid::Items {
        global: sizes(&|axis| range.local[axis] * range.groups[axis]),
        local: Some(sizes(&|axis| range.local[axis])),
        offset: (range.offset != [0; 3]).then(|| sizes(&|axis| range.offset[axis])),
    };
    let (line, bindings) = (Line::NONE, bindings.into());
    let launch =
        Launch { line, program: program_id, kernel: name.to_owned(), bindings, grid, expected_error: None };
    steps.procedure.steps.push(Step::Launch(launch.into()));
    checks.into_iter().for_each(|check| steps.expect(check));

    let requirements = requirements(&kernel, dialect(seed), &run);
    steps.random = Some(Arc::new(SeededKernel { seed, kernel }));
    let case = Case::new(CaseName::new(&seed.to_string()), line, vec![program_id], Body::Steps(steps));
    plan.programs.push(program(dialect(seed), RandomKernels::file_of(seed).to_string(), text));
    plan.cases.push(Case { requirements, ..case });
    Ok(())
}

/// It ends with the last element that the kernel reaches. An output comes with what it must hold.
fn buffer(kernel: &KernelTree, id: VariableId, run: &Execution) -> (Contents, Option<Arc<Expected>>) {
    let (variable, outcomes) = (kernel.variable(id), run.contents(kernel, id));
    let layout = Arc::new(variable.ty.layout());
    let start =
        |at: usize| variable.values.get(at).copied().unwrap_or_else(|| layout.scalar_at(at).whole(FILLER));
    let mut initial = Data::listed(layout.clone(), (0..outcomes.len()).map(start));
    if variable.home != Home::Output {
        return (Contents::Data(initial), None);
    }
    let end =
        |(at, outcome): (usize, &LaneEnd)| if let LaneEnd::Value(bits) = outcome { *bits } else { start(at) };
    let mut expected =
        Expected::whole(Data::listed(layout.clone(), outcomes.iter().enumerate().map(end)), Rule::Bits);
    expected.choices.extend(
        (0..outcomes.len()).filter(|&at| outcomes[at] == LaneEnd::Anything).map(|at| (at, Choice::Anything)),
    );
    let expected = Arc::new(expected);
    if variable.values.is_empty() && !outcomes.contains(&LaneEnd::Untouched) {
        return (Contents::Poison(expected.clone()), Some(expected));
    } else if variable.values.is_empty() {
        initial.values = Values::Cycle((0..layout.lanes().len()).map(start).collect());
    }
    (Contents::Data(initial), Some(expected))
}
