//! What a seed favours. Kernels that each use a few features heavily find more than ones that use all a little.

use super::grammar::{Condition, GRAMMAR};
use crate::source::dice::Dice;
use crate::source::fuzz::tree::{KernelDialect, Numeric, Range};
use crate::value::Scalar::{self, Char, Int, Long, Short, Uchar, Uint, Ulong, Ushort};

pub const INTEGERS: [Scalar; 8] = [Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong];
const WIDTHS: [usize; 10] = [2, 2, 3, 3, 4, 4, 4, 4, 8, 16];

pub struct Style {
    pub dialect: KernelDialect,
    pub has_barriers: bool,
    /// For each section of the grammar.
    pub weights: Vec<usize>,
    integers: [Scalar; 3],
    /// In percent, of the types that are drawn.
    pub floats: usize,
    pub vectors: usize,
    /// In percent, of an idiom's operators and repeated operands, those that are changed.
    pub near_misses: usize,
    /// In percent, of the pieces, those that are one expression.
    pub expressions: usize,
}

impl Style {
    pub fn new(dialect: KernelDialect, dice: &mut Dice) -> Self {
        let weights = GRAMMAR.sections.iter().map(|section| {
            let is_topic = section.conditions.contains(&Condition::Topic);
            section.weight * if is_topic { dice.pick(&[0, 1, 1, 2, 6]) } else { 2 }
        });
        let weights = weights.collect();
        let has_barriers =
            matches!(dialect, KernelDialect::WorkGroup | KernelDialect::SubGroup) || dice.one_in(8);
        let integer = |_| {
            if dice.one_in(3) {
                dice.pick(&INTEGERS)
            } else {
                dice.pick(&[Int, Int, Int, Uint, Uint, Uint, Uint, Long, Ulong])
            }
        };
        Self {
            dialect,
            has_barriers,
            weights,
            integers: std::array::from_fn(integer),
            floats: if dialect == KernelDialect::Double { 50 } else { dice.pick(&[0, 0, 0, 0, 15, 50]) },
            vectors: dice.pick(&[0, 0, 0, 0, 25, 90]),
            near_misses: dice.pick(&[0, 3, 10]),
            expressions: dice.pick(&[0, 0, 0, 70, 100, 100, 100]),
        }
    }

    pub fn float(&self, dice: &mut Dice) -> Scalar {
        if self.dialect == KernelDialect::Double && !dice.one_in(3) { Scalar::Double } else { Scalar::Float }
    }

    pub fn integer(&self, dice: &mut Dice) -> Scalar {
        dice.pick(&self.integers)
    }

    pub fn scalar(&self, dice: &mut Dice) -> Numeric {
        Numeric::scalar(if dice.percent(self.floats) { self.float(dice) } else { self.integer(dice) })
    }

    pub fn number(&self, dice: &mut Dice) -> Numeric {
        let scalar = self.scalar(dice);
        if dice.percent(self.vectors) { vector(scalar, dice) } else { scalar }
    }
}

/// The widest of the widest types take a compiler long, and show nothing new.
pub fn vector(of: Numeric, dice: &mut Dice) -> Numeric {
    Numeric { width: dice.pick(&WIDTHS).min(64 / of.scalar.size()), ..of }
}

/// Sizes that fill a device's vectors, and sizes that leave a remainder.
pub fn range(style: &Style, dice: &mut Dice) -> Range {
    let is_straight = style.expressions == 100 && !style.has_barriers;
    let (dimensions, local) = match dice.below(12) {
        // A CPU driver then has no loop over work-items to optimise, and takes half the time.
        _ if is_straight && dice.one_in(2) => (1, [1; 3]),
        0 => (3, dice.pick(&[[2, 2, 2], [3, 1, 2], [4, 2, 2], [1, 3, 5], [8, 2, 2]])),
        3..=7 if !style.has_barriers => (1, [1; 3]),
        1 | 2 => {
            (2, dice.pick(&[[2, 2, 1], [4, 4, 1], [8, 2, 1], [5, 3, 1], [1, 7, 1], [16, 2, 1], [9, 3, 1]]))
        }
        _ => (1, [dice.pick(&[1, 2, 3, 4, 5, 7, 8, 8, 12, 16, 16, 19, 24, 32, 32, 40, 64]), 1, 1]),
    };
    let mut range = Range { dimensions, local, groups: [1; 3], offset: [0; 3] };
    for _ in 0..Range::MOST_ITEMS {
        let mut larger = range;
        larger.groups[dice.below(dimensions)] += 1;
        if range.items() < 32 && larger.items() <= Range::MOST_ITEMS {
            range = larger;
        }
    }
    if dice.one_in(8) {
        range.offset[..dimensions].fill_with(|| dice.pick(&[0, 1, 5, 64, 1000]));
    }
    range
}
