//! The pass that replaces an expression: by one of its operands, by the values that it had, or by 0 or 1.

use super::reducer::{OutOfTime, Reducer};
use crate::source::fuzz::interpret::watch;
use crate::source::fuzz::tree::{AddressSpace, Expr, Home, KernelTree, Numeric, Op, Query, Stmt, Ty};

impl Reducer<'_> {
    pub fn simplify_expressions(&mut self) -> Result<(), OutOfTime> {
        let mut number = 0;
        while let Some((node, identity, is_bound)) =
            at_node(&mut self.best, number, |it, is_bound| (it.clone(), it.identity(), is_bound))
        {
            let values = if node.ty.number().is_some() { watch(&self.best, identity) } else { Vec::new() };
            let put = |kernel: &mut KernelTree, simpler: Expr| at_node(kernel, number, |it, _| *it = simpler);
            // These keep every value, so they are the likeliest to keep the failure.
            let mut is_replaced = self.attempt(|it| put(it, constant(&node, &values)?))?;
            let own = Expr::new(Numeric::UINT, Op::WorkItem(Query::GlobalId, 0), []);
            let mut has_data = false;
            node.each(&mut |it| has_data |= matches!(it.op, Op::Variable(id) if id != KernelTree::ID));
            for index in [self.best.read(KernelTree::ID), own].into_iter().filter(|_| has_data) {
                is_replaced = is_replaced
                    || self.attempt(|it| {
                        let input = input(it, &node, &values)?;
                        put(it, input.index(index))
                    })?;
            }
            for simpler in simpler(&self.best, &node).into_iter().filter(|_| !is_bound) {
                is_replaced = is_replaced || self.attempt(|it| put(it, simpler))?;
            }
            number += usize::from(!is_replaced);
        }
        Ok(())
    }
}

/// Lets `edit` have one of the nodes that give a value, and tells it whether that is a loop's bound.
/// Each counts before its operands, and a bound's do not count.
fn at_node<T>(kernel: &mut KernelTree, number: usize, edit: impl FnOnce(&mut Expr, bool) -> T) -> Option<T> {
    fn is_next(left: &mut Option<usize>) -> bool {
        *left = left.and_then(|it| it.checked_sub(1));
        left.is_none()
    }
    fn find<'e>(node: &'e mut Expr, is_target: bool, left: &mut Option<usize>) -> Option<&'e mut Expr> {
        if !is_target && is_next(left) {
            return Some(node);
        }
        let is_path = is_target || node.op == Op::AddressOf;
        let is_target = |at: usize, it: &Expr| at == 0 && is_path && !matches!(it.ty, Ty::Pointer(..));
        node.operands.iter_mut().enumerate().find_map(|(at, it)| find(it, is_target(at, it), left))
    }
    fn find_in<'b>(block: &'b mut [Stmt], left: &mut Option<usize>) -> Option<(&'b mut Expr, bool)> {
        block.iter_mut().rev().find_map(|statement| {
            let [is_assignment, is_loop] =
                [matches!(statement, Stmt::Assign(..)), matches!(statement, Stmt::Loop(_))];
            let (roots, blocks) = statement.editable();
            let own = roots.into_iter().enumerate().find_map(|(at, it)| match is_loop {
                true => is_next(left).then_some(it),
                false => find(it, is_assignment && at == 0, left),
            });
            own.map(|it| (it, is_loop)).or_else(|| blocks.into_iter().find_map(|it| find_in(it, left)))
        })
    }
    let (called, left) = (kernel.called(), &mut Some(number));
    let functions = kernel.functions.iter_mut().enumerate().filter(|it| called.iter().any(|id| id.0 == it.0));
    let mut bodies = [&mut kernel.body].into_iter().chain(functions.map(|it| &mut it.1.body));
    bodies.find_map(|it| find_in(it, left)).map(|(node, is_bound)| edit(node, is_bound))
}

/// If every work-item had the same value.
fn constant(node: &Expr, values: &[Option<Vec<u64>>]) -> Option<Expr> {
    let (number, first) = (node.ty.number()?, values.iter().flatten().next()?);
    let lanes = Vec::from_iter(first.iter().map(|&bits| Expr::literal(number.lane(), bits)));
    values.iter().flatten().all(|it| it == first).then(|| match &lanes[..] {
        [one, rest @ ..] if rest.iter().all(|it| it == one) => one.clone().splat(number.width),
        _ => Expr::new(number, Op::Compose, lanes),
    })
}

/// A new buffer with each work-item's value, which hides from the compiler how that came about.
fn input(kernel: &mut KernelTree, node: &Expr, values: &[Option<Vec<u64>>]) -> Option<Expr> {
    let number = node.ty.number().filter(|_| values.iter().any(Option::is_some))?;
    let mut lanes = vec![0; values.len() * number.width];
    for (item, value) in values.iter().enumerate().filter_map(|(item, it)| Some((item, it.as_ref()?))) {
        lanes[kernel.range.linear_id(item) * number.width..][..number.width].copy_from_slice(value);
    }
    let id = kernel.add("in", node.ty.clone().array(values.len()), Home::Input(AddressSpace::Global), lanes);
    kernel.variables[id.0].row = 1;
    Some(kernel.read(id))
}

fn simpler(kernel: &KernelTree, node: &Expr) -> Vec<Expr> {
    let fitted = |part: &Expr| match (node.ty.number(), part.ty.number()) {
        _ if part.ty == node.ty => Some(part.clone()),
        (Some(to), Some(from)) if from.width == to.width || !from.is_vector() => {
            Some(part.clone().cast(to.scalar).splat(to.width / from.width))
        }
        _ => None,
    };
    // A lone cast is as small as it can be, so what lies below it is tried too.
    let below = node.operands.iter().filter(|_| node.operands.len() == 1).flat_map(|it| &it.operands);
    let parts = node.operands.iter().skip(usize::from(node.op == Op::Choose)).chain(below);
    let mut all = Vec::from_iter(
        parts.filter(|_| node.op != Op::Index).filter_map(fitted).chain(inlined(kernel, node)),
    );
    match node.ty {
        Ty::Number(number) => all.extend([1, 0].map(|it| Expr::whole(number, it))),
        Ty::Array(..) if node.op == Op::Compose => {
            all.push(Expr::new(node.ty.clone(), Op::Compose, &node.operands[..1]))
        }
        _ => {}
    }
    all
}

/// What a helper of one line returns, with the arguments put in.
fn inlined(kernel: &KernelTree, call: &Expr) -> Option<Expr> {
    let Op::Call(id) = call.op else { return None };
    let function = &kernel.functions[id.0];
    let [Stmt::Return(Some(value))] = &function.body[..] else { return None };
    let mut value = value.clone();
    value.each_mut(&mut |it| {
        if let Some(at) = function.parameters.iter().position(|&id| it.op == Op::Variable(id)) {
            *it = call.operands[at].clone();
        }
    });
    Some(value)
}
