//! Helper functions. Their parameters come about as their bodies need them.

use super::builder::Composer;
use super::frame::{Fillings, Frame};
use super::idiom::Term;
use crate::source::fuzz::tree::{
    AddressSpace, Binary, Expr, FunctionId, HelperFunction, KernelTree, Numeric, Op, Stmt, Stmts, Ty,
};

impl Composer {
    /// The call of a new function, whose body `make` gives with the type of its result.
    fn function(
        &mut self,
        result: Numeric,
        make: impl FnOnce(&mut Self) -> Option<(Stmts, Ty)>,
    ) -> Option<Expr> {
        let mut own = Frame { result: Some(result), ..Frame::default() };
        let around = &self.work.frame.position;
        (own.position.is_apart, own.position.depth) = (around.is_apart, around.depth.min(1));
        self.work.callers.push(std::mem::replace(&mut self.work.frame, own));
        let made = (self.work.callers.len() <= 2).then(|| make(self)).flatten();
        let own = std::mem::replace(&mut self.work.frame, self.work.callers.pop()?);
        let ((body, result), (parameters, arguments)): (_, (Vec<_>, Vec<_>)) =
            (made?, own.parameters.into_iter().unzip());
        let functions = &mut self.work.kernel.functions;
        functions.push(HelperFunction {
            result: result.clone(),
            parameters,
            body: [own.prelude, body].concat(),
        });
        Some(Expr::new(result, Op::Call(FunctionId(functions.len() - 1)), arguments))
    }

    /// It changes nothing, so its call may stand anywhere.
    pub fn pure_helper(&mut self, term: &'static Term, theme: Numeric) -> Option<Expr> {
        self.function(theme, |builder| {
            let value = builder.value(term, &mut Fillings::new(theme))?;
            Some((vec![Stmt::Return(Some(builder.coerced(value, theme)?))], theme.into()))
        })
    }

    /// Makes a function of statements, and calls it once or twice.
    pub fn helper(&mut self, theme: Numeric, block: &mut Stmts) -> Option<()> {
        let result = theme.promoted().unsigned();
        let mut call = self.function(result, |builder| {
            let mut body = Stmts::new();
            builder.statements("HELPER", theme, &mut body)?;
            let frame = &builder.work.frame;
            let is_copy = |it: &&Expr| matches!(it.op, Op::Variable(_));
            let own = frame
                .scoped
                .iter()
                .map(|&id| builder.work.kernel.read(id))
                .filter(|it| matches!(it.ty, Ty::Record(_)));
            let returned = own
                .chain(frame.records.iter().filter(is_copy).cloned())
                .next()
                .filter(|_| !frame.has_returned);
            if let Some(record) = returned.filter(|_| !builder.dice.one_in(4)) {
                builder.keep_frame(AddressSpace::Private, &mut body);
                let (part, sums) = (builder.part(record.clone())?, builder.folded_sums()?);
                body.push(Stmt::Assign(part.clone(), builder.coerced(sums, part.number())?));
                return Some(([body, vec![Stmt::Return(Some(record.clone()))]].concat(), record.ty));
            }
            builder.keep_frame(AddressSpace::Private, &mut body);
            body.push(Stmt::Return(builder.folded_sums()));
            Some((body, result.into()))
        })?;
        for _ in 0..self.dice.pick(&[1, 1, 2]) {
            let is_fit = |it: &&Expr| it.ty == call.ty && matches!(it.op, Op::Variable(_));
            let target = self.work.frame.records.iter().rfind(is_fit).cloned();
            if let Some(record) = target.filter(|_| !self.dice.one_in(3)) {
                block.push(Stmt::Assign(record, call.clone()));
            } else {
                let id = self.private("r", &call);
                self.work.frame.scoped.push(id);
                block.push(Stmt::Declare(id, Some(call.clone())));
            }
            // The second call differs in one number, which may be the first one's result.
            let at = self.dice.below(call.operands.len().max(1));
            if let Some(number) =
                call.operands.get(at).and_then(|it| it.ty.number()).filter(|it| *it != Numeric::INT)
            {
                call.operands[at] = self.hole("LEAF", number)?;
            }
        }
        Some(())
    }

    pub fn early_return(&mut self) -> Option<Stmt> {
        let result = self.work.frame.result?;
        let value = self.hole("LEAF", result)?.binary(Binary::Add, self.folded_sums()?);
        self.work.frame.has_returned = true;
        Some(Stmt::Return(Some(value)))
    }

    /// Of the type that the helper returns.
    fn folded_sums(&mut self) -> Option<Expr> {
        let (result, mut folded) = (self.work.frame.result?, None);
        for id in self.work.frame.sums.clone() {
            let sum = self.coerced(self.work.kernel.read(id), result)?;
            folded = Some(folded.map_or(sum.clone(), |it: Expr| it.binary(Binary::Xor, sum)));
        }
        folded.or(Some(Expr::whole(result, 0)))
    }

    /// Keeps what the frame has declared or changed, in private memory and in `also`. A caller sees the rest.
    pub fn keep_frame(&mut self, also: AddressSpace, block: &mut Stmts) {
        let frame = self.work.frame.clone();
        for &id in frame.scoped.iter().chain(&frame.assignable) {
            self.keep(self.work.kernel.read(id), block);
        }
        let is_own = |kernel: &KernelTree, place: &Expr| {
            matches!((&place.op, &place.ty), (Op::Variable(_), Ty::Array(..) | Ty::Record(_)))
                && [AddressSpace::Private, also].contains(&kernel.space_of(place))
        };
        for record in frame.records {
            if is_own(&self.work.kernel, &record) {
                self.keep(record, block);
            }
        }
        for window in frame.windows {
            if is_own(&self.work.kernel, &window.base) {
                self.keep_window(&window, block);
            }
        }
    }
}
