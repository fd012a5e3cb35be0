//! A formula that names an output, which holds one of several integers. It is worked out for each.

use std::sync::Arc;

use super::argument::{self, ArgumentKind, ArgumentLine, ArgumentScope, MOST_OPERANDS};
use super::values::{DataOrigin, names_in};
use super::words::{KeyLine, ValueResult};
use crate::format::context::Context;
use crate::plan::{Choice, Data, Dependence, Expected, ObjectId};
use crate::value::Scalar;

/// An output whose one value the device may choose.
#[derive(Clone)]
pub struct OpenValue {
    pub index: u32,
    scalar: Scalar,
    names: Vec<String>,
    candidates: Vec<u64>,
}

/// What an output must hold for each choice.
pub struct Variants {
    pub open: OpenValue,
    expected: Vec<Arc<Expected>>,
}

impl OpenValue {
    pub fn of(line: &ArgumentLine, scope: ArgumentScope) -> Option<Self> {
        let ArgumentKind::Memory(memory) = &line.kind else { return None };
        let Expected { data, .. } = &memory.values;
        let (lane, first) =
            data.iter().next().filter(|it| data.value_count() == 1 && !it.0.scalar.is_float())?;
        let Some(Choice::Also(others)) = memory.values.choice_at(0) else { return None };
        let names = scope.with_inputs(&[(line.index, None)]).operands().pop()?.names;
        Some(Self {
            index: line.index,
            scalar: lane.scalar,
            names,
            candidates: [&[first], &others[..]].concat(),
        })
    }

    pub fn is_named_in(&self, entry: &KeyLine) -> bool {
        let formula = entry.value().split_once('=').map_or("", |it| it.1);
        names_in(formula).any(|(name, _)| self.names.iter().any(|own| own == name))
    }

    /// The line is that of the first choice.
    pub fn parse(
        &self,
        context: &mut Context,
        scope: ArgumentScope,
        entry: &KeyLine,
    ) -> ValueResult<(ArgumentLine, Variants)> {
        let mut parse = |bits| {
            let own = (self.index, Some(Data::of(self.scalar, 1, [bits])));
            let inputs =
                Vec::from_iter([own].into_iter().chain(scope.inputs.iter().take(MOST_OPERANDS).cloned()));
            argument::parse(context, scope.with_inputs(&inputs), entry)
        };
        let (mut first, mut expected) = (parse(self.candidates[0])?, Vec::new());
        if let ArgumentKind::Memory(own) = &mut first.kind
            && let DataOrigin::Formula(calculated) = &mut own.origin
        {
            calculated.inputs.retain(|input| input.label != self.names[0]);
            for &bits in &self.candidates {
                if let ArgumentKind::Memory(other) = parse(bits)?.kind
                    && let DataOrigin::Formula(needs) = other.origin
                {
                    calculated.subnormal.extend(needs.subnormal);
                    calculated.subnormal.dedup();
                    expected.push(Arc::new(other.values));
                }
            }
        }
        Ok((first, Variants { open: self.clone(), expected }))
    }
}

impl Variants {
    /// `first` is the output's own expectation, which is that of the first choice.
    pub fn depending_on(mut self, on: ObjectId, first: &Arc<Expected>) -> Option<Dependence> {
        *self.expected.first_mut()? = first.clone();
        let OpenValue { scalar, mut names, candidates, .. } = self.open;
        let variants = Vec::from_iter(candidates.into_iter().zip(self.expected));
        Some(Dependence { on, choice: (names.swap_remove(0), scalar), variants })
    }
}
