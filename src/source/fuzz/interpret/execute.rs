//! Statements. Each takes the work-items that reach it, and gives those that go on to the next.

use super::evaluate::{Lanes, lane_count};
use super::memory::{self, Store};
use super::operations::Semantics;
use super::{FaultKind, ItemSet, Undefined};
use crate::source::fuzz::tree::{
    Arm, Expr, FunctionId, Jump, KernelTree, LoopStmt, Range, Stmt, VariableId, each_statement,
};
use crate::value::Lane;

/// For one call of [`Execution::run`]. It keeps the time small, and every loop far below llvmpipe's limit.
const MOST_STEPS: u32 = 6000;

/// A kernel that has run up to some statement at the top of its body.
#[derive(Clone)]
pub struct Execution {
    memory: Store,
    /// Those that have not returned.
    items: ItemSet,
    /// Whether a loop with a barrier made more trips for some of a group than for others.
    pub has_uneven_barrier_loop: bool,
}

/// What one lane of a buffer holds in the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LaneEnd {
    Value(u64),
    Untouched,
    Anything,
}

pub(super) struct Interpreter<'k> {
    pub kernel: &'k KernelTree,
    pub memory: &'k mut Store,
    pub watch: Option<NodeWatch>,
    pub semantics: Semantics,
    /// The work-items that are on their way to some place.
    jumping: Vec<(Jump, ItemSet)>,
    /// What the innermost function has returned so far.
    results: Lanes,
    steps: u32,
    has_uneven_barrier_loop: bool,
}

/// Keeps the first value that each work-item gets from one node.
pub(super) struct NodeWatch {
    pub at: usize,
    values: Vec<Option<Vec<u64>>>,
}

pub fn interpret(kernel: &KernelTree) -> Result<Execution, Undefined> {
    let mut execution = Execution::new(kernel);
    kernel.body.chunks(1).try_for_each(|statement| execution.run(kernel, statement)).map(|()| execution)
}

/// For each work-item that evaluates the node with this [`Expr::identity`], the first value that it gets.
pub fn watch(kernel: &KernelTree, at: usize) -> Vec<Option<Vec<u64>>> {
    let mut execution = Execution::new(kernel);
    let mut machine = Interpreter::new(kernel, &mut execution.memory);
    machine.watch = Some(NodeWatch { at, values: vec![None; kernel.range.items()] });
    let _ = machine.block(&kernel.body, execution.items);
    machine.watch.map(|it| it.values).unwrap_or_default()
}

/// The lanes that an ideal device gets from an expression without variables, for up to
/// [`Range::MOST_ITEMS`] global ids in a row.
pub fn evaluate(expr: &Expr, ids: std::ops::Range<usize>) -> Result<Lanes, Undefined> {
    let range = Range { dimensions: 1, local: [ids.len(), 1, 1], groups: [1; 3], offset: [ids.start, 0, 0] };
    let (variables, functions, body, mut memory) = Default::default();
    let kernel = KernelTree { variables, functions, body, range, is_restricted: false };
    let mut machine = Interpreter { semantics: Semantics::Ideal, ..Interpreter::new(&kernel, &mut memory) };
    machine.value(expr, ItemSet::first(ids.len()))
}

impl NodeWatch {
    pub fn note(&mut self, lanes: &[u64], items: ItemSet) {
        let count = lanes.len() / self.values.len();
        for item in items.iter() {
            self.values[item].get_or_insert_with(|| lanes[item * count..][..count].to_vec());
        }
    }
}

impl Execution {
    pub fn new(kernel: &KernelTree) -> Self {
        Self {
            memory: Store::default(),
            items: ItemSet::first(kernel.range.items()),
            has_uneven_barrier_loop: false,
        }
    }

    /// After a fault it is of no more use.
    pub fn run(&mut self, kernel: &KernelTree, statements: &[Stmt]) -> Result<(), Undefined> {
        let mut machine = Interpreter::new(kernel, &mut self.memory);
        self.items = machine.block(statements, self.items)?;
        self.has_uneven_barrier_loop |= machine.has_uneven_barrier_loop;
        Ok(())
    }

