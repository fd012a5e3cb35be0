//! Passes that delete statements, or put what a statement holds in its place.

use super::reducer::{OutOfTime, Reducer, in_block};
use crate::source::fuzz::tree::{
    Expr, Jump, KernelTree, LoopStyle, Op, Stmt, Stmts, VariableId, each_statement,
};

impl Reducer<'_> {
    fn block(&mut self, number: usize) -> Option<Stmts> {
        in_block(&mut self.best, number, |block| Some(block.clone()))
    }

    /// Halves of each block, then quarters and so on. A declaration goes by itself once nothing reads it.
    pub fn delete_statements(&mut self) -> Result<(), OutOfTime> {
        let is_declaration = |it: &Stmt| matches!(it, Stmt::Declare(..) | Stmt::Return(Some(_)));
        let count = |block: Stmts| block.iter().filter(|it| !is_declaration(it)).count();
        for number in 0.. {
            let Some(mut width) = self.block(number).map(count) else { break };
            width = if number == 0 { width.div_ceil(2) } else { width };
            while width > 0 {
                let mut end = self.block(number).map_or(0, count);
                while end > 0 {
                    let (range, mut place) = (end.saturating_sub(width)..end, 0);
                    let is_kept = |it: &Stmt| {
                        place += usize::from(!is_declaration(it));
                        is_declaration(it) || !range.contains(&(place - 1))
                    };
                    self.attempt(|kernel| {
                        in_block(kernel, number, |block| {
                            block.retain(is_kept);
                            Some(())
                        })
                    })?;
                    end = range.start.min(self.block(number).map_or(0, count));
                }
                width =
                    if width == 1 { 0 } else { width.min(self.block(number).map_or(0, count)).div_ceil(2) };
            }
        }
        Ok(())
    }

    pub fn unwrap_statements(&mut self) -> Result<(), OutOfTime> {
        for number in 0.. {
            let mut at = 0;
            while let Some(statement) = self.block(number).and_then(|it| it.get(at).cloned()) {
                let mut is_replaced = false;
                for inner in replacements(&self.best, &statement) {
                    is_replaced = is_replaced
                        || self.attempt(|it| {
                            in_block(it, number, |block| {
                                block.splice(at..=at, inner);
                                Some(())
                            })
                        })?;
                }
                at += usize::from(!is_replaced);
            }
            if self.block(number).is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Puts a variable's first value wherever it is read. The result is interpreted anew, so it need not mean the same.
    pub fn inline_variables(&mut self) -> Result<(), OutOfTime> {
        let mut declared = Vec::new();
        self.best.each_statement(|it| {
            declared.extend(if let Stmt::Declare(id, Some(_)) = it { Some(*id) } else { None });
        });
        for &id in &declared {
            self.attempt(|kernel| declare_later(kernel, id))?;
        }
        declared
            .into_iter()
            .rev()
            .try_for_each(|id| self.attempt(|kernel| inline_variable(kernel, id)).map(drop))?;
        self.attempt(drop_parameters).map(drop)
    }
}

fn replacements(kernel: &KernelTree, statement: &Stmt) -> Vec<Stmts> {
    let without = |mut block: Stmts, jump| {
        block.retain(|it| *it != Stmt::Jump(jump));
        block
    };
    match statement {
        Stmt::If(_, then, otherwise) => vec![then.clone(), otherwise.clone()],
        Stmt::Loop(it) => {
            let mut plain = it.clone();
            plain.style = LoopStyle::For;
            vec![[&it.start[..], &it.body].concat(), vec![Stmt::Loop(plain)]]
        }
        Stmt::Switch(value, arms) => {
            let bodies = arms.iter().map(|arm| without(arm.body.clone(), Jump::Break));
            let fewer = (0..arms.len())
                .map(|at| vec![Stmt::Switch(value.clone(), [&arms[..at], &arms[at + 1..]].concat())]);
            bodies.chain(fewer.filter(|_| arms.len() > 1)).collect()
        }
        Stmt::Labelled(label, body) => vec![without(body.clone(), Jump::Goto(*label))],
        Stmt::Declare(id, Some(value)) if kernel.has_effect(value) || matches!(value.op, Op::Call(_)) => {
            [Some(Stmts::new()), inlined(kernel, *id, value)].into_iter().flatten().collect()
        }
        _ => Vec::new(),
    }
}

/// A helper's body in the place of its call, if it returns only at its end.
fn inlined(kernel: &KernelTree, result: VariableId, call: &Expr) -> Option<Stmts> {
    let Op::Call(id) = call.op else { return None };
    let (function, mut returns, mut calls) = (&kernel.functions[id.0], 0, 0);
    each_statement(&function.body, &mut |it| returns += usize::from(matches!(it, Stmt::Return(_))));
    kernel.each_expression(|it| calls += usize::from(it.op == call.op));
    let (Stmt::Return(value), body) = function.body.split_last().filter(|_| returns == 1 && calls == 1)?
    else {
        return None;
    };
    let parameters =
        function.parameters.iter().zip(&call.operands).map(|(&id, it)| Stmt::Declare(id, Some(it.clone())));
    Some(parameters.chain(body.iter().cloned()).chain([Stmt::Declare(result, value.clone())]).collect())
}

/// At its first assignment.
fn declare_later(kernel: &mut KernelTree, id: VariableId) -> Option<()> {
    let mut is_moved = false;
    kernel.each_block(&mut |block| {
        block.retain(|it| !matches!(it, Stmt::Declare(own, _) if *own == id));
        for statement in block {
            if let Stmt::Assign(Expr { op: Op::Variable(own), .. }, value) = statement
                && *own == id
                && !std::mem::replace(&mut is_moved, true)
            {
                *statement = Stmt::Declare(id, Some(value.clone()));
            }
        }
    });
    is_moved.then_some(())
}

fn inline_variable(kernel: &mut KernelTree, id: VariableId) -> Option<()> {
    let mut value = None;
    kernel.each_block(&mut |block| {
        let declaration = block.extract_if(.., |it| matches!(it, Stmt::Declare(own, _) if *own == id)).next();
        if let Some(Stmt::Declare(_, first)) = declaration {
            value = first;
        }
    });
    let value = value.filter(|it| !matches!(it.op, Op::Compose) || it.ty.number().is_some())?;
    kernel.each_block(&mut |block| {
        for root in block.iter_mut().flat_map(|it| it.editable().0) {
            root.each_mut(&mut |it| {
                if it.op == Op::Variable(id) {
                    *it = value.clone();
                }
            });
        }
    });
    Some(())
}

/// Those that a helper no longer reads.
fn drop_parameters(kernel: &mut KernelTree) -> Option<()> {
    let named = kernel.named();
    let is_read: Vec<Vec<bool>> = kernel
        .functions
        .iter()
        .map(|it| it.parameters.iter().map(|id| named.contains(id)).collect())
        .collect();
    kernel.each_block(&mut |block| {
        for root in block.iter_mut().flat_map(|it| it.editable().0) {
            root.each_mut(&mut |it| {
                if let Op::Call(id) = it.op {
                    let mut flags = is_read[id.0].iter();
                    it.operands.retain(|_| flags.next() == Some(&true));
                }
            });
        }
    });
    kernel.functions.iter_mut().for_each(|it| it.parameters.retain(|id| named.contains(id)));
    Some(())
}
