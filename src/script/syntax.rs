//! A script as a tree. Each expression keeps its text, which is what reports show.

use super::CType;

pub struct Helper<'s> {
    pub name: &'s str,
    pub result: CType,
    pub parameters: Vec<(&'s str, CType)>,
    pub body: CStatement<'s>,
}

pub enum CStatement<'s> {
    Block(Vec<Self>),
    Declare(Vec<CDeclaration<'s>>),
    Evaluate(Expression<'s>),
    If {
        condition: Expression<'s>,
        then: Box<Self>,
        otherwise: Option<Box<Self>>,
    },
    /// What a `for` has before its first `;` is in a block around this.
    Loop {
        condition: Expression<'s>,
        step: Option<Expression<'s>>,
        body: Box<Self>,
    },
    Continue,
    Return(Option<Expression<'s>>),
}

/// A variable, or with no name a compound literal. One with no initialiser starts as zeroes.
pub struct CDeclaration<'s> {
    pub name: &'s str,
    pub kind: CType,
    /// Of an array.
    pub length: Option<usize>,
    pub initialiser: CInitialiser<'s>,
}

/// The elements of an array, the members of a struct, or the one value.
type CInitialiser<'s> = Vec<Expression<'s>>;

pub struct Expression<'s> {
    pub text: &'s str,
    pub form: ExpressionForm<'s>,
}

pub enum ExpressionForm<'s> {
    Number(u64, CType),
    /// With its NUL.
    Text(Vec<u8>),
    Name(&'s str),
    Prefixed(Prefix, Box<Expression<'s>>),
    Binary(Arithmetical, Box<[Expression<'s>; 2]>),
    /// `||` if it is decided by true, and otherwise `&&`.
    Logical {
        is_decided_by: bool,
        sides: Box<[Expression<'s>; 2]>,
    },
    /// `x++` is `x += 1`, so its value must not be used.
    Assign(Option<Arithmetical>, Box<[Expression<'s>; 2]>),
    Choice(Box<[Expression<'s>; 3]>),
    Member(Box<Expression<'s>>, &'s str),
    Call(&'s str, Vec<Expression<'s>>),
    Literal(Box<CDeclaration<'s>>),
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Minus,
    Not,
    Complement,
    Contents,
    Address,
    SizeOf,
    Cast(CType),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetical {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Xor,
    Or,
}

impl Arithmetical {
    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal
        )
    }

    /// Both sides are of the type `kind`. `None` for a division by zero.
    pub fn apply(self, kind: CType, left: u64, right: u64) -> Option<u64> {
        let [a, b] =
            [left, right].map(|it| if kind.is_signed() { it.cast_signed().into() } else { i128::from(it) });
        let result = match self {
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b)?,
            Self::Remainder => a.checked_rem(b)?,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::ShiftLeft => a << (b & 63),
            Self::ShiftRight => a >> (b & 63),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::Or => a | b,
        };
        Some(kind.convert(result as u64))
    }
}
