//! The values of expressions, for a set of work-items at once.

use super::execute::Interpreter;
use super::memory::{self, Access, Address, ByteState, UNSET};
use super::operations::{Semantics, fold, identity, is_portable, is_true, lane_function};
use super::{FaultKind, ItemSet, Undefined};
use crate::source::builtins::ExactFunction;
use crate::source::fuzz::tree::{Atomic, Binary, Collective, Expr, Fold, Numeric, Op, Ty, Unary};
use crate::value::Scalar;

/// The lanes of each work-item in turn. An array or a record has a lane for each of its cells.
pub type Lanes = Vec<u64>;

pub fn lane_count(ty: &Ty) -> usize {
    match ty {
        Ty::Number(number) => number.width,
        Ty::Pointer(..) => 1,
        Ty::Void | Ty::Array(..) | Ty::Record(_) => ty.size(),
    }
}

fn encode(ty: &Ty, lanes: &[u64], cells: &mut [ByteState]) {
    match ty {
        Ty::Number(Numeric { scalar, width }) => {
            lanes
                .iter()
                .enumerate()
                .for_each(|(at, &bits)| memory::store(*scalar, bits, &mut cells[at * scalar.size()..]));
            cells[width * scalar.size()..ty.size()].fill(UNSET);
        }
        Ty::Pointer(..) => memory::store(Scalar::Ulong, lanes[0], cells),
        _ => cells.iter_mut().zip(lanes).for_each(|(cell, &lane)| *cell = lane as ByteState),
    }
}

fn decode(ty: &Ty, cells: &[ByteState], lanes: &mut [u64]) -> Result<(), FaultKind> {
    for (at, lane) in lanes.iter_mut().enumerate() {
        *lane = match ty {
            Ty::Number(Numeric { scalar, .. }) => {
                let bits = memory::load(*scalar, &cells[at * scalar.size()..])?;
                Some(bits).filter(|&bits| is_portable(*scalar, bits)).ok_or(FaultKind::Open)?
            }
            Ty::Pointer(..) => memory::load(Scalar::Ulong, cells)?,
            _ if cells[at] == memory::UNTOUCHED => return Err(FaultKind::Unset),
            _ => cells[at].into(),
        };
    }
    Ok(())
}

fn exact(expr: &Expr, name: &str, base: Scalar, items: ItemSet) -> Result<ExactFunction, Undefined> {
    ExactFunction::find(name, base).ok_or(Undefined::of(expr, FaultKind::Open, items))
}

