//! The holes and the calls in idioms that no table can spell.

use super::builder::Composer;
use super::frame::{Filling, Fillings};
use super::idiom::{IdiomWord, Term, is_type};
use super::values;
use crate::source::fuzz::tree::{Atomic, Collective, Expr, Fold, Home, Numeric, Op, Query, Ty, VariableId};
use crate::value::Scalar;

/// What every kernel declares first, in this order.
pub const PROLOGUE: [IdiomWord; 4] = ["id", "lid", "size", "group"];

impl Composer {
    /// `None` if it is no such hole.
    pub fn primitive(&mut self, hole: IdiomWord, theme: Numeric) -> Option<Option<Filling>> {
        let (lane, bits) = (theme.lane(), theme.scalar.bits() as usize);
        let value = match hole {
            "id" | "lid" | "size" | "group" => self.prologue(hole),
            "bits" => Some(Expr::int(bits)),
            "MIN" | "MAX" => Some(Expr::literal(lane, theme.scalar.extremes()[usize::from(hole == "MAX")])),
            "SHIFT" => {
                let any = 1 + self.dice.below(bits - 1);
                Some(Expr::int(self.dice.pick(&[
                    1,
                    2,
                    3,
                    4,
                    8.min(bits - 1),
                    bits / 2,
                    bits - 1,
                    any,
                    any,
                    any,
                ])))
            }
            "CONSTANT" => Some(self.constant(theme)),
            "VARIABLE" => self.variable(|it| it == theme).or_else(|| self.input(theme)),
            "STRANGER" => self.variable(|_| true).and_then(|it| self.coerced(it, theme)),
            "INPUT" => self.input(theme),
            "UNIFORM" => self.argument(theme, None),
            "QUERY" => {
                let query = self.dice.pick(&[
                    Query::GlobalId,
                    Query::LocalId,
                    Query::LocalId,
                    Query::GroupId,
                    Query::LocalSize,
                    Query::NumGroups,
                    Query::GlobalSize,
                ]);
                Some(Expr::new(
                    Numeric::UINT,
                    Op::WorkItem(query, self.dice.below(self.work.kernel.range.dimensions)),
                    [],
                ))
            }
            "PLACE" => self.place(theme),
            "RECORD" => self.record(theme, None),
            "WINDOW" => return Some(self.window(theme).map(Filling::Window)),
            "SHARED" => return Some(self.shared(theme).map(Filling::Window)),
            "TABLE" => return Some(self.table(theme).map(Filling::Window)),
            _ => return None,
        };
        Some(value.map(Filling::Value))
    }

    pub fn prologue(&mut self, name: IdiomWord) -> Option<Expr> {
        let id = VariableId(PROLOGUE.iter().position(|it| *it == name)?);
        if self.is_in_kernel() {
            Some(self.work.kernel.read(id))
        } else {
            self.imported(name, |it| it.prologue(name))
        }
    }

    /// A vector's lanes are mostly alike.
    pub fn constant(&mut self, theme: Numeric) -> Expr {
        let first = values::constant(theme.scalar, &mut self.dice);
        if !theme.is_vector() || self.dice.one_in(2) {
            return Expr::literal(theme, first);
        }
        let others = self.dice.pick(&[theme.width, 1]);
        let lane =
            |_| if self.dice.one_in(others) { values::constant(theme.scalar, &mut self.dice) } else { first };
        let lanes = Vec::from_iter((0..theme.width).map(lane));
        Expr::new(
            theme,
            Op::Compose,
            Vec::from_iter(lanes.into_iter().map(|it| Expr::literal(theme.lane(), it))),
        )
    }

    /// The nearer ones are likelier.
    fn variable(&mut self, is_wanted: impl Fn(Numeric) -> bool) -> Option<Expr> {
        let (frame, kernel) = (&self.work.frame, &self.work.kernel);
        let visible = frame.lasting.iter().chain(&frame.scoped).rev();
        let wanted =
            Vec::from_iter(visible.filter(|&&id| kernel.variable(id).ty.number().is_some_and(&is_wanted)));
        let reach = wanted.len().min(self.dice.pick(&[2, 4, 100]));
        (reach > 0).then(|| kernel.read(*wanted[self.dice.below(reach)]))
    }

