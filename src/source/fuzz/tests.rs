use super::catalogue::{RandomKernels, dialect};
use super::generate::generate;
use super::interpret::{FaultKind, interpret};
use super::lower::add_case;
use super::reduce::reduce;
use super::tree::{Binary, KernelTree, Op, Stmt, each_statement, print};
use crate::plan::{Plan, Requirement};

/// Some of each dialect.
fn kernels() -> impl Iterator<Item = (u32, KernelTree)> {
    (0..512).step_by(16).map(|seed| (seed, generate(seed.into(), dialect(seed))))
}

fn plan(kernel: &KernelTree) -> Option<Plan> {
    let mut plan = Plan::default();
    add_case(&mut plan, 0, "test", kernel.clone()).ok().map(|()| plan)
}

fn text(plan: &Plan) -> &str {
    &plan.programs[0].recipe.code.sources()[0].text
}

#[test]
fn every_kernel_is_well_formed_and_checks_something() {
    for (seed, kernel) in kernels() {
        let plan = plan(&kernel).unwrap_or_else(|| panic!("seed {seed} is undefined"));
        assert!(kernel.is_well_formed() && !plan.cases[0].steps().unwrap().expectations.is_empty(), "{seed}");
        assert_eq!(RandomKernels::seed_of(&format!("{}::{seed}", RandomKernels::file_of(seed))), Some(seed));
    }
}

/// Users' baselines name seeds. If this fails, raise `VERSION` and remake the shipped rows.
#[test]
fn the_seeds_keep_their_kernels() {
    let all: String = kernels()
        .map(|(_, it)| {
            format!("{}{:?}", print(&it, "k"), Vec::from_iter(it.variables.iter().map(|it| &it.values)))
        })
        .collect();
    assert_eq!(xxhash_rust::xxh3::xxh3_64(all.as_bytes()), 8180942367051089941);
}

#[test]
fn the_interpreter_refuses_spoilt_kernels() {
    let mut found = Vec::new();
    for (_, kernel) in kernels() {
        let mut spoil = |edit: &dyn Fn(&mut Vec<Stmt>)| {
            let mut spoilt = kernel.clone();
            spoilt.each_block(&mut |block| edit(block));
            found.extend(interpret(&spoilt).err().map(|it| it.kind));
        };
        let change = |from, to| {
            move |block: &mut Vec<Stmt>| {
                let change = &mut |it: &mut super::tree::Expr| {
                    it.op = if it.op == Op::Binary(from) { Op::Binary(to) } else { it.op.clone() }
                };
                block.iter_mut().for_each(|it| it.each_editable(change));
            }
        };
        spoil(&|block| block.retain(|it| !matches!(it, Stmt::Barrier(_))));
        spoil(&|block| block.push(Stmt::Barrier(super::tree::Fences::Local)));
        spoil(&change(Binary::Xor, Binary::Divide));
        spoil(&change(Binary::And, Binary::Or));
        spoil(&|block| {
            block.iter_mut().for_each(|it| {
                if let Stmt::Declare(_, value) = it {
                    *value = None
                }
            })
        });
    }
    for kind in
        [FaultKind::Race, FaultKind::Divergence, FaultKind::Open, FaultKind::OutOfBounds, FaultKind::Unset]
    {
        assert!(found.contains(&kind), "{kind:?}");
    }
}

#[test]
fn a_barrier_in_an_uneven_loop_needs_a_cpu() {
    let needs_cpu = |kernel: &KernelTree| {
        plan(kernel).unwrap().cases[0].requirements.iter().any(|it| matches!(it, Requirement::Killable))
    };
    assert!(needs_cpu(&generate(3643, dialect(3643))));
    assert!(!kernels().any(|(_, it)| needs_cpu(&it)));
}

#[test]
fn a_reduction_keeps_what_fails_and_little_else() {
    let has_both = |text: &str| text.contains("barrier(") && text.contains(" >> ");
    let failing = Vec::from_iter(kernels().filter(|(_, it)| has_both(&print(it, "test"))).take(2));
    assert_eq!(failing.len(), 2);
    for (seed, kernel) in failing {
        let smallest = reduce(kernel, &plan, &mut |plan| Some(has_both(text(plan))));
        let text = text(&smallest.plan);
        assert!(smallest.is_finished && has_both(text) && text.lines().count() <= 8, "seed {seed}:\n{text}");
    }
}

#[test]
fn a_reduction_never_changes_how_a_loop_advances() {
    let steps = |kernel: &KernelTree| {
        let mut all = Vec::new();
        for statement in kernel.statements() {
            each_statement(std::slice::from_ref(statement), &mut |it| {
                all.extend(if let Stmt::Loop(it) = it {
                    Some((it.step.clone(), it.condition.op.clone()))
                } else {
                    None
                });
            });
        }
        all
    };
    for (_, kernel) in kernels().filter(|(_, it)| steps(it).len() > 2).take(2) {
        let own = steps(&kernel);
        let checked = |candidate: &KernelTree| {
            plan(candidate).inspect(|_| assert!(steps(candidate).iter().all(|it| own.contains(it))))
        };
        assert!(
            reduce(kernel, &checked, &mut |plan| Some(text(plan).matches("for (").count() > 1)).is_finished
        );
    }
}