impl Interpreter<'_> {
    /// Lets `fill` make each item's lanes. A fault names all the items that have it.
    fn each_item(
        &mut self,
        (expr, count): (&Expr, usize),
        items: ItemSet,
        mut fill: impl FnMut(&mut Self, usize, &mut [u64]) -> Result<(), FaultKind>,
    ) -> Result<Lanes, Undefined> {
        let (mut lanes, mut kind) = (vec![0; self.kernel.range.items() * count], FaultKind::Open);
        let faulty = items.filter(|item| {
            fill(self, item, &mut lanes[item * count..][..count]).map_err(|it| kind = it).is_err()
        });
        if faulty.is_empty() { Ok(lanes) } else { Err(Undefined::of(expr, kind, faulty)) }
    }

    /// `lane` gets the work-item and the lane's number.
    fn each_lane(
        &mut self,
        (expr, count): (&Expr, usize),
        items: ItemSet,
        lane: impl Fn(usize, usize) -> Option<u64>,
    ) -> Result<Lanes, Undefined> {
        self.each_item((expr, count), items, |_, item, lanes| {
            for (at, place) in lanes.iter_mut().enumerate() {
                *place = lane(item, at).ok_or(FaultKind::Open)?;
            }
            Ok(())
        })
    }

    fn apply(
        &mut self,
        expr: &Expr,
        function: ExactFunction,
        arguments: &[Lanes],
        items: ItemSet,
    ) -> Result<Lanes, Undefined> {
        let width = expr.number().width;
        let function = lane_function(function, width, self.semantics);
        self.each_lane((expr, width), items, |item, at| {
            let mut inputs = [0; 3];
            inputs.iter_mut().zip(arguments).for_each(|(input, lanes)| *input = lanes[item * width + at]);
            function(&inputs[..arguments.len()])
        })
    }

    /// The value of `operand` as `user` takes it. A scalar is spread over a vector's lanes.
    fn converted(
        &mut self,
        user: &Expr,
        operand: &Expr,
        to: Numeric,
        items: ItemSet,
    ) -> Result<Lanes, Undefined> {
        let (from, lanes) = (operand.number(), self.value(operand, items)?);
        let source = |item: usize, at: usize| lanes[item * from.width + at % from.width];
        if from == to {
            Ok(lanes)
        } else if !from.is_float() && !to.is_float() {
            let (range, wraps) =
                (to.scalar.integer_range(), to.scalar.is_unsigned() || self.semantics == Semantics::Ideal);
            self.each_lane((user, to.width), items, |item, at| {
                let value = from.scalar.integer(source(item, at));
                (wraps || range.contains(&value)).then(|| to.scalar.wrap(value as u64))
            })
        } else {
            let function = lane_function(
                exact(user, &format!("convert_{}", to.scalar), from.scalar, items)?,
                1,
                self.semantics,
            );
            self.each_lane((user, to.width), items, |item, at| function(&[source(item, at)]))
        }
    }

    /// Those of `items` for which a scalar is not zero.
    pub fn holds(&mut self, condition: &Expr, items: ItemSet) -> Result<ItemSet, Undefined> {
        let lanes = self.value(condition, items)?;
        Ok(items.filter(|item| is_true(condition.number().scalar, lanes[item])))
    }

    fn values(&mut self, operands: &[Expr], items: ItemSet) -> Result<Vec<Lanes>, Undefined> {
        operands.iter().map(|operand| self.value(operand, items)).collect()
    }

    pub fn value(&mut self, expr: &Expr, items: ItemSet) -> Result<Lanes, Undefined> {
        if items.is_empty() {
            return Ok(vec![0; self.kernel.range.items() * lane_count(&expr.ty)]);
        }
        let lanes = self.compute(expr, items)?;
        if let Some(watch) = self.watch.as_mut().filter(|it| it.at == expr.identity()) {
            watch.note(&lanes, items);
        }
        Ok(lanes)
    }

    fn compute(&mut self, expr: &Expr, items: ItemSet) -> Result<Lanes, Undefined> {
        let (operands, number, range) = (&expr.operands[..], expr.number(), self.kernel.range);
        let (whole, width, semantics) = ((expr, lane_count(&expr.ty)), number.width, self.semantics);
        let truth = |holds: bool| {
            Some(if number.is_vector() { number.scalar.wrap(u64::MAX) } else { 1 } * u64::from(holds))
        };
        match &expr.op {
            Op::Literal(bits) => {
                self.each_lane(whole, items, |_, _| semantics.allows(number.scalar, *bits).then_some(*bits))
            }
            Op::Lookup(data) => {
                let (indices, scalar) = (self.value(&operands[0], items)?, operands[0].number().scalar);
                self.each_item(whole, items, |_, item, lanes| {
                    let element = usize::try_from(scalar.integer(indices[item]))
                        .ok()
                        .and_then(|at| data.chunks(width).nth(at));
                    element.map(|element| lanes.copy_from_slice(element)).ok_or(FaultKind::OutOfBounds)
                })
            }
            Op::WorkItem(query, axis) => {
                self.each_lane(whole, items, |item, _| Some(range.answer(*query, *axis, item) as u64))
            }
            Op::Variable(_) | Op::Index | Op::Member(_) => {
                let (addresses, size) = (self.place(expr, items)?, expr.ty.size());
                self.each_item(whole, items, |machine, item, lanes| {
                    decode(
                        &expr.ty,
                        machine.memory.cells(item, addresses[item].into(), size, Access::Read)?,
                        lanes,
                    )
                })
            }
            Op::AddressOf => self.place(&operands[0], items),
            Op::Swizzle(picked) => {
                let (lanes, of) = (self.value(&operands[0], items)?, operands[0].number().width);
                self.each_lane(whole, items, |item, at| Some(lanes[item * of + picked[at]]))
            }
            Op::Compose => self.compose(expr, items),
            Op::Unary(Unary::Not) => {
                let lanes = self.value(&operands[0], items)?;
                self.each_lane(whole, items, |item, at| {
                    truth(!is_true(operands[0].number().scalar, lanes[item * width + at]))
                })
            }
            Op::Unary(op) => {
                let name = if *op == Unary::Negate { "negate" } else { "complement" };
                let lanes = self.converted(expr, &operands[0], number, items)?;
                self.apply(expr, exact(expr, name, number.scalar, items)?, &[lanes], items)
            }
            Op::Binary(op) if op.is_logical() && !number.is_vector() => {
                let left = self.holds(&operands[0], items)?;
                let holding = match op {
                    Binary::Both => self.holds(&operands[1], left)?,
                    _ => left.with(self.holds(&operands[1], items.without(left))?),
                };
                self.each_lane(whole, items, |item, _| Some(holding.0 >> item & 1))
            }
            Op::Binary(op) => {
                let working = op.working_type(operands[0].number(), operands[1].number());
                // Only the low bits of a count matter.
                let right = if op.is_shift() { working.unsigned() } else { working };
                let sides = [
                    self.converted(expr, &operands[0], working, items)?,
                    self.converted(expr, &operands[1], right, items)?,
                ];
                if op.is_logical() {
                    let side = |side: usize, lane| is_true(working.scalar, sides[side][lane]);
                    let holds = |lane| {
                        if *op == Binary::Both {
                            side(0, lane) && side(1, lane)
                        } else {
                            side(0, lane) || side(1, lane)
                        }
                    };
                    return self.each_lane(whole, items, |item, at| truth(holds(item * width + at)));
                }
                let may_overflow =
                    matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply) && !working.is_float();
                let base =
                    if may_overflow && semantics == Semantics::Ideal { working.unsigned() } else { working };
                self.apply(expr, exact(expr, op.name(), base.scalar, items)?, &sides, items)
            }
            Op::Choose if operands[0].number().is_vector() => {
                let [test, then, otherwise] = [0, 1, 2].map(|at| self.value(&operands[at], items));
                self.apply(
                    expr,
                    exact(expr, "select", number.scalar, items)?,
                    &[otherwise?, then?, test?],
                    items,
                )
            }
            Op::Choose => {
                let chosen = self.holds(&operands[0], items)?;
                let [otherwise, then] =
                    [(2, items.without(chosen)), (1, chosen)].map(|(at, items)| match expr.ty {
                        Ty::Number(to) => self.converted(expr, &operands[at], to, items),
                        _ => self.value(&operands[at], items),
                    });
                let arms = [otherwise?, then?];
                self.each_lane(whole, items, |item, at| {
                    Some(arms[chosen.0 as usize >> item & 1][item * whole.1 + at])
                })
            }
            Op::Cast if expr.ty.number().is_none() => self.value(&operands[0], items),
            Op::Cast => self.converted(expr, &operands[0], number, items),
            Op::Reinterpret => {
                let (lanes, scalars) =
                    (self.value(&operands[0], items)?, [operands[0].number().scalar, number.scalar]);
                let is_defined = |bits: &u64| {
                    semantics == Semantics::Ideal
                        || scalars.iter().all(|&it| !it.is_nan(*bits) && is_portable(it, *bits))
                };
                self.each_lane(whole, items, |item, at| Some(lanes[item * width + at]).filter(is_defined))
            }
            Op::Builtin(function) => {
                let arguments = self.values(operands, items)?;
                self.apply(expr, *function, &arguments, items)
            }
            Op::Vote(kind) => {
                let (lanes, of) = (self.value(&operands[0], items)?, operands[0].number());
                self.each_lane(whole, items, |item, _| {
                    let mut tops =
                        lanes[item * of.width..][..of.width].iter().map(|&it| of.scalar.integer(it) < 0);
                    truth(if *kind == Fold::And { tops.all(|it| it) } else { tops.any(|it| it) })
                })
            }
            Op::Shuffle => {
                let (all, of, sources) =
                    (self.values(operands, items)?, operands[0].number().width, operands.len() - 1);
                self.each_lane(whole, items, |item, at| {
                    let picked = all[sources][item * width + at] as usize % (sources * of);
                    Some(all[picked / of][item * of + picked % of])
                })
            }
            Op::VectorLoad | Op::VectorStore => self.transfer(expr, items),
            Op::Call(id) => {
                let arguments = self.values(operands, items)?;
                self.call(*id, &arguments, items)
            }
            Op::Atomic(atomic) => self.atomic(expr, *atomic, items),
            Op::SubGroupAtomic(kind) => {
                self.groups_of(items)?;
                self.atomic(expr, Atomic::Fold(*kind), items)
            }
            Op::Collective(collective) => {
                self.groups_of(items)?;
                let (lanes, size) = (self.value(&operands[0], items)?, range.group_size());
                let over = |kind, from: usize, to: usize| {
                    // `all` and `any` take any value but zero as true.
                    let taken = |&bits: &u64| {
                        if matches!(kind, Fold::And | Fold::Or) { u64::from(bits != 0) } else { bits }
                    };
                    lanes[from..to]
                        .iter()
                        .map(taken)
                        .try_fold(identity(kind, number.scalar), |a, b| fold(kind, number.scalar, a, b))
                };
                self.each_lane(whole, items, |item, _| match (*collective, item - item % size) {
                    (Collective::Reduce(kind), first) => over(kind, first, first + size),
                    (Collective::InclusiveScan(kind), first) => over(kind, first, item + 1),
                    (Collective::ExclusiveScan(kind), first) => over(kind, first, item),
                    (Collective::Broadcast, first) => Some(lanes[first + size - 1]),
                    (Collective::SubGroupScans, _) => over(Fold::Add, item, item + 1),
                })
            }
        }
    }

    fn compose(&mut self, expr: &Expr, items: ItemSet) -> Result<Lanes, Undefined> {
        let (parts, count) = (self.values(&expr.operands, items)?, lane_count(&expr.ty));
        self.each_item((expr, count), items, |_, item, lanes| {
            let of_item = expr
                .operands
                .iter()
                .zip(&parts)
                .map(|(it, lanes)| (&it.ty, &lanes[item * lane_count(&it.ty)..][..lane_count(&it.ty)]));
            if let Ty::Number(_) = expr.ty {
                lanes
                    .iter_mut()
                    .zip(of_item.flat_map(|part| part.1).cycle())
                    .for_each(|(lane, &bits)| *lane = bits);
                return Ok(());
            }
            // What an initialiser leaves out of an array is zero.
            let mut cells = vec![UNSET; count];
            if let Ty::Array(..) = expr.ty {
                expr.ty
                    .layout()
                    .walk()
                    .take_while(|it| it.offset < count)
                    .for_each(|it| memory::store(it.scalar, 0, &mut cells[it.offset..]));
            }
            for (index, (ty, part)) in of_item.enumerate() {
                let offset = if let Ty::Record(record) = &expr.ty {
                    record.members[index].1
                } else {
                    index * ty.size()
                };
                encode(ty, part, &mut cells[offset..offset + ty.size()]);
            }
            lanes.iter_mut().zip(cells).for_each(|(lane, cell)| *lane = cell.into());
            Ok(())
        })
    }

    /// `vload` or `vstore`. Their last two operands are an offset and a pointer.
    fn transfer(&mut self, expr: &Expr, items: ItemSet) -> Result<Lanes, Undefined> {
        let (all, last) = (self.values(&expr.operands, items)?, expr.operands.len() - 1);
        let (vector, offsets) =
            (expr.ty.number().unwrap_or(expr.operands[0].number()), expr.operands[last - 1].number().scalar);
        let (lane, size) = (Ty::from(vector.lane()), vector.scalar.size());
        self.each_item((expr, lane_count(&expr.ty)), items, |machine, item, lanes| {
            let offset = Some(offsets.integer(all[last - 1][item]))
                .filter(|it| *it >= 0)
                .ok_or(FaultKind::OutOfBounds)?;
            for at in 0..vector.width {
                let distance = (offset * vector.width as i128 + at as i128) * size as i128;
                let address =
                    Address::from(all[last][item]).moved(distance, size).ok_or(FaultKind::OutOfBounds)?;
                match expr.op {
                    Op::VectorLoad => decode(
                        &lane,
                        machine.memory.cells(item, address, size, Access::Read)?,
                        &mut lanes[at..=at],
                    )?,
                    _ => encode(
                        &lane,
                        &[all[0][item * vector.width + at]],
                        machine.memory.cells(item, address, size, Access::Write)?,
                    ),
                }
            }
            Ok(())
        })
    }

    fn atomic(&mut self, expr: &Expr, atomic: Atomic, items: ItemSet) -> Result<Lanes, Undefined> {
        let all = self.values(&expr.operands, items)?;
        let scalar = expr.operands[0].ty.element().and_then(Ty::number).map_or(Scalar::Uint, |it| it.scalar);
        let access = match atomic {
            Atomic::Exchange | Atomic::CompareExchange => Access::Write,
            _ if expr.ty != Ty::Void => Access::Write,
            Atomic::Fold(kind) => Access::Commuting(kind),
            Atomic::Subtract | Atomic::Increment | Atomic::Decrement => Access::Commuting(Fold::Add),
        };
        self.each_item((expr, lane_count(&expr.ty)), items, |machine, item, lanes| {
            let cells = machine.memory.cells(item, all[0][item].into(), scalar.size(), access)?;
            let (old, given) = (memory::load(scalar, cells)?, all[all.len() - 1][item]);
            let new = match atomic {
                // A sub-group votes with 0 or 1.
                Atomic::Fold(Fold::And | Fold::Or)
                    if given > 1 && matches!(expr.op, Op::SubGroupAtomic(_)) =>
                {
                    None
                }
                Atomic::Fold(kind) => fold(kind, scalar, old, given),
                Atomic::Subtract => fold(Fold::Add, scalar, old, given.wrapping_neg()),
                Atomic::Increment => fold(Fold::Add, scalar, old, 1),
                Atomic::Decrement => fold(Fold::Add, scalar, old, u64::MAX),
                Atomic::Exchange => Some(given),
                Atomic::CompareExchange => Some(if old == all[1][item] { given } else { old }),
            };
            memory::store(scalar, new.ok_or(FaultKind::Open)?, cells);
            lanes.fill(old);
            Ok(())
        })
    }

    /// Each item's [`Address`] of what `expr` names.
    fn place(&mut self, expr: &Expr, items: ItemSet) -> Result<Lanes, Undefined> {
        let size = expr.ty.size();
        match (&expr.op, &expr.operands[..]) {
            (Op::Variable(id), _) => {
                Ok(vec![self.memory.address_of(self.kernel.owner(*id)).into(); self.kernel.range.items()])
            }
            (Op::Member(index), [base @ Expr { ty: Ty::Record(record), .. }]) => {
                let bases = self.place(base, items)?;
                let offset = record.members[*index].1;
                self.each_lane((expr, 1), items, |item, _| {
                    Some(Address::from(bases[item]).moved(offset as i128, size)?.narrowed(size).into())
                })
            }
            (Op::Index, [base, index]) => {
                let is_array = matches!(base.ty, Ty::Array(..));
                let bases = if is_array { self.place(base, items) } else { self.value(base, items) }?;
                let indices = self.value(index, items)?;
                self.each_item((expr, 1), items, |_, item, lanes| {
                    let start = Address::from(bases[item]);
                    let start = if is_array { start.narrowed(base.ty.size()) } else { start };
                    let distance = index.number().scalar.integer(indices[item]) * size as i128;
                    lanes[0] = start.moved(distance, size).ok_or(FaultKind::OutOfBounds)?.into();
                    Ok(())
                })
            }
            _ => Err(Undefined::of(expr, FaultKind::OutOfBounds, items)),
        }
    }

    pub fn assign(&mut self, place: &Expr, lanes: &[u64], items: ItemSet) -> Result<(), Undefined> {
        let (whole, picked) = if let Op::Swizzle(picked) = &place.op {
            (&place.operands[0], Some(picked))
        } else {
            (place, None)
        };
        let (addresses, size, count) = (self.place(whole, items)?, whole.ty.size(), lane_count(&place.ty));
        let stored = self.each_item((place, 0), items, |machine, item, _| {
            let (cells, lanes) = (
                machine.memory.cells(item, addresses[item].into(), size, Access::Write)?,
                &lanes[item * count..][..count],
            );
            let scalar = place.number().scalar;
            match picked {
                Some(picked) => picked
                    .iter()
                    .zip(lanes)
                    .for_each(|(at, &bits)| memory::store(scalar, bits, &mut cells[at * scalar.size()..])),
                None => encode(&place.ty, lanes, cells),
            }
            Ok(())
        });
        stored.map(drop)
    }
}
