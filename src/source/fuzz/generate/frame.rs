//! What is in scope, in the kernel or in a helper function that is being made.

use super::idiom::IdiomWord;
use crate::source::fuzz::tree::{Binary, Expr, Jump, Numeric, Stmts, VariableId};

/// Elements of an array, from `offset` on.
#[derive(Clone)]
pub struct FrameWindow {
    pub base: Expr,
    pub offset: Option<Expr>,
}

/// What a name in an idiom stands for.
#[derive(Clone)]
pub enum Filling {
    Value(Expr),
    Window(FrameWindow),
}

/// One use of an idiom.
pub struct Fillings {
    /// The type `T`.
    pub theme: Numeric,
    pub names: Vec<(IdiomWord, Filling)>,
    pub types: Vec<(IdiomWord, Numeric)>,
    /// How many scoped variables there were before it. A hole that it uses twice may name only those.
    pub outer_variables: usize,
}

/// Where in its function a statement is.
#[derive(Clone, Default)]
pub struct Position {
    pub depth: usize,
    pub is_in_loop: bool,
    /// Only some of the work-group may be here.
    pub is_apart: bool,
    /// In a loop's head, which must stay as it is written.
    pub is_literal: bool,
    pub exits: Vec<Jump>,
}

/// The piece of the kernel that is being made, or a helper.
#[derive(Clone, Default)]
pub struct Frame {
    /// Declarations that holes have needed. They come first, so all that follows can see them.
    pub prelude: Stmts,
    pub lasting: Vec<VariableId>,
    /// Those that the enclosing blocks have declared so far.
    pub scoped: Vec<VariableId>,
    /// Of the lasting ones, those that any statement may change.
    pub assignable: Vec<VariableId>,
    /// Values from inside loops are mixed into these.
    pub sums: Vec<VariableId>,
    /// Each has [`FrameWindow::LENGTH`] elements that belong to the work-item alone.
    pub windows: Vec<FrameWindow>,
    pub records: Vec<Expr>,
    /// A helper's, each with the argument that its caller gives.
    pub parameters: Vec<(VariableId, Expr)>,
    /// What a helper returns, unless that turns out to be a record.
    pub result: Option<Numeric>,
    pub has_returned: bool,
    pub position: Position,
}

impl FrameWindow {
    pub const LENGTH: usize = 8;

    pub fn at(&self, index: Expr) -> Expr {
        let index = self.offset.iter().fold(index, |index, offset| offset.clone().binary(Binary::Add, index));
        self.base.clone().index(index)
    }

    pub fn first(&self) -> Expr {
        self.base.clone().index(self.offset.clone().unwrap_or(Expr::int(0)))
    }
}

impl Fillings {
    pub fn new(theme: Numeric) -> Self {
        Self { theme, names: Vec::new(), types: Vec::new(), outer_variables: usize::MAX }
    }
}

impl From<Expr> for Filling {
    fn from(value: Expr) -> Self {
        Self::Value(value)
    }
}
