//! Turns an idiom's clauses into statements.

use super::builder::Composer;
use super::frame::{Fillings, Position};
use super::idiom::{IdiomClause, IdiomWord, Term};
use super::values;
use crate::source::fuzz::tree::{
    AddressSpace, Arm, Binary, Expr, Fences, Jump, LoopStmt, LoopStyle, Numeric, Op, Stmt, Stmts, Ty,
    loose_jumps,
};

impl Composer {
    /// Adds the statements of some idiom, with a type of its own or that of its surroundings.
    pub fn statements(&mut self, hole: IdiomWord, around: Numeric, block: &mut Stmts) -> Option<()> {
        let theme = if self.dice.one_in(4) { self.style.number(&mut self.dice) } else { around };
        block.extend(self.fill(hole, theme, |builder, idiom, bindings| {
            let (mark, mut made) = (builder.work.frame.scoped.len(), Stmts::new());
            let is_made = builder.clauses(idiom, bindings, &mut made).is_some();
            if !is_made {
                builder.work.frame.scoped.truncate(mark);
            }
            is_made.then_some(made)
        })?);
        Some(())
    }

    pub fn clauses(
        &mut self,
        clauses: &'static [IdiomClause],
        bindings: &mut Fillings,
        block: &mut Stmts,
    ) -> Option<()> {
        clauses.iter().try_for_each(|clause| self.clause(clause, bindings, block))
    }

    /// Runs `make` at another position, and forgets what it declares.
    fn at<T>(&mut self, change: impl FnOnce(&mut Position), make: impl FnOnce(&mut Self) -> T) -> T {
        let (position, mark) = (self.work.frame.position.clone(), self.work.frame.scoped.len());
        change(&mut self.work.frame.position);
        let made = make(self);
        self.work.frame.position = position;
        self.work.frame.scoped.truncate(mark);
        made
    }

    /// A block one level down. What it declares is kept before it ends.
    pub fn nested(
        &mut self,
        change: impl FnOnce(&mut Position),
        fill: impl FnOnce(&mut Self, &mut Stmts) -> Option<()>,
    ) -> Option<Stmts> {
        self.at(change, |builder| {
            builder.work.frame.position.depth += 1;
            let (mark, mut block) = (builder.work.frame.scoped.len(), Stmts::new());
            fill(builder, &mut block)?;
            let jump = block.pop_if(|it| matches!(it, Stmt::Jump(_) | Stmt::Return(_)));
            for id in builder.work.frame.scoped.split_off(mark) {
                builder.keep(builder.work.kernel.read(id), &mut block);
            }
            block.extend(jump);
            Some(block)
        })
    }

    fn clause(
        &mut self,
        clause: &'static IdiomClause,
        bindings: &mut Fillings,
        block: &mut Stmts,
    ) -> Option<()> {
        let statement = match clause {
            IdiomClause::Declare(ty, name, term) => {
                let mut value = self.value(term, bindings).filter(|it| it.ty != Ty::Void)?;
                if let Some(ty) = ty {
                    let number = self.type_named(ty, bindings);
                    value = self.coerced(value, number)?;
                }
                let id = self.private(name, &value);
                self.work.frame.scoped.push(id);
                bindings.names.push((name, self.work.kernel.read(id).into()));
                Stmt::Declare(id, Some(value))
            }
            IdiomClause::Assign(place, operator, term) => {
                let place = self.value(place, bindings).filter(Expr::is_place)?;
                let mut value = self.value(term, bindings)?;
                if let Some(operator) = operator {
                    value = self.operate(place.clone(), *operator, value)?;
                }
                let value = match place.ty {
                    Ty::Number(number) => self.coerced(value, number),
                    _ => Some(value).filter(|it| it.ty == place.ty),
                };
                Stmt::Assign(place, value?)
            }
            IdiomClause::If(test, then, otherwise) => {
                let test = self.value(test, bindings).and_then(|it| self.condition(it))?;
                let [then, otherwise] = [then, otherwise]
                    .map(|arm| self.nested(|_| {}, |it, block| it.clauses(arm, bindings, block)));
                Stmt::If(test, then?, otherwise?)
            }
            IdiomClause::For { body, .. } => {
                self.repetition(clause, bindings, |it, bindings, block| it.clauses(body, bindings, block))?
            }
            IdiomClause::AnyFor(counter, body) => {
                let mut head =
                    Fillings { outer_variables: bindings.outer_variables, ..Fillings::new(bindings.theme) };
                let (last, before) = self.fill("HEAD", bindings.theme, |_, idiom, _| idiom.split_last())?;
                self.clauses(before, &mut head, block)?;
                self.repetition(last, &mut head, |it, head, block| {
                    bindings.names.push((counter, head.names.iter().find(|it| it.0 == "i")?.1.clone()));
                    it.clauses(body, bindings, block)
                })?
            }
            IdiomClause::Several(choices) => {
                for _ in 0..3 + self.dice.below(4) {
                    let chosen = self.dice.below(choices.len());
                    self.clause(&choices[chosen], bindings, block)?;
                }
                return Some(());
            }
            IdiomClause::Jump(jump) => Stmt::Jump(*jump),
            IdiomClause::Do(Term::Name(hole)) => return self.hole_of_statements(hole, bindings.theme, block),
            IdiomClause::Do(Term::Call("keep", terms)) => {
                self.terms(terms, bindings)?.into_iter().for_each(|value| self.keep(value, block));
                return Some(());
            }
            IdiomClause::Do(term) => Stmt::Evaluate(self.value(term, bindings)?),
        };
        block.push(statement);
        Some(())
    }