    /// A value that all work-items share and no compiler knows.
    fn argument(&mut self, theme: Numeric, given: Option<u64>) -> Option<Expr> {
        if !self.is_in_kernel() {
            return self.imported("n", |it| it.argument(theme, given));
        }
        let tameness = self.dice.pick(&[0, 2, 3]);
        let lanes = (0..theme.width)
            .map(|_| given.unwrap_or_else(|| values::input(theme.scalar, tameness, None, &mut self.dice)));
        let id = self.work.kernel.add("n", theme.into(), Home::Argument, lanes.collect());
        Some(self.work.kernel.read(id))
    }

    pub fn call(
        &mut self,
        name: IdiomWord,
        terms: &'static [Term],
        bindings: &mut Fillings,
    ) -> Option<Filling> {
        let theme = bindings.theme;
        let value = match (name, terms) {
            (_, [term]) if is_type(name) => {
                let theme = self.type_named(name, bindings);
                return self.filling(
                    term,
                    &mut Fillings { outer_variables: bindings.outer_variables, ..Fillings::new(theme) },
                );
            }
            ("helper", [term]) => self.pure_helper(term, theme),
            ("between" | "uniform_between", &[Term::Whole(low), Term::Whole(high)]) => {
                let value = low as usize + self.dice.below((high - low + 1) as usize);
                if name == "between" {
                    Some(Expr::int(value))
                } else {
                    self.argument(Numeric::INT, Some(value as u64))
                }
            }
            ("either", _) => {
                let chosen = self.dice.below(terms.len());
                return self.filling(&terms[chosen], bindings);
            }
            ("as" | "saturate" | "round_to" | "pun" | "vload", [Term::Name(ty), rest @ ..]) => {
                let (to, operands) = (self.type_named(ty, bindings), self.terms(rest, bindings)?);
                self.with_type(name, to, operands)
            }
            _ => {
                let operands = self.terms(terms, bindings)?;
                self.on_operands(name, operands, theme)
            }
        };
        value.map(Filling::Value)
    }

    fn with_type(&mut self, name: IdiomWord, to: Numeric, mut operands: Vec<Expr>) -> Option<Expr> {
        let last = operands.pop()?;
        let (from, pointee) = (last.number(), last.ty.element().and_then(Ty::number));
        match (name, &last.ty) {
            ("as", Ty::Number(_)) if from.scalar.size() == to.scalar.size() => {
                Some(last.reinterpret(to.scalar))
            }
            ("saturate" | "round_to", Ty::Number(_)) => {
                let is_rounded = name == "round_to" || (from.is_float() && self.dice.one_in(2));
                let rounding =
                    if is_rounded { self.dice.pick(&["_rte", "_rtz", "_rtp", "_rtn"]) } else { "" };
                let saturation = if name == "saturate" { "_sat" } else { "" };
                self.builtin(&format!("convert_{}{saturation}{rounding}", to.scalar), vec![last])
            }
            // C lets these alias: a character type with anything, and an integer with its unsigned twin.
            ("pun", Ty::Pointer(space, _)) => {
                let pointee = pointee.filter(|it| it.width != 3)?;
                let is_twin = !to.is_float()
                    && !pointee.is_float()
                    && !to.is_vector()
                    && to.unsigned() == pointee.unsigned();
                let ty = Ty::Pointer(*space, Ty::from(to).into());
                (is_twin || to.size() == 1).then(|| Expr::new(ty, Op::Cast, [last]))
            }
            ("vload", Ty::Pointer(..)) if to.is_vector() && pointee == Some(to.lane()) => {
                Some(Expr::new(to, Op::VectorLoad, [operands.pop()?, last]))
            }
            _ => None,
        }
    }

