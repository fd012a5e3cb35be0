//! Statements, and the ways to walk them.

use super::{Expr, Op, VariableId};

pub type Stmts = Vec<Stmt>;

#[derive(Clone, Debug, PartialEq)]
pub enum Stmt {
    Declare(VariableId, Option<Expr>),
    /// A place, and a value of its type.
    Assign(Expr, Expr),
    Evaluate(Expr),
    If(Expr, Stmts, Stmts),
    Loop(Box<LoopStmt>),
    Switch(Expr, Vec<Arm>),
    /// The label stands after the block, so that a jump to it passes no declaration.
    Labelled(LabelId, Stmts),
    Jump(Jump),
    Return(Option<Expr>),
    Barrier(Fences),
}

/// `condition` and `step` bound it, whatever its body does, so no edit may change what they mean.
#[derive(Clone, Debug, PartialEq)]
pub struct LoopStmt {
    pub style: LoopStyle,
    /// At most one declaration.
    pub start: Stmts,
    pub condition: Expr,
    /// Assignments.
    pub step: Stmts,
    pub body: Stmts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopStyle {
    For,
    /// In this and the others, the step ends the body, so `continue` would miss it.
    While,
    DoWhile,
    /// As `DoWhile`, with a backward jump.
    Goto(LabelId),
}

/// It falls through into the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// The default has none.
    pub labels: Vec<Expr>,
    pub body: Stmts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Goto(LabelId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fences {
    Local,
    Global,
    Both,
}

impl LoopStyle {
    pub fn tests_first(self) -> bool {
        matches!(self, Self::For | Self::While)
    }
}

impl Stmt {
    /// Those that it holds itself, and not in a block.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Declare(_, value) | Self::Return(value) => value.iter().collect(),
            Self::Assign(place, value) => vec![place, value],
            Self::Evaluate(value) | Self::If(value, ..) | Self::Switch(value, _) => vec![value],
            Self::Loop(it) => vec![&it.condition],
            Self::Labelled(..) | Self::Jump(_) | Self::Barrier(_) => Vec::new(),
        }
    }

    pub fn blocks(&self) -> Vec<&Stmts> {
        match self {
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Loop(it) => vec![&it.start, &it.body, &it.step],
            Self::Switch(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
            Self::Labelled(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    /// What may be changed. Of a loop's condition, that is only the bound on its right.
    pub fn editable(&mut self) -> (Vec<&mut Expr>, Vec<&mut Stmts>) {
        match self {
            Self::Declare(_, value) | Self::Return(value) => (value.iter_mut().collect(), Vec::new()),
            Self::Assign(place, value) => (vec![place, value], Vec::new()),
            Self::Evaluate(value) => (vec![value], Vec::new()),
            Self::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Self::Loop(it) => {
                let is_binary = matches!(it.condition.op, Op::Binary(_));
                let bound = it.condition.operands.last_mut().filter(|_| is_binary);
                (Vec::from_iter(bound), vec![&mut it.start, &mut it.body])
            }
            Self::Switch(value, arms) => (vec![value], arms.iter_mut().map(|arm| &mut arm.body).collect()),
            Self::Labelled(_, body) => (Vec::new(), vec![body]),
            Self::Jump(_) | Self::Barrier(_) => (Vec::new(), Vec::new()),
        }
    }

    /// Visits each editable node, in its blocks too.
    pub fn each_editable(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        let (expressions, blocks) = self.editable();
        expressions.into_iter().for_each(|it| it.each_mut(visit));
        blocks.into_iter().flatten().for_each(|it| it.each_editable(visit));
    }

    /// Visits each node, in its blocks too.
    pub fn each_expression<'s>(&'s self, visit: &mut impl FnMut(&'s Expr)) {
        self.expressions().into_iter().for_each(|it| it.each(visit));
        self.blocks().into_iter().flatten().for_each(|it| it.each_expression(visit));
    }
}

/// Visits each statement before those in it.
pub fn each_statement<'s>(block: &'s [Stmt], visit: &mut impl FnMut(&'s Stmt)) {
    for statement in block {
        visit(statement);
        statement.blocks().into_iter().for_each(|inner| each_statement(inner, visit));
    }
}

/// The jumps in `block` that lead out of it.
pub fn loose_jumps(block: &[Stmt]) -> Vec<Jump> {
    let of_statement = |statement: &Stmt| {
        let mut jumps = Vec::from_iter(statement.blocks().into_iter().flat_map(|it| loose_jumps(it)));
        match statement {
            Stmt::Jump(jump) => jumps.push(*jump),
            Stmt::Loop(_) => jumps.retain(|it| matches!(it, Jump::Goto(_))),
            Stmt::Switch(..) => jumps.retain(|it| *it != Jump::Break),
            Stmt::Labelled(label, _) => jumps.retain(|it| *it != Jump::Goto(*label)),
            _ => {}
        }
        jumps
    };
    block.iter().flat_map(of_statement).collect()
}
