//! Keeps the smallest kernel that still fails, and runs the passes until none makes it smaller.

use std::collections::HashSet;

use super::ingredients::ingredients;
use crate::plan::{Plan, SmallestKernel};
use crate::source::fuzz::tree::{KernelTree, LoopStyle, Op, Stmt, Stmts};

/// The time for trials has run out.
pub struct OutOfTime;

pub struct Reducer<'r> {
    pub best: KernelTree,
    lower: &'r dyn Fn(&KernelTree) -> Option<Plan>,
    fails: &'r mut dyn FnMut(&Plan) -> Option<bool>,
    /// Digests of the plans that did not fail.
    refuted: HashSet<u64>,
}

/// `fails` gives `None` when the time is up.
pub fn reduce(
    kernel: KernelTree,
    lower: &dyn Fn(&KernelTree) -> Option<Plan>,
    fails: &mut dyn FnMut(&Plan) -> Option<bool>,
) -> SmallestKernel {
    let mut reducer = Reducer { best: kernel, lower, fails, refuted: HashSet::new() };
    let is_finished = reducer.run().is_ok();
    let plan = lower(&reducer.best).expect("it has been interpreted before");
    SmallestKernel { plan, ingredients: ingredients(&reducer.best), is_finished }
}

/// The code counts first, then the range, and then how hard the numbers are to read.
fn cost(kernel: &KernelTree) -> [usize; 3] {
    let (mut code, mut digits) = (0, 0);
    let length = |bits: u64| (64 - bits.leading_zeros()) as usize;
    kernel.each_expression(|it| {
        code += match it.op {
            Op::Literal(_) => 1,
            Op::Variable(_) => 2,
            // Enough that an id which is used twice keeps its variable.
            Op::WorkItem(..) => 12,
            Op::Call(_) => 30,
            _ => 3,
        };
        digits += if let Op::Literal(bits) = it.op { length(bits) } else { 0 };
    });
    kernel.each_statement(|it| {
        code += 8
            + 4 * it.blocks().len()
            + usize::from(matches!(it, Stmt::Loop(it) if it.style != LoopStyle::For));
    });
    for variable in kernel.named().into_iter().map(|id| kernel.variable(id)) {
        code += 1 + usize::from(variable.home.is_parameter());
        digits += variable.values.iter().map(|&bits| length(bits)).sum::<usize>();
    }
    let range = kernel.range;
    let extras = range.dimensions + usize::from(range.offset != [0; 3]) + usize::from(kernel.is_restricted);
    [code, 8 * range.items() + extras, digits]
}

impl Reducer<'_> {
    fn run(&mut self) -> Result<(), OutOfTime> {
        loop {
            let before = cost(&self.best);
            self.delete_statements()?;
            self.unwrap_statements()?;
            self.simplify_expressions()?;
            self.inline_variables()?;
            self.shrink_range()?;
            if cost(&self.best) == before {
                return self.simplify_values();
            }
        }
    }

    /// Whether the edit was made and kept. It gives `None` where it does not apply.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut KernelTree) -> Option<()>) -> Result<bool, OutOfTime> {
        let mut candidate = self.best.clone();
        if edit(&mut candidate).is_none() {
            return Ok(false);
        }
        candidate.drop_unused();
        let is_worth_trying = cost(&candidate) < cost(&self.best) && candidate.is_well_formed();
        let Some(plan) = is_worth_trying.then(|| (self.lower)(&candidate)).flatten() else {
            return Ok(false);
        };
        let procedures = Vec::from_iter(plan.cases.iter().filter_map(|it| Some(&it.steps()?.procedure)));
        let digest = xxhash_rust::xxh3::xxh3_64(format!("{:?} {procedures:?}", plan.programs).as_bytes());
        let fails = self.refuted.insert(digest) && (self.fails)(&plan).ok_or(OutOfTime)?;
        if fails {
            self.best = candidate;
        }
        Ok(fails)
    }
}

/// Lets `edit` have one block. They count from the outside in, so an edit renumbers only later ones.
pub fn in_block<T>(
    kernel: &mut KernelTree,
    number: usize,
    edit: impl FnOnce(&mut Stmts) -> Option<T>,
) -> Option<T> {
    let mut count = 0_usize;
    kernel.each_block(&mut |_| count += 1);
    let (mut edit, mut result) = (Some(edit), None);
    kernel.each_block(&mut |block| {
        count -= 1;
        if let Some(edit) = edit.take_if(|_| count == number) {
            result = edit(block);
        }
    });
    result
}