    fn on_operands(&mut self, name: IdiomWord, operands: Vec<Expr>, theme: Numeric) -> Option<Expr> {
        let first = operands.first()?.clone();
        let number = first.number();
        let vector = first.ty.number().filter(|it| it.is_vector());
        match name {
            "near" => {
                let mut near = first;
                near.each_mut(&mut |it| {
                    if let Op::Literal(bits) = it.op {
                        it.op = Op::Literal(values::near(it.number().scalar, bits, &mut self.dice));
                    }
                });
                Some(near)
            }
            "part" => self.part(first),
            "like" => self.record(theme, Some(first.ty)),
            "swizzle" => Some(first.swizzle(self.lanes(theme.width, vector?.width))),
            "lane" => Some(first.swizzle(self.lanes(1, vector?.width))),
            "lanes" => {
                let (width, start) = (vector?.width, self.dice.below(number.width));
                let (count, step) =
                    (self.dice.pick(&[2, 3, 4, width / 2]), self.dice.pick(&[1, 1, 2, width - 1]));
                let lanes = Vec::from_iter((0..count).map(|at| (start + at * step) % width));
                (!lanes[1..].contains(&start) && !matches!(first.op, Op::Swizzle(_)))
                    .then(|| first.swizzle(lanes))
            }
            "compose" => self.composed(&operands, theme),
            "any" | "all" => {
                let fold = if name == "all" { Fold::And } else { Fold::Or };
                vector
                    .filter(|it| *it == it.signed())
                    .map(|_| Expr::new(Numeric::INT, Op::Vote(fold), operands))
            }
            "shuffle" => {
                let ((mask, sources), of) = (operands.split_last()?, vector.filter(|it| it.width != 3)?);
                let to =
                    Some(Numeric { width: theme.width, ..of }).filter(|it| it.width != 3 && it.width > 1)?;
                let mut all: Vec<Expr> =
                    sources.iter().map(|it| self.coerced(it.clone(), of)).collect::<Option<_>>()?;
                all.push(self.coerced(mask.clone(), to.unsigned())?);
                Some(Expr::new(to, Op::Shuffle, all))
            }
            "vstore" => {
                let is_fit = operands.last()?.ty.element() == Some(&vector?.lane().into());
                is_fit.then(|| Expr::new(Ty::Void, Op::VectorStore, operands))
            }
            _ if name.starts_with("atomic_") || name.contains("_group_") => self.of_group(name, operands),
            _ => self.builtin(name, operands),
        }
    }

    /// A vector whose parts come from the operands in turn.
    fn composed(&mut self, operands: &[Expr], theme: Numeric) -> Option<Expr> {
        let (mut parts, mut left) = (Vec::new(), theme.width);
        for operand in operands.iter().cycle() {
            let widths = Vec::from_iter(
                [1, 1, 2, 3, 4, 8].into_iter().filter(|&it| it <= left && it < theme.width && 8 * it >= left),
            );
            let Some(width) = self.pick(&widths) else { break };
            parts.push(self.coerced(operand.clone(), Numeric { width, ..theme })?);
            left -= width;
        }
        theme.is_vector().then(|| Expr::new(theme, Op::Compose, parts))
    }

    /// An atomic or a collective function. An atomic has a result only if its name ends in `_old`.
    fn of_group(&mut self, name: IdiomWord, mut operands: Vec<Expr>) -> Option<Expr> {
        let (name, has_result) = name.strip_suffix("_old").map_or((name, false), |name| (name, true));
        let fold = Fold::ALL.into_iter().find(|it| name.rsplit('_').next() == Some(it.name()));
        let Some(cell) = operands[0].ty.element().and_then(Ty::number) else {
            let number =
                operands[0].ty.number().filter(|it| !it.is_vector() && it.size() >= 4 && !it.is_float())?;
            let collective = match name.rsplit_once('_')?.0 {
                "work_group_reduce" => Collective::Reduce(fold?),
                "work_group_scan_inclusive" => Collective::InclusiveScan(fold?),
                "work_group_scan_exclusive" => Collective::ExclusiveScan(fold?),
                "work_group" => Collective::Broadcast,
                _ => Collective::SubGroupScans,
            };
            return Some(Expr::new(number, Op::Collective(collective), operands));
        };
        if !matches!(cell, Numeric { scalar: Scalar::Int | Scalar::Uint, width: 1 }) {
            return None;
        }
        for operand in &mut operands[1..] {
            *operand = self.coerced(operand.clone(), cell)?;
        }
        let others = [
            Atomic::Subtract,
            Atomic::Increment,
            Atomic::Decrement,
            Atomic::Exchange,
            Atomic::CompareExchange,
        ];
        let op = match others.into_iter().chain(fold.map(Atomic::Fold)).find(|it| it.name() == name) {
            Some(atomic) => Op::Atomic(atomic),
            None => Op::SubGroupAtomic(fold?),
        };
        Some(Expr::new(if has_result { cell.into() } else { Ty::Void }, op, operands))
    }
}
