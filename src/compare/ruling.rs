//! Rules on the results of one row in one form: first by the estimate, then allowing for flushed
//! subnormals, and where that leaves doubt, by the precise reference.

use crate::plan::{Answer, Arithmetic, Column, Family, Near, Sweep};
use crate::value::FloatFormat;

pub struct Judge<'a> {
    pub sweep: &'a Sweep,
    pub arithmetic: Arithmetic,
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
    /// Right only by a licence of the device's, so its error says nothing of accuracy.
    Excused,
    Wrong(OutputSet),
}

/// Some of a row's outputs, of which there are at most 64.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct OutputSet(u64);

impl OutputSet {
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let sets = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        sets.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

impl<'a> Judge<'a> {
    pub fn new(sweep: &'a Sweep, arithmetic: Arithmetic) -> Self {
        Self {
            sweep,
            arithmetic,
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
        let (mut wrong, mut otherwise) = (OutputSet::default(), Ruling::Right);
        for (output, &actual) in actual.iter().enumerate() {
            if self.is_plainly_right(row, output, actual) {
                continue;
            }
            if self.is_licensed(row, output, actual) {
                otherwise = Ruling::Excused;
            } else if !self.is_precisely_right(row, output, actual, miss) {
                wrong.0 |= 1 << output;
            }
        }
        if wrong == OutputSet::default() { otherwise } else { Ruling::Wrong(wrong) }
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
            && self.precise_error(row, output, format, actual).unwrap_or(least) <= near.limit
    }

    pub fn precise_error(
        &self,
        row: SweepRow,
        output: usize,
        format: FloatFormat,
        actual: u64,
    ) -> Option<f64> {
        Some(self.sweep.oracle.precise(row.family, row.inputs, output)?.error(format, actual))
    }

    /// Whether the result is a flushed one, or one that involves values that the device need not have.
    fn is_licensed(&self, row: SweepRow, output: usize, actual: u64) -> bool {
        let (column, answer) = (&self.outputs[output], row.answers[output]);
        let floats = || {
            let pairs = self.inputs.iter().zip(row.inputs);
            pairs.filter_map(|(column, &bits)| Some((column.scalar.float_format()?, bits)))
        };
        let is_absent = |(format, bits): (FloatFormat, u64)| {
            self.arithmetic.departures(format).lacks_inf_and_nan && !format.widen(bits).is_finite()
        };
        if matches!(answer, Answer::Bits(_)) {
            return false;
        }
        let Some(format) = column.scalar.float_format() else { return floats().any(is_absent) };
        let nearest = match answer {
            Answer::OneOf([first, ..], _) => first,
            Answer::Near(Near { estimate, .. }) => format.narrow(estimate),
            _ => 0,
        };
        // Where an operand may be flushed, the sign of a zero is undefined (7.5.3).
        let may_be_flushed = || {
            answer.reaches_subnormals(format)
                || (answer.may_be(column.scalar, actual ^ format.sign_bit())
                    && !self.arithmetic.flushings(&self.inputs, row.inputs).is_empty())
        };
        // Signalling NaNs are optional (7.2), so one may be taken for a quiet NaN or turn into one.
        let is_signalling = |(format, bits): (FloatFormat, u64)| {
            format.is_nan(bits) && bits & format.quiet_nan() != format.quiet_nan()
        };
        (format.widen(actual) == 0.0 && self.arithmetic.may_flush(column) && may_be_flushed())
            || (format.is_nan(actual) && self.inputs.len() <= 3 && floats().any(is_signalling))
            || floats().chain([(format, nearest)]).any(is_absent)
    }
}
