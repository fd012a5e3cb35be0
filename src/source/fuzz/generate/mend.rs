//! Makes a piece defined. Its fresh inputs change first, and only for the work-items that have a
//! fault, so that the operation stays bare for the optimiser and the other inputs stay at their edges.

use std::sync::Arc;

use super::builder::Composer;
use super::terms::wrapping_cast;
use super::values;
use crate::source::builtins::ExactFunction;
use crate::source::fuzz::interpret::{Execution, FaultKind, ItemSet, Undefined};
use crate::source::fuzz::tree::{Binary, Expr, KernelTree, Op, Stmt, Stmts, Ty, Unary};
use crate::value::Scalar;

const MOST_RUNS: usize = 24;
/// The most times that inputs are drawn again for one node.
const MOST_DRAWS: usize = 6;

impl Composer {
    /// Runs the piece after what has `run`. Functions from `first_function` on are the piece's own.
    pub fn run_mended(
        &mut self,
        piece: &mut Stmts,
        first_function: usize,
        run: &mut Execution,
    ) -> Option<Execution> {
        let literals = self.literals(piece, first_function);
        let mut tameness = vec![0; self.work.kernel.range.items()];
        let (mut faulty, mut first, mut draws) = (ItemSet::first(tameness.len()), None::<Undefined>, 0);
        for _ in 0..MOST_RUNS {
            self.draw_inputs(faulty, &tameness, &literals, run);
            let mut after = run.clone();
            let Err(fault) = after.run(&self.work.kernel, piece) else { return Some(after) };
            let at = fault.at.filter(|_| fault.kind != FaultKind::Race)?;
            let earliest = *first.get_or_insert(fault);
            (first, draws) = if earliest.at == fault.at { (first, draws + 1) } else { (Some(fault), 0) };
            let is_stubborn =
                draws >= MOST_DRAWS || (draws >= 3 && 4 * fault.items.count() > 3 * earliest.items.count());
            if is_stubborn || self.work.fresh.is_empty() {
                let mut is_changed = false;
                let bodies =
                    self.work.kernel.functions[first_function..].iter_mut().flat_map(|it| &mut it.body);
                for statement in bodies.chain(&mut *piece) {
                    statement.each_editable(&mut |it| {
                        is_changed = is_changed || (it.identity() == at && change(it, fault.kind).is_some())
                    });
                }
                is_changed.then_some(())?;
                // They were tamed for an operation that has gone.
                earliest.items.iter().for_each(|item| tameness[item] = 0);
                (faulty, first) = (earliest.items, None);
            } else {
                faulty = fault.items;
                faulty.iter().for_each(|item| tameness[item] += 1);
            }
        }
        None
    }

    fn literals(&self, piece: &[Stmt], first_function: usize) -> Vec<(Scalar, u64)> {
        let mut literals = Vec::new();
        let bodies = self.work.kernel.functions[first_function..].iter().flat_map(|it| &it.body);
        for statement in bodies.chain(piece) {
            // The number of a column says nothing of the values in it.
            let mut columns = Vec::new();
            statement.each_expression(&mut |it| match (&it.op, &it.operands[..]) {
                (Op::Binary(Binary::Add), [id, start]) if id.op == Op::Variable(KernelTree::ID) => {
                    columns.push(start.identity())
                }
                (Op::Literal(bits), _) if !columns.contains(&it.identity()) => {
                    literals.push((it.number().scalar, *bits))
                }
                _ => {}
            });
        }
        // `x / 3 < 4` turns near 12, and `x - 3 < 4` near 7.
        let pairs = literals.windows(2).filter(|pair| !pair[0].0.is_float() && !pair[1].0.is_float());
        let combined = Vec::from_iter(pairs.flat_map(|pair| {
            let [a, b] = [pair[0], pair[1]].map(|(scalar, bits)| scalar.integer(bits) as u64);
            [a.wrapping_mul(b), b.wrapping_add(a), b.wrapping_sub(a)].map(|it| (Scalar::Long, it))
        }));
        [&literals[..], &literals, &combined].concat()
    }

