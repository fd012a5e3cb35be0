//! Rules on the results of one row in one form: first by the estimate, then allowing for flushed
//! subnormals, and where that leaves doubt, by the precise reference.

use super::deadline::TimedReference;
use crate::plan::{Answer, Arithmetic, Column, Family, Near, Sweep};
use crate::value::FloatFormat;

pub struct Judge<'a> {
    pub sweep: &'a Sweep,
    pub arithmetic: Arithmetic,
    reference: &'a TimedReference,
    /// The column of each value in a row.
    pub inputs: Vec<Column>,
    pub outputs: Vec<Column>,
}

/// What a row's results were held against.
#[derive(Clone, Copy)]
pub struct SweepRow<'a> {
    pub family: Family,
    pub inputs: &'a [u64],
    pub answers: &'a [Answer],
}

/// What becomes of a result that the estimate puts clearly past its limit. One that the estimate
/// cannot decide always goes to the precise reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClearMiss {
    /// The precise reference is asked too, so that a flaw in the estimate raises no false alarm.
    Confirm,
    Believe,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Right,
    /// Right only because subnormals may be flushed or zeros lose their signs, so its error says nothing of accuracy.
    Excused,
    Wrong(IndexSet),
}

/// Some of a row's outputs or of a sweep's forms. There are fewer than 64 of each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct IndexSet(u64);

impl IndexSet {
    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    pub fn extend(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let sets = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        sets.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

impl<'a> Judge<'a> {
    pub fn new(sweep: &'a Sweep, arithmetic: Arithmetic, reference: &'a TimedReference) -> Self {
        Self {
            sweep,
            arithmetic,
            reference,
            inputs: Column::spread(&sweep.inputs),
            outputs: Column::spread(&sweep.outputs),
        }
    }

    #[inline]
    pub fn answer(&self, family: Family, inputs: &[u64], answers: &mut [Answer]) {
        for (output, answer) in answers.iter_mut().enumerate() {
            *answer = self.sweep.oracle.answer(family, &self.arithmetic, inputs, output);
        }
    }

    #[inline]
    pub fn rule(&self, row: SweepRow, actual: &[u64], miss: ClearMiss) -> Ruling {
        match (0..actual.len()).all(|output| self.is_plainly_right(row, output, actual[output])) {
            true => Ruling::Right,
            false => self.rule_with_care(row, actual, miss),
        }
    }

    #[cold]
    fn rule_with_care(&self, row: SweepRow, actual: &[u64], miss: ClearMiss) -> Ruling {
        let ruling = self.rule_on_operands(row, actual, miss);
        if matches!(ruling, Ruling::Wrong(_)) {
            for inputs in self.arithmetic.flushings(&self.inputs, row.inputs) {
                let mut answers = row.answers.to_vec();
                self.answer(row.family, &inputs, &mut answers);
                let flushed = SweepRow { inputs: &inputs, answers: &answers, ..row };
                if !matches!(self.rule_on_operands(flushed, actual, miss), Ruling::Wrong(_)) {
                    return Ruling::Excused;
                }
            }
        }
        ruling
    }

    /// Takes the operands as they stand in `row`.
    fn rule_on_operands(&self, row: SweepRow, actual: &[u64], miss: ClearMiss) -> Ruling {
        let (mut wrong, mut otherwise) = (IndexSet::default(), Ruling::Right);
        for (output, &actual) in actual.iter().enumerate() {
            if self.is_plainly_right(row, output, actual) {
                continue;
            }
            if self.is_licensed(row, output, actual) {
                otherwise = Ruling::Excused;
            } else if !self.is_precisely_right(row, output, actual, miss) {
                wrong.insert(output);
            }
        }
        if wrong.is_empty() { otherwise } else { Ruling::Wrong(wrong) }
    }

    #[inline]
    fn is_plainly_right(&self, row: SweepRow, output: usize, actual: u64) -> bool {
        let scalar = self.outputs[output].scalar;
        let (Answer::Near(near), Some(format)) = (row.answers[output], scalar.float_format()) else {
            return row.answers[output].may_be(scalar, actual);
        };
        // Most results are so close that not even a halved ULP could matter.
        2.0 * (near.error(format, actual) + near.doubt) <= near.limit
            || near.error_bounds(format, actual)[1] <= near.limit
    }

    fn is_precisely_right(&self, row: SweepRow, output: usize, actual: u64, miss: ClearMiss) -> bool {
        let (Answer::Near(near), Some(format)) =
            (row.answers[output], self.outputs[output].scalar.float_format())
        else {
            return false;
        };
        let [least, _] = near.error_bounds(format, actual);
        (least <= near.limit || miss == ClearMiss::Confirm)
            && self.precise_error(row, output, near, format, actual).unwrap_or(least) <= near.limit
    }

    pub fn precise_error(
        &self,
        row: SweepRow,
        output: usize,
        near: Near,
        format: FloatFormat,
        actual: u64,
    ) -> Option<f64> {
        let precise = self.reference.precise(self.sweep, row.family, row.inputs, output)?;
        Some(near.settled_error(precise, format, actual))
    }

    pub fn may_flush_an_operand(&self, inputs: &[u64]) -> bool {
        self.inputs.iter().zip(inputs).any(|(column, &bits)| self.arithmetic.may_flush_value(column, bits))
    }

    /// Whether the result is a zero that may come of flushing, or whose sign does not count.
    fn is_licensed(&self, row: SweepRow, output: usize, actual: u64) -> bool {
        let (column, answer) = (&self.outputs[output], row.answers[output]);
        let Some(format) = column.scalar.float_format().filter(|format| format.widen(actual) == 0.0) else {
            return false;
        };
        let may_flush = self.arithmetic.may_flush(column);
        // Where an operand may be flushed, the sign of a zero is undefined (7.5.3).
        let is_sign_free = self.arithmetic.ignores_sign_of(column, actual)
            || (may_flush && self.may_flush_an_operand(row.inputs));
        (may_flush && answer.reaches_subnormals(format))
            || (is_sign_free && answer.may_be(column.scalar, actual ^ format.sign_bit()))
    }
}
