//! Why a kernel has no one right result.

use crate::source::fuzz::tree::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An operation's result is undefined, or differs between lawful devices.
    Open,
    OutOfBounds,
    /// A read of bytes that hold no value, or of a NaN's bits.
    Unset,
    Race,
    /// Only a part of a work-group has reached a barrier or a collective function.
    Divergence,
    /// It runs too long, or leaves a function without a result.
    Runaway,
}

#[derive(Clone, Copy, Debug)]
pub struct Undefined {
    pub kind: FaultKind,
    /// The [`Expr::identity`] of the node, if one is to blame.
    pub at: Option<usize>,
    pub items: ItemSet,
}

/// A set of work-items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemSet(pub u64);

impl Undefined {
    pub(super) fn of(expr: &Expr, kind: FaultKind, items: ItemSet) -> Self {
        Self { kind, at: Some(expr.identity()), items }
    }
}

impl ItemSet {
    pub fn first(count: usize) -> Self {
        Self(u64::MAX >> (64 - count))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    pub fn filter(self, mut test: impl FnMut(usize) -> bool) -> Self {
        Self(self.iter().fold(0, |set, item| set | u64::from(test(item)) << item))
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}