    /// For an input whose values have changed where nothing has read them yet.
    pub fn reload(&mut self, kernel: &KernelTree, input: VariableId) {
        self.memory.reload(kernel, input);
    }

    /// How many different values the work-items now have in a variable.
    pub fn variety(&mut self, kernel: &KernelTree, id: VariableId) -> usize {
        let variable = kernel.read(id);
        let lanes =
            Interpreter::new(kernel, &mut self.memory).value(&variable, self.items).unwrap_or_default();
        let mut values = Vec::from_iter(lanes.chunks(lane_count(&variable.ty)));
        values.sort_unstable();
        values.dedup();
        values.len()
    }

    /// Each lane of a buffer's elements, as far as the kernel has reached.
    pub fn contents(&self, kernel: &KernelTree, id: VariableId) -> Vec<LaneEnd> {
        let ((cells, reach), layout) = (self.memory.contents(id), kernel.variable(id).ty.layout());
        let outcome = |Lane { scalar, offset }| match memory::load(scalar, &cells[offset..]) {
            Ok(bits) if !scalar.is_nan(bits) => LaneEnd::Value(bits),
            _ if cells[offset..][..scalar.size()].iter().all(|&it| it == memory::UNTOUCHED) => {
                LaneEnd::Untouched
            }
            _ => LaneEnd::Anything,
        };
        layout.walk().take(reach.div_ceil(layout.size()).max(1) * layout.lanes().len()).map(outcome).collect()
    }
}

impl<'k> Interpreter<'k> {
    fn new(kernel: &'k KernelTree, memory: &'k mut Store) -> Self {
        memory.grow(kernel);
        Self {
            kernel,
            memory,
            watch: None,
            semantics: Semantics::Portable,
            jumping: Vec::new(),
            results: Vec::new(),
            steps: 0,
            has_uneven_barrier_loop: false,
        }
    }

    fn block(&mut self, block: &[Stmt], items: ItemSet) -> Result<ItemSet, Undefined> {
        block
            .iter()
            .try_fold(items, |items, it| if items.is_empty() { Ok(items) } else { self.statement(it, items) })
    }

    fn statement(&mut self, statement: &Stmt, items: ItemSet) -> Result<ItemSet, Undefined> {
        self.steps += 1;
        if self.steps > MOST_STEPS && self.watch.is_none() {
            return Err(Undefined { kind: FaultKind::Runaway, at: None, items });
        }
        match statement {
            Stmt::Declare(id, Some(value)) => {
                let lanes = self.value(value, items)?;
                self.assign(&self.kernel.read(*id), &lanes, items)?;
            }
            Stmt::Declare(id, None) => {
                let (address, size) = (self.memory.address_of(*id), self.kernel.variable(*id).ty.size());
                for item in items.iter() {
                    self.memory
                        .cells(item, address, size, memory::Access::Write)
                        .into_iter()
                        .for_each(|it| it.fill(memory::UNSET));
                }
            }
            Stmt::Assign(place, value) => {
                let lanes = self.value(value, items)?;
                self.assign(place, &lanes, items)?;
            }
            Stmt::Evaluate(value) => drop(self.value(value, items)?),
            Stmt::If(condition, then, otherwise) => {
                let chosen = self.holds(condition, items)?;
                return Ok(self.block(then, chosen)?.with(self.block(otherwise, items.without(chosen))?));
            }
            Stmt::Loop(it) => return self.repeat(it, items),
            Stmt::Switch(value, arms) => return self.switch(value, arms, items),
            Stmt::Labelled(label, body) => {
                let mark = self.jumping.len();
                return Ok(self.block(body, items)?.with(self.land(mark, Jump::Goto(*label))));
            }
            Stmt::Jump(jump) => {
                self.jumping.push((*jump, items));
                return Ok(ItemSet::default());
            }
            Stmt::Return(value) => {
                if let Some(value) = value {
                    let (lanes, count) = (self.value(value, items)?, lane_count(&value.ty));
                    for lane in items.iter().flat_map(|item| item * count..(item + 1) * count) {
                        self.results[lane] = lanes[lane];
                    }
                }
                return Ok(ItemSet::default());
            }
            Stmt::Barrier(fences) => {
                self.groups_of(items)?.into_iter().for_each(|it| self.memory.fence(it, *fences))
            }
        }
        Ok(items)
    }

