//! A kernel and its interpreted results as a case of a plan.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalogue::{RandomKernels, dialect};
use super::interpret::{Execution, LaneEnd, Undefined, interpret};
use super::reduce::reduce;
use super::tree::{Home, KernelDialect, KernelTree, Op, VariableId, print};
use crate::device::{FpCapability, Version};
use crate::plan::{
    Argument, Check, Choice, Contents, Data, Expected, Grid, Language, Plan, RandomKernel, Requirement, Rule,
    SmallestKernel, Steps, Storage, Values,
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
        self.kernel.has_lanes(Scalar::is_float)
    }

    fn reduce(&self, fails: &mut dyn FnMut(&Plan) -> Option<bool>) -> SmallestKernel {
        let plan = |kernel: &KernelTree| {
            let mut plan = Plan::default();
            add_case(&mut plan, self.seed, "test", kernel.clone()).ok().map(|()| plan)
        };
        reduce(self.kernel.clone(), &plan, fails)
    }
}

pub fn language(dialect: KernelDialect) -> Language {
    let is_old = matches!(dialect, KernelDialect::Core | KernelDialect::Double);
    Language::Between { min: if is_old { Version::V1_2 } else { Version::V3_0 }, max: None }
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
        (kernel.has_lanes(|it| it == Scalar::Double), Requirement::Type(Scalar::Double)),
        (kernel.has_lanes(|it| matches!(it, Scalar::Long | Scalar::Ulong)), Requirement::Type(Scalar::Long)),
        (
            kernel.has_lanes(|it| it == Scalar::Float),
            Requirement::Fp(FloatFormat::Float, FpCapability::InfNan),
        ),
    ];
    all.into_iter().filter_map(|(is_needed, requirement)| is_needed.then_some(requirement)).collect()
}

pub fn add_case(plan: &mut Plan, seed: u32, name: &str, kernel: KernelTree) -> Result<(), Undefined> {
    let run = interpret(&kernel)?;
    let program =
        plan.add_source(&RandomKernels::file_of(seed), &print(&kernel, name), language(dialect(seed)));
    let (mut steps, mut objects, mut arguments, mut checks) =
        (Steps::default(), BTreeMap::new(), Vec::new(), Vec::new());
    for (index, id) in kernel.parameters().into_iter().enumerate() {
        let owner = kernel.owner(id);
        let variable = kernel.variable(owner);
        arguments.push(match variable.home {
            Home::Argument => {
                Argument::Value(Data::listed(variable.ty.layout(), variable.values.iter().copied()))
            }
            _ => Argument::Object(*objects.entry(owner).or_insert_with(|| {
                let (contents, expected) = buffer(&kernel, owner, &run);
                let object = steps.add_object(&format!("argument {index}"), contents, Storage::Buffer);
                checks.extend(expected.map(|expected| (object, Check::Values(expected))));
                object
            })),
        });
    }
    let range = kernel.range;
    let sizes =
        |of: &dyn Fn(usize) -> usize| Vec::from_iter((0..range.dimensions).map(|axis| of(axis) as u64));
    let grid = Grid::Items {
        global: sizes(&|axis| range.local[axis] * range.groups[axis]),
        local: Some(sizes(&|axis| range.local[axis])),
        offset: (range.offset != [0; 3]).then(|| sizes(&|axis| range.offset[axis])),
    };
    steps.add_launch(program, name, arguments, grid);
    checks.into_iter().for_each(|(object, check)| steps.add_check(object, check, &[]));
    steps.expectations.iter_mut().for_each(|it| it.kernel = Some(name.to_owned()));

    let requirements = requirements(&kernel, dialect(seed), &run);
    steps.random = Some(Arc::new(SeededKernel { seed, kernel }));
    plan.add_steps(&seed.to_string(), program, requirements, steps);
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
