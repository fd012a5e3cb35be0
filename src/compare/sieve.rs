//! A short cut for any function whose rows are single values. It takes a block's answers before they
//! are loosened, and only ever says that a row is plainly right. Any other gets the whole judgement.

use super::ruling::Judge;
use super::screen::BLOCK;
use super::table::{DistinctForm, Table};
use super::tally::Tally;
use crate::plan::Answer;
use crate::value::Scalar;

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
        columns.all(|column| column.lanes == 1).then(|| Self {
            judge,
            inputs: vec![0; BLOCK * judge.inputs.len()],
            answers: vec![Answer::Anything; BLOCK],
        })
    }

    /// For each row from `start`, whether all of its results are right, and none can be among the worst.
    pub fn sift(
        &mut self,
        inputs: &Table,
        start: usize,
        forms: &[DistinctForm],
        tally: &Tally,
    ) -> [bool; BLOCK] {
        let Judge { sweep, arithmetic, outputs, .. } = self.judge;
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
                if !sweep.oracle.strict_answers(family, arithmetic, &self.inputs, output, &mut self.answers) {
                    return [false; BLOCK];
                }
                for results in kin.iter().map(|it| it.outputs.block(output, start)) {
                    let rows = (&self.answers[..], &results, &mut passes);
                    // The common types get loops of their own.
                    match column.scalar {
                        Scalar::Float => strike_out(Scalar::Float, rows, tally),
                        Scalar::Double => strike_out(Scalar::Double, rows, tally),
                        other => strike_out(other, rows, tally),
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
    tally: &Tally,
) {
    for ((passes, answer), &actual) in passes.iter_mut().zip(answers).zip(results) {
        *passes &= is_plain(answer, scalar, actual, tally);
    }
}

#[inline(always)]
fn is_plain(answer: &Answer, scalar: Scalar, actual: u64, tally: &Tally) -> bool {
    let (Answer::Near(near), Some(format)) = (answer, scalar.float_format()) else {
        return !matches!(answer, Answer::Anything) && answer.may_be(scalar, actual);
    };
    let (result, notable) = (format.widen(actual), tally.notable_error(near.limit));
    // This comes first because the gap of a tiny double is subnormal, which some processors are slow to multiply.
    if result == near.estimate || (result.is_infinite() && actual == format.narrow(near.estimate)) {
        return notable > 0.0 && 2.0 * near.doubt <= near.limit;
    }
    let most_ulp = (near.limit / 2.0 - near.doubt).min(notable);
    // At a power of two, the ULP may be half of the gap.
    let most_gaps = if near.estimate.to_bits() << 12 == 0 { most_ulp / 2.0 } else { most_ulp };
    (result - near.estimate).abs() < most_gaps * format.gap_at(near.estimate)
}