    /// The work-items that have made this jump since `mark`.
    fn land(&mut self, mark: usize, jump: Jump) -> ItemSet {
        self.jumping.extract_if(mark.., |it| it.0 == jump).fold(ItemSet::default(), |all, it| all.with(it.1))
    }

    fn repeat(&mut self, it: &LoopStmt, items: ItemSet) -> Result<ItemSet, Undefined> {
        let (mark, mut left) = (self.jumping.len(), ItemSet::default());
        let (mut running, mut is_tested) = (self.block(&it.start, items)?, it.style.tests_first());
        let mut has_barrier = false;
        each_statement(&it.body, &mut |it| has_barrier |= matches!(it, Stmt::Barrier(_)));
        while !running.is_empty() {
            let staying = if is_tested { self.holds(&it.condition, running)? } else { running };
            (left, is_tested) = (left.with(running.without(staying)), true);
            self.has_uneven_barrier_loop |= has_barrier && self.groups_of(staying).is_err();
            running = self.block(&it.body, staying)?.with(self.land(mark, Jump::Continue));
            running = self.block(&it.step, running)?;
        }
        Ok(left.with(self.land(mark, Jump::Break)))
    }

    fn switch(&mut self, value: &Expr, arms: &[Arm], items: ItemSet) -> Result<ItemSet, Undefined> {
        let (mark, lanes, scalar) = (self.jumping.len(), self.value(value, items)?, value.number().scalar);
        let mut entering = Vec::new();
        for arm in arms {
            let labels =
                arm.labels.iter().map(|it| Ok(it.number().scalar.integer(self.value(it, ItemSet(1))?[0])));
            let labels: Vec<i128> = labels.collect::<Result<_, Undefined>>()?;
            entering.push(items.filter(|item| labels.contains(&scalar.integer(lanes[item]))));
        }
        let (mut others, mut running) =
            (entering.iter().fold(items, |rest, it| rest.without(*it)), ItemSet::default());
        for (arm, entering) in arms.iter().zip(entering) {
            let entering = if arm.labels.is_empty() { std::mem::take(&mut others) } else { entering };
            running = self.block(&arm.body, running.with(entering))?;
        }
        Ok(running.with(others).with(self.land(mark, Jump::Break)))
    }

    pub fn call(&mut self, id: FunctionId, arguments: &[Lanes], items: ItemSet) -> Result<Lanes, Undefined> {
        let function = &self.kernel.functions[id.0];
        for (&parameter, lanes) in function.parameters.iter().zip(arguments) {
            self.assign(&self.kernel.read(parameter), lanes, items)?;
        }
        let blank = vec![0; self.kernel.range.items() * lane_count(&function.result)];
        let outer = std::mem::replace(&mut self.results, blank);
        let at_end = self.block(&function.body, items)?;
        if !at_end.is_empty() && !self.results.is_empty() {
            return Err(Undefined { kind: FaultKind::Runaway, at: None, items: at_end });
        }
        Ok(std::mem::replace(&mut self.results, outer))
    }

    /// The work-groups that `items` make up. Each must be there whole.
    pub fn groups_of(&self, items: ItemSet) -> Result<Vec<usize>, Undefined> {
        let size = self.kernel.range.group_size();
        let mut groups = Vec::from_iter(items.iter().map(|item| item / size));
        groups.dedup();
        let fault = Undefined { kind: FaultKind::Divergence, at: None, items };
        if groups.len() * size == items.count() { Ok(groups) } else { Err(fault) }
    }
}