    fn repetition(
        &mut self,
        head: &'static IdiomClause,
        bindings: &mut Fillings,
        body: impl FnOnce(&mut Self, &mut Fillings, &mut Stmts) -> Option<()>,
    ) -> Option<Stmt> {
        let repetition = self.at(|it| it.is_literal = true, |it| it.bounded_loop(head, bindings, body))?;
        Some(Stmt::Loop(repetition.into()))
    }

    fn bounded_loop(
        &mut self,
        head: &'static IdiomClause,
        bindings: &mut Fillings,
        body: impl FnOnce(&mut Self, &mut Fillings, &mut Stmts) -> Option<()>,
    ) -> Option<LoopStmt> {
        let IdiomClause::For { start, condition, step, .. } = head else { return None };
        let [mut first, mut next] = [Stmts::new(), Stmts::new()];
        self.clauses(start, bindings, &mut first)?;
        let condition = self.value(condition, bindings).filter(|it| it.ty == Numeric::INT.into())?;
        self.clauses(step, bindings, &mut next)?;
        let enter = |it: &mut Position| {
            (it.is_in_loop, it.is_literal) = (true, false);
            it.exits.extend([Jump::Break, Jump::Continue]);
        };
        let body = self.nested(enter, |it, block| body(it, bindings, block))?;
        // A loop that runs once before its test could step past a bound that it must meet exactly.
        let may_run_untested = !matches!(condition.op, Op::Binary(Binary::NotEqual));
        let jumps = loose_jumps(&body);
        let style = match self.dice.below(12) {
            _ if jumps.contains(&Jump::Continue) => LoopStyle::For,
            0 => LoopStyle::While,
            1 | 2 if may_run_untested => LoopStyle::DoWhile,
            3 if may_run_untested && !jumps.contains(&Jump::Break) => LoopStyle::Goto(self.label()),
            _ => LoopStyle::For,
        };
        Some(LoopStmt { style, start: first, condition, step: next, body })
    }

    fn hole_of_statements(&mut self, hole: IdiomWord, theme: Numeric, block: &mut Stmts) -> Option<()> {
        let statement = match hole {
            "BODY" | "TOGETHER" => {
                let was_apart = self.work.frame.position.is_apart;
                self.work.frame.position.is_apart |= hole == "BODY";
                let made = (0..self.dice.pick(&[1, 1, 2]))
                    .try_for_each(|_| self.statements("STATEMENT", theme, block));
                self.work.frame.position.is_apart = was_apart;
                return made;
            }
            "SYNC" => {
                let needed =
                    if self.work.sharing == AddressSpace::Local { Fences::Local } else { Fences::Global };
                Stmt::Barrier(self.dice.pick(&[needed, needed, needed, Fences::Both]))
            }
            "EXIT" => {
                let exits = self.work.frame.position.exits.clone();
                match self.pick(&exits) {
                    Some(jump) if self.is_in_kernel() || !self.dice.one_in(3) => Stmt::Jump(jump),
                    _ if self.is_in_kernel() => return None,
                    _ => self.early_return()?,
                }
            }
            "LABELLED" => {
                let label = self.label();
                let body = self.nested(
                    |it| it.exits.extend([Jump::Goto(label); 3]),
                    |it, block| it.statements("LEAVING", theme, block),
                );
                Stmt::Labelled(label, body?)
            }
            "SWITCH" | "SWITCH_TOGETHER" => self.switch(hole == "SWITCH_TOGETHER", theme)?,
            "CALL" => return self.helper(theme, block),
            _ => return self.statements(hole, theme, block),
        };
        block.push(statement);
        Some(())
    }

    /// Its labels are dense, sparse or both, and often next to the values that the selector takes.
    fn switch(&mut self, is_together: bool, theme: Numeric) -> Option<Stmt> {
        let of = Numeric::scalar(self.style.integer(&mut self.dice));
        let selector = self.hole(if is_together { "trips" } else { "SELECTOR" }, of)?;
        let number = selector.ty.number()?.promoted();
        let (mut next, stride) = (self.dice.pick(&[0, 0, 0, 1, 2, -1, -2]), self.dice.pick(&[1, 1, 1, 2, 4]));
        let (mut arms, mut taken) = (Vec::new(), Vec::new());
        // Arms that only give one variable a constant become a table.
        let looked_up = self.dice.one_in(3).then(|| self.place(theme)).flatten();
        let count = 2 + self.dice.below(if looked_up.is_some() { 6 } else { 3 });
        let default = self.dice.pick(&[count - 1, count - 1, count - 1, count / 2, count]);
        for index in 0..count {
            let mut labels = Vec::new();
            for _ in 0..if index == default { 0 } else { self.dice.pick(&[1, 1, 1, 2, 3]) } {
                let far = Expr::literal(number, values::constant(number.scalar, &mut self.dice));
                let label = if self.dice.one_in(10) { far } else { Expr::whole(number, next) };
                next += stride * self.dice.pick(&[1, 1, 1, 1, 2]);
                labels.extend(Some(label.clone()).filter(|it| !taken.contains(it)));
                taken.push(label);
            }
            if labels.is_empty() && index != default {
                continue;
            }
            let mut body = match &looked_up {
                Some(place) => vec![Stmt::Assign(place.clone(), self.constant(theme))],
                None => self.nested(
                    |it| it.exits.push(Jump::Break),
                    |it, block| {
                        it.hole_of_statements(if is_together { "TOGETHER" } else { "ARM" }, theme, block)
                    },
                )?,
            };
            body.extend((!self.dice.one_in(4)).then_some(Stmt::Jump(Jump::Break)));
            arms.push(Arm { labels, body });
        }
        Some(Stmt::Switch(selector, arms))
    }
}
