//! The state of a kernel that is being made, and the choice of an idiom for a hole. A method gives
//! `None` where what is asked cannot be had with the types in hand, and its caller tries something else.

use super::frame::{Fillings, Frame};
use super::grammar::{Condition, GRAMMAR};
use super::idiom::{IdiomClause, IdiomWord};
use super::style::Style;
use crate::source::dice::Dice;
use crate::source::fuzz::tree::{
    AddressSpace, Expr, Home, KernelDialect, KernelTree, LabelId, Numeric, Stmt, VariableId,
};
use crate::value::Scalar;

/// Levels of expression idioms and of blocks.
const DEEPEST_TERM: usize = 2;
const DEEPEST_BLOCK: usize = 2;
const TRIES: usize = 4;

pub struct Composer {
    pub dice: Dice,
    pub style: Style,
    pub work: Work,
    pub term_depth: usize,
    pub last_lanes: Vec<usize>,
}

/// All that is taken back if a piece cannot be made defined.
#[derive(Clone)]
pub struct Work {
    pub kernel: KernelTree,
    pub frame: Frame,
    /// While a helper is made, those that will call it.
    pub callers: Vec<Frame>,
    /// Buffers that have room for more columns, each with how many are taken.
    pub open_buffers: Vec<(VariableId, usize)>,
    /// The inputs that nothing before this piece has read, so that their values may still change.
    pub fresh: Vec<InputColumn>,
    /// Where this piece's work-items share their data.
    pub sharing: AddressSpace,
    pub labels: usize,
}

/// One element for each work-item, from `start` on.
#[derive(Clone, Copy)]
pub struct InputColumn {
    pub buffer: VariableId,
    pub start: usize,
}

impl Composer {
    pub fn is_in_kernel(&self) -> bool {
        self.work.callers.is_empty()
    }

    pub fn label(&mut self) -> LabelId {
        self.work.labels += 1;
        LabelId(self.work.labels)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.dice.pick(choices))
    }

    fn meets(&self, condition: Condition, theme: Numeric) -> bool {
        let position = &self.work.frame.position;
        match condition {
            Condition::Integer => !theme.is_float(),
            Condition::Float => theme.is_float(),
            Condition::Double => theme.scalar == Scalar::Double,
            Condition::Scalar => !theme.is_vector(),
            Condition::Vector => theme.is_vector(),
            Condition::WithFloats => self.style.floats > 0,
            Condition::WithVectors => self.style.vectors > 0,
            Condition::Together => self.style.has_barriers && !position.is_apart,
            Condition::Shallow if self.term_depth > 0 => self.term_depth < DEEPEST_TERM,
            Condition::Shallow => position.depth < DEEPEST_BLOCK,
            Condition::WorkGroup => self.style.dialect == KernelDialect::WorkGroup,
            Condition::SubGroup => self.style.dialect == KernelDialect::SubGroup,
            Condition::Topic => true,
        }
    }

    /// Lets `expand` try idioms for the hole, each with names of its own, until one can be had.
    pub fn fill<T>(
        &mut self,
        hole: IdiomWord,
        theme: Numeric,
        mut expand: impl FnMut(&mut Self, &'static [IdiomClause], &mut Fillings) -> Option<T>,
    ) -> Option<T> {
        let fits =
            |&&index: &&usize| GRAMMAR.sections[index].conditions.iter().all(|&it| self.meets(it, theme));
        // A section that the seed leaves out is the last resort.
        let weighed =
            GRAMMAR.holes.get(hole)?.iter().filter(fits).map(|&it| (it, 1 + 100 * self.style.weights[it]));
        let sections = Vec::from_iter(weighed);
        (0..TRIES).find_map(|_| {
            let section = &GRAMMAR.sections[self.dice.weighted(&sections)?];
            let idiom = &section.idioms[self.dice.below(section.idioms.len())];
            expand(
                self,
                idiom,
                &mut Fillings { outer_variables: self.work.frame.scoped.len(), ..Fillings::new(theme) },
            )
        })
    }

    /// Declares a private variable at the top of the frame. `make` sees only what is declared there.
    pub fn lasting(
        &mut self,
        stem: IdiomWord,
        make: impl FnOnce(&mut Self) -> Option<Expr>,
    ) -> Option<VariableId> {
        let value = self.at_top(make)?;
        let id = self.private(stem, &value);
        self.work.frame.prelude.push(Stmt::Declare(id, Some(value)));
        self.work.frame.lasting.push(id);
        Some(id)
    }

    pub fn at_top<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let scoped = std::mem::take(&mut self.work.frame.scoped);
        let made = make(self);
        self.work.frame.scoped = scoped;
        made
    }

    pub fn private(&mut self, stem: IdiomWord, like: &Expr) -> VariableId {
        self.work.kernel.add(stem, like.ty.clone(), Home::Private, Vec::new())
    }

    /// What only the kernel can make. A helper gets it as a new parameter.
    pub fn imported(
        &mut self,
        stem: IdiomWord,
        make: impl FnOnce(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let Some(caller) = self.work.callers.pop() else { return make(self) };
        let own = std::mem::replace(&mut self.work.frame, caller);
        let argument = make(self);
        self.work.callers.push(std::mem::replace(&mut self.work.frame, own));
        let argument = argument?;
        let id = self.private(stem, &argument);
        self.work.frame.parameters.push((id, argument));
        Some(self.work.kernel.read(id))
    }
}
