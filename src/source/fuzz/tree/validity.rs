//! What a compiler requires even of code that never runs, and what the interpreter takes for granted.

use super::{
    Expr, Home, Jump, KernelTree, LoopStyle, Op, Stmt, Stmts, Ty, VariableId, each_statement, loose_jumps,
};

impl KernelTree {
    /// Whether every name is in scope, every jump has its place, and no effect depends on an order of evaluation.
    pub fn is_well_formed(&self) -> bool {
        let is_sound = |body: &Stmts, mut visible, is_kernel| {
            loose_jumps(body).is_empty() && self.is_block_sound(body, &mut visible, is_kernel)
        };
        let mut functions = self.called().into_iter().map(|id| &self.functions[id.0]);
        let returns = |body: &Stmts| matches!(body.last(), Some(Stmt::Return(Some(_))));
        is_sound(&self.body, Vec::new(), true)
            && functions.all(|it| returns(&it.body) && is_sound(&it.body, it.parameters.clone(), false))
    }

    fn is_block_sound(&self, block: &[Stmt], visible: &mut Vec<VariableId>, is_kernel: bool) -> bool {
        let mark = visible.len();
        let is_sound = block.iter().all(|it| self.is_statement_sound(it, visible, is_kernel));
        visible.truncate(mark);
        is_sound
    }

    fn is_statement_sound(&self, statement: &Stmt, visible: &mut Vec<VariableId>, is_kernel: bool) -> bool {
        let mark = visible.len();
        let mut is_sound = true;
        let mut blocks = statement.blocks();
        if let Stmt::Loop(it) = statement {
            is_sound &= blocks.remove(0).iter().all(|it| self.is_statement_sound(it, visible, is_kernel));
            is_sound &= loose_jumps(&it.body).iter().all(|jump| match jump {
                Jump::Continue => it.style == LoopStyle::For,
                Jump::Break => !matches!(it.style, LoopStyle::Goto(_)),
                Jump::Goto(_) => true,
            });
        }
        if let Stmt::Assign(place, _) = statement {
            is_sound &= self.is_assignable(place);
        }
        let may_have_effect = matches!(
            statement,
            Stmt::Declare(..) | Stmt::Evaluate(_) | Stmt::Assign(Expr { op: Op::Variable(_), .. }, _)
        );
        for root in statement.expressions() {
            root.each(&mut |it| {
                is_sound &= !self.has_effect(it) || (may_have_effect && std::ptr::eq(it, root));
                is_sound &= match it.op {
                    Op::AddressOf => {
                        it.operands[0].is_place() && self.address_of(it.operands[0].clone()).ty == it.ty
                    }
                    Op::Call(id) => it.operands.len() == self.functions[id.0].parameters.len(),
                    _ => true,
                };
                if let Op::Variable(id) = it.op {
                    let home = self.variable(id).home;
                    is_sound &=
                        visible.contains(&id) || home == Home::Table || (is_kernel && home != Home::Private);
                }
            });
        }
        is_sound &= blocks.into_iter().all(|it| self.is_block_sound(it, visible, is_kernel));
        visible.truncate(mark);
        if let Stmt::Declare(id, _) = statement {
            is_sound &= !visible.contains(id);
            visible.push(*id);
        }
        is_sound
    }

    fn is_assignable(&self, place: &Expr) -> bool {
        let repeats_a_lane = |lanes: &[usize]| (1..lanes.len()).any(|at| lanes[..at].contains(&lanes[at]));
        let is_writable = |id| !matches!(self.variable(id).home, Home::Input(_) | Home::Table);
        place.is_place()
            && root_of(place).is_none_or(is_writable)
            && !matches!(&place.op, Op::Swizzle(lanes) if repeats_a_lane(lanes) || matches!(place.operands[0].op, Op::Swizzle(_)))
    }

    /// Of the node itself, and not of its operands.
    pub fn has_effect(&self, node: &Expr) -> bool {
        match node.op {
            Op::VectorStore | Op::Atomic(_) | Op::SubGroupAtomic(_) | Op::Collective(_) => true,
            Op::Call(id) => {
                let mut has_effect = false;
                each_statement(&self.functions[id.0].body, &mut |statement| {
                    has_effect |= statement.expressions().into_iter().any(|it| self.has_effect(it));
                    match statement {
                        Stmt::Barrier(_) => has_effect = true,
                        Stmt::Assign(place, _) => has_effect |= root_of(place).is_none(),
                        _ => {}
                    }
                });
                has_effect
            }
            _ => false,
        }
    }

    /// Takes out the private variables that nothing reads, with all that is stored in them.
    pub fn drop_unused(&mut self) {
        loop {
            let mut read = vec![false; self.variables.len()];
            self.each_statement(|statement| {
                // A variable that only feeds itself is as good as unread.
                let own = if let Stmt::Assign(place, _) = statement { root_of(place) } else { None };
                if let Stmt::Declare(id, Some(value)) = statement {
                    read[id.0] |= self.has_effect(value);
                }
                for root in statement.expressions() {
                    root.each(&mut |it| match it.op {
                        Op::Variable(id) if Some(id) != own => read[id.0] = true,
                        _ => {}
                    });
                }
            });
            let is_unused = Vec::from_iter(
                self.variables.iter().zip(read).map(|(it, is_read)| it.home == Home::Private && !is_read),
            );
            let mut has_dropped = false;
            self.each_block(&mut |block| {
                let count = block.len();
                block.retain(|statement| match statement {
                    Stmt::Declare(id, _) => !is_unused[id.0],
                    Stmt::Assign(place, _) => root_of(place).is_none_or(|id| !is_unused[id.0]),
                    _ => true,
                });
                has_dropped |= block.len() < count;
            });
            if !has_dropped {
                return;
            }
        }
    }

    /// Visits each block that may be changed, after those in it.
    pub fn each_block(&mut self, visit: &mut impl FnMut(&mut Stmts)) {
        fn walk(block: &mut Stmts, visit: &mut impl FnMut(&mut Stmts)) {
            block.iter_mut().flat_map(|it| it.editable().1).for_each(|inner| walk(inner, visit));
            visit(block);
        }
        self.called().into_iter().for_each(|id| walk(&mut self.functions[id.0].body, visit));
        walk(&mut self.body, visit);
    }
}

/// The variable that a place is part of, unless it is reached through a pointer.
fn root_of(place: &Expr) -> Option<VariableId> {
    match (&place.op, place.operands.first()) {
        (Op::Variable(id), _) => Some(*id),
        (_, Some(base)) if !matches!(base.ty, Ty::Pointer(..)) => root_of(base),
        _ => None,
    }
}
