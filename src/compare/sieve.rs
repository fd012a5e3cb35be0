//! A short cut for any function whose rows are single values. It takes a block's answers before they
//! are loosened, and only ever says that a row is plainly right. Any other gets the whole judgement.

use std::hint::select_unpredictable;

use super::ruling::Judge;
use super::screen::BLOCK;
use super::table::{DistinctForm, Table};
use super::tally::Tally;
use crate::plan::Answer;
use crate::value::{FloatFormat, Scalar};

/// Holds a block's values, to save allocations.
pub struct Sieve<'a> {
    judge: &'a Judge<'a>,
    /// Row after row.
    inputs: Vec<u64>,
    answers: Vec<Answer>,
}

impl<'a> Sieve<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Option<Self> {
        let mut columns = judge.sweep.inputs.iter().chain(&judge.sweep.outputs);
        let applies = columns.all(|column| column.lanes == 1)
            && !judge.sweep.oracle.may_leave_rows_open(&judge.arithmetic);
        applies.then(|| Self {
            judge,
            inputs: vec![0; BLOCK * judge.inputs.len()],
            answers: vec![Answer::Anything; BLOCK],
        })
    }

    /// For each row of a block, whether all of its results are right, and none can be among the worst.
    /// The block begins at `start` in the batch, and at `first_row` in the sweep.
    pub fn sift(
        &mut self,
        inputs: &Table,
        (start, first_row): (usize, u64),
        forms: &[DistinctForm],
        tally: &Tally,
    ) -> [bool; BLOCK] {
        let Judge { sweep, arithmetic, outputs, .. } = self.judge;
        let is_notable = |error, limit, at| tally.rank_of(error, limit, first_row + at as u64).is_some();
        let mut passes = [true; BLOCK];
        for (at, column) in sweep.inputs.iter().enumerate() {
            let values = inputs.block(at, start);
            self.inputs.chunks_exact_mut(sweep.inputs.len()).zip(&values).for_each(|(row, &it)| row[at] = it);
            // A signalling NaN leaves the result open, and such a row is not counted.
            if let Some(format) = column.scalar.float_format() {
                passes.iter_mut().zip(&values).for_each(|(passes, &it)| *passes &= !format.is_signalling(it));
            }
        }
        for kin in forms.chunk_by(|a, b| sweep.forms[a.form].family == sweep.forms[b.form].family) {
            let family = sweep.forms[kin[0].form].family;
            for (output, column) in outputs.iter().enumerate() {
                sweep.oracle.strict_answers(family, arithmetic, &self.inputs, output, &mut self.answers);
                for results in kin.iter().map(|it| it.outputs.block(output, start)) {
                    let rows = (&self.answers[..], &results, &mut passes);
                    // The common types get loops of their own.
                    match column.scalar {
                        Scalar::Float => strike_out(Scalar::Float, rows, is_notable),
                        Scalar::Double => strike_out(Scalar::Double, rows, is_notable),
                        other => strike_out(other, rows, is_notable),
                    }
                }
            }
        }
        passes
    }
}

#[inline(always)]
fn strike_out(
    scalar: Scalar,
    (answers, results, passes): (&[Answer], &[u64; BLOCK], &mut [bool; BLOCK]),
    is_notable: impl Fn(f64, f64, usize) -> bool,
) {
    for (at, ((passes, answer), &actual)) in passes.iter_mut().zip(answers).zip(results).enumerate() {
        *passes &= match (answer, scalar.float_format()) {
            (Answer::Near(near), Some(format)) => {
                let error = plain_error(near.estimate, format, actual);
                (error + near.doubt <= near.limit) & !is_notable(error, near.limit, at)
            }
            (Answer::Anything, _) => false,
            _ => answer.may_be(scalar, actual),
        };
    }
}

/// The error in ULP, or NaN where that needs care: near a power of two, the ULP may be half of the gap.
#[inline(always)]
fn plain_error(estimate: f64, format: FloatFormat, actual: u64) -> f64 {
    const FRACTION: u64 = (1 << 52) - 1;
    /// More than any estimate's doubt.
    const MARGIN: u64 = 64;
    let (bits, result) = (estimate.to_bits(), format.widen(actual));
    let (error, is_sound) = match format {
        // A tiny double's gap is subnormal, and some processors are slow to work with those.
        FloatFormat::Double => (actual.abs_diff(bits) as i64 as f64, actual ^ bits <= FRACTION),
        _ => {
            let error = (result - estimate).abs() / format.gap_at(estimate);
            (error, error.is_finite())
        }
    };
    let is_clear = is_sound & (bits & FRACTION > MARGIN);
    let is_same = (result == estimate) | (result.is_infinite() && actual == format.narrow(estimate));
    select_unpredictable(is_same, 0.0, select_unpredictable(is_clear, error, f64::NAN))
}
