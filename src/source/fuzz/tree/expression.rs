//! Expressions. Their constructors follow C's rules for the type of a result.

use std::sync::Arc;

use super::{FunctionId, Numeric, Ty, VariableId};
use crate::source::builtins::ExactFunction;
use crate::value::Scalar;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub ty: Ty,
    pub op: Op,
    pub operands: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// A scalar's bits.
    Literal(u64),
    Variable(VariableId),
    /// The element of this data that the operand numbers. Only a test's formula has it.
    Lookup(Arc<[u64]>),
    /// Of an array or a pointer.
    Index,
    Member(usize),
    Swizzle(Vec<usize>),
    AddressOf,
    /// A vector from one scalar or from its parts, or the initialiser of an array or a record.
    Compose,
    Unary(Unary),
    Binary(Binary),
    /// `?:`
    Choose,
    /// Keeps the value, as far as it can. For a vector, that is `convert_`.
    Cast,
    Reinterpret,
    Builtin(ExactFunction),
    /// `all` or `any`.
    Vote(Fold),
    Shuffle,
    VectorLoad,
    VectorStore,
    /// As a `uint`, since the width of `size_t` varies.
    WorkItem(Query, usize),
    Call(FunctionId),
    /// If its type is not void, its result is used, and so no other work-item may touch the place.
    Atomic(Atomic),
    /// An atomic on what a sub-group reduces its values to, which comes to the same for any size of sub-group.
    SubGroupAtomic(Fold),
    Collective(Collective),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Xor,
    Or,
    Both,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    NumGroups,
    GlobalOffset,
}

/// An operation whose order does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Add,
    Min,
    Max,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Fold(Fold),
    Subtract,
    Increment,
    Decrement,
    Exchange,
    CompareExchange,
}

/// The whole work-group must reach it together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collective {
    Reduce(Fold),
    InclusiveScan(Fold),
    ExclusiveScan(Fold),
    /// From the work-group's last item.
    Broadcast,
    /// A sub-group's inclusive sum less its exclusive one, which is the operand.
    SubGroupScans,
}

impl Binary {
    /// Each with its sign, its precedence, and its name among the built-ins.
    const TABLE: [(Self, &str, u8, &str); 18] = [
        (Self::Multiply, "*", 10, "multiply"),
        (Self::Divide, "/", 10, "divide"),
        (Self::Remainder, "%", 10, "remainder"),
        (Self::Add, "+", 9, "add"),
        (Self::Subtract, "-", 9, "subtract"),
        (Self::ShiftLeft, "<<", 8, "shift_left"),
        (Self::ShiftRight, ">>", 8, "shift_right"),
        (Self::Less, "<", 7, "less"),
        (Self::LessEqual, "<=", 7, "less_equal"),
        (Self::Greater, ">", 7, "greater"),
        (Self::GreaterEqual, ">=", 7, "greater_equal"),
        (Self::Equal, "==", 6, "equal"),
        (Self::NotEqual, "!=", 6, "not_equal"),
        (Self::And, "&", 5, "and"),
        (Self::Xor, "^", 4, "xor"),
        (Self::Or, "|", 3, "or"),
        (Self::Both, "&&", 2, "and"),
        (Self::Either, "||", 1, "or"),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::TABLE.iter().map(|row| row.0)
    }

    pub fn sign(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn precedence(self) -> u8 {
        Self::TABLE[self as usize].2
    }

    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize].3
    }

    pub fn is_comparison(self) -> bool {
        matches!(self.precedence(), 6 | 7)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::Both | Self::Either)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    /// The type that the operation is carried out in.
    pub fn working_type(self, left: Numeric, right: Numeric) -> Numeric {
        if self.is_shift() { left.promoted() } else { left.common(right) }
    }
}

impl Fold {
    pub const ALL: [Self; 6] = [Self::Add, Self::Min, Self::Max, Self::And, Self::Or, Self::Xor];

    pub fn name(self) -> &'static str {
        ["add", "min", "max", "and", "or", "xor"][self as usize]
    }
}

impl Expr {
    pub fn new(ty: impl Into<Ty>, op: Op, operands: impl Into<Vec<Self>>) -> Self {
        Self { ty: ty.into(), op, operands: operands.into() }
    }

    /// In every lane.
    pub fn literal(number: Numeric, bits: u64) -> Self {
        Self::new(number.lane(), Op::Literal(number.scalar.wrap(bits)), []).splat(number.width)
    }

    /// The nearest value of that type, or for an integer the low bits.
    pub fn whole(number: Numeric, value: i64) -> Self {
        Self::literal(number, number.scalar.whole(value))
    }

    pub fn int(value: usize) -> Self {
        Self::literal(Numeric::INT, value as u64)
    }

    /// Its type, which its maker knows to be a number.
    pub fn number(&self) -> Numeric {
        self.ty.number().unwrap_or(Numeric::INT)
    }

    pub fn splat(self, width: usize) -> Self {
        if width == 1 { self } else { Self::new(Numeric { width, ..self.number() }, Op::Compose, [self]) }
    }

    pub fn cast(self, to: Scalar) -> Self {
        let from = self.number();
        match self.op {
            _ if from.scalar == to => self,
            Op::Literal(bits) if !from.is_float() => {
                Self::whole(from.of(to), from.scalar.integer(bits) as i64)
            }
            _ => Self::new(from.of(to), Op::Cast, [self]),
        }
    }

    /// `to` has the same size.
    pub fn reinterpret(self, to: Scalar) -> Self {
        let from = self.number();
        if from.scalar == to { self } else { Self::new(from.of(to), Op::Reinterpret, [self]) }
    }

    pub fn unary(self, op: Unary) -> Self {
        let ty = if op == Unary::Not { self.number().truth() } else { self.number().promoted() };
        Self::new(ty, Op::Unary(op), [self])
    }

    /// Beside a vector, the other operand has the same lanes, or is one such lane.
    pub fn binary(self, op: Binary, right: Self) -> Self {
        let working = op.working_type(self.number(), right.number());
        let ty = if op.is_comparison() || op.is_logical() { working.truth() } else { working };
        Self::new(ty, Op::Binary(op), [self, right])
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        let numbers = then.ty.number().zip(otherwise.ty.number());
        let ty = numbers.map_or_else(|| then.ty.clone(), |(a, b)| a.common(b).into());
        Self::new(ty, Op::Choose, [self, then, otherwise])
    }

    /// The arguments have the types that the function asks for, all of one width.
    pub fn builtin(function: ExactFunction, arguments: Vec<Self>) -> Self {
        let width = arguments[0].number().width;
        Self::new(Numeric { scalar: function.result(width), width }, Op::Builtin(function), arguments)
    }

    pub fn index(self, at: Self) -> Self {
        Self::new(self.ty.element().cloned().unwrap_or(Ty::Void), Op::Index, [self, at])
    }

    pub fn swizzle(self, lanes: Vec<usize>) -> Self {
        Self::new(Numeric { width: lanes.len(), ..self.number() }, Op::Swizzle(lanes), [self])
    }

    /// Whether it names memory.
    pub fn is_place(&self) -> bool {
        match self.op {
            Op::Variable(_) | Op::Index | Op::Member(_) => true,
            Op::Swizzle(_) => self.operands[0].is_place(),
            _ => false,
        }
    }

    /// Visits it before its operands.
    pub fn each<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.each(visit));
    }

    /// Visits it after its operands.
    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.operands.iter_mut().for_each(|operand| operand.each_mut(visit));
        visit(self);
    }

    /// Tells it from every other node, for as long as its tree is neither changed nor moved.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}