    /// A value may be next to one of the piece's literals, or to another input of the same work-item.
    fn draw_inputs(
        &mut self,
        items: ItemSet,
        tameness: &[u8],
        literals: &[(Scalar, u64)],
        run: &mut Execution,
    ) {
        let mut earlier: Vec<Vec<(Scalar, u64)>> = vec![Vec::new(); tameness.len()];
        for column in &self.work.fresh {
            let kernel = &mut self.work.kernel;
            let (layout, range) = (kernel.variable(column.buffer).ty.layout(), kernel.range);
            let data = Arc::make_mut(&mut kernel.variables[column.buffer.0].values);
            for item in items.iter() {
                let start = (column.start + range.linear_id(item)) * layout.lanes().len();
                for (bits, lane) in data[start..].iter_mut().zip(layout.lanes()) {
                    let known = if self.dice.one_in(2) { literals } else { &earlier[item] };
                    let hint = (!known.is_empty())
                        .then(|| self.dice.pick(known))
                        .and_then(|it| converted(it, lane.scalar));
                    *bits = values::input(lane.scalar, tameness[item], hint, &mut self.dice);
                }
                earlier[item].push((layout.scalar_at(0), data[start]));
            }
            run.reload(kernel, column.buffer);
        }
    }
}

fn converted((from, bits): (Scalar, u64), to: Scalar) -> Option<u64> {
    match to.float_format() {
        _ if from == to => Some(bits),
        _ if from.is_float() => None,
        Some(format) => Some(format.narrow(from.real(bits))),
        None => Some(to.wrap(from.integer(bits) as u64)),
    }
}

fn is_odd(value: &Expr) -> bool {
    value.op == Op::Binary(Binary::Or)
        || (matches!(value.op, Op::Cast | Op::Reinterpret) && is_odd(&value.operands[0]))
}

/// Puts the nearest thing that may be defined in the place of a node that is not.
fn change(expr: &mut Expr, kind: FaultKind) -> Option<()> {
    let number = expr.number();
    let is_signed = !number.is_float() && !number.scalar.is_unsigned();
    let unsigned = |it: &Expr| wrapping_cast(it.clone(), number.unsigned().scalar);
    *expr = match (&expr.op, &expr.operands[..]) {
        (Op::Index, [base @ Expr { ty: Ty::Array(_, length), .. }, index])
            if kind == FaultKind::OutOfBounds =>
        {
            base.clone().index(index.clone().cast(Scalar::Uint).binary(Binary::Remainder, Expr::int(*length)))
        }
        // It may be a place that is assigned to.
        _ if expr.is_place() || expr.ty.number().is_none() => return None,
        (Op::Binary(op @ (Binary::Add | Binary::Subtract | Binary::Multiply)), [left, right])
            if is_signed =>
        {
            unsigned(left).binary(*op, unsigned(right)).reinterpret(number.scalar)
        }
        (Op::Unary(Unary::Negate), [operand]) if is_signed => {
            unsigned(operand).unary(Unary::Negate).reinterpret(number.scalar)
        }
        (Op::Binary(op @ (Binary::Divide | Binary::Remainder)), [left, right])
            if !number.is_float() && !is_odd(right) =>
        {
            let one = Expr::whole(right.number(), 1);
            left.clone()
                .binary(*op, wrapping_cast(right.clone().binary(Binary::Or, one), right.number().scalar))
        }
        (Op::Cast, [operand]) if operand.number().is_float() && !number.is_float() => {
            let function =
                ExactFunction::find(&format!("convert_{}_sat", number.scalar), operand.number().scalar)?;
            Expr::builtin(function, vec![operand.clone()])
        }
        (_, operands) => {
            operands.iter().find(|it| it.ty == expr.ty).cloned().unwrap_or(Expr::whole(number, 1))
        }
    };
    Some(())
}
