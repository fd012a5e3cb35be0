//! Judges one batch of a sweep, on every core. Results that are identical are judged once.
//!
//! Every batch is a whole number of units of [`Sweep::ROW_UNIT`] rows, and no ruling depends on a row
//! outside its own unit. So counts and fingerprints are the same for any batch size and thread count.

use rayon::prelude::*;

use super::fingerprint::{Fingerprint, FormWeight};
use super::ruling::{ClearMiss, Judge, Ruling, SweepRow};
use super::screen::{BLOCK, Floats, sift};
use super::tally::{Sample, Tally};
use crate::plan::{Answer, Arithmetic, Batch, Column, Screen, Sweep};

const CHUNK_ROWS: usize = 6 * Sweep::ROW_UNIT;

/// A batch that has been through the device.
pub struct Results<'a> {
    pub batch: &'a Batch,
    pub bytes: &'a [u8],
    pub first_row: u64,
    /// As in [`crate::plan::Rows`].
    pub echoing: u64,
    /// For each form, the first that gave the very same bytes. Only those forms' bytes are there.
    pub twins: &'a [usize],
}

/// The bytes of some columns.
struct Table<'a>(Vec<(Column, &'a [u8])>);

impl Table<'_> {
    #[inline]
    fn load(&self, row: usize, values: &mut [u64]) {
        let mut values = values.iter_mut();
        for (Column { scalar, lanes, .. }, bytes) in &self.0 {
            for (at, value) in (row * lanes..(row + 1) * lanes).zip(&mut values) {
                *value = scalar.load(&bytes[at * scalar.size()..]);
            }
        }
    }

    /// For a lone column of floats.
    fn floats(&self, first_row: usize) -> &Floats {
        &self.0[0].1.as_chunks().0.as_chunks().0[first_row / BLOCK]
    }

    /// For columns of one lane, which are the only ones that echo.
    #[inline]
    fn echoes(&self, row: usize) -> bool {
        self.0.iter().all(|(Column { scalar, .. }, bytes)| {
            let value = |row: usize| scalar.load(&bytes[row * scalar.size()..]);
            value(row) == value(row - Sweep::ECHO)
        })
    }
}

pub fn judge_batch(sweep: &Sweep, arithmetic: Arithmetic, results: &Results, tally: &mut Tally) {
    let Results { batch, bytes, twins, .. } = *results;
    let judge = Judge::new(sweep, arithmetic);
    let inputs =
        Table(sweep.inputs.iter().enumerate().map(|(at, &it)| (it, &bytes[batch.input(at)])).collect());
    let outputs_of = |form| {
        let columns = sweep.outputs.iter().enumerate();
        let outputs = Table(columns.map(|(at, &it)| (it, &bytes[batch.form_output(at, form)])).collect());
        DistinctForm {
            form,
            weight: FormWeight::of((0..twins.len()).filter(|&it| twins[it] == form)),
            outputs,
        }
    };
    let distinct: Vec<_> = (0..twins.len()).filter(|&form| twins[form] == form).map(outputs_of).collect();
    let chunk = Chunk { judge: &judge, results, inputs: &inputs, distinct: &distinct, earlier: tally };
    let starts = (0..batch.rows).into_par_iter().step_by(CHUNK_ROWS);
    let tallies: Vec<Tally> =
        starts.map(|start| chunk.judge(start..batch.rows.min(start + CHUNK_ROWS))).collect();
    tallies.into_iter().for_each(|later| tally.absorb(later));
}

/// The results of a form, which stand for those of its twins too.
struct DistinctForm<'a> {
    form: usize,
    weight: FormWeight,
    outputs: Table<'a>,
}

struct Chunk<'a> {
    judge: &'a Judge<'a>,
    results: &'a Results<'a>,
    inputs: &'a Table<'a>,
    distinct: &'a [DistinctForm<'a>],
    earlier: &'a Tally,
}

impl Chunk<'_> {
    fn judge(&self, rows: std::ops::Range<usize>) -> Tally {
        let Self { judge, results, .. } = *self;
        let mut tally = self.earlier.sequel();
        let mut inputs = vec![0; judge.inputs.len()];
        let mut answers = vec![Answer::Anything; judge.outputs.len()];
        let [mut actual, mut previous] = [(); 2].map(|()| vec![0; judge.outputs.len()]);
        let screen = judge.sweep.oracle.screen(&judge.arithmetic);
        let mut blocks = rows.step_by(BLOCK);
        let mut waiting = Vec::new();
        // The precise reference is a thousand times slower, so it confirms one clear miss in a unit.
        let mut unit_with_miss = None;
        let mut last_wrong_rows = [None; Sweep::ECHO];
        while let Some(at) = self.next_row(screen.as_ref(), &mut blocks, &mut waiting, &mut tally) {
            let (number, unit) = (results.first_row + at as u64, at / Sweep::ROW_UNIT);
            let is_repeat = self.repeats_earlier_row(at);
            // A wrong repeat is no further input, but it is a further place.
            if is_repeat && last_wrong_rows[at % Sweep::ECHO] != Some(at - Sweep::ECHO) {
                continue;
            }
            let miss = if unit_with_miss == Some(unit) { ClearMiss::Believe } else { ClearMiss::Confirm };
            self.inputs.load(at, &mut inputs);
            let (mut last, mut is_judged, mut is_wrong) = (None, false, false);
            for DistinctForm { form, weight, outputs } in self.distinct {
                let family = judge.sweep.forms[*form].family;
                std::mem::swap(&mut actual, &mut previous);
                outputs.load(at, &mut actual);
                let kin = last.filter(|&(known, _)| known == family).map(|(_, ruling)| ruling);
                if kin.is_none() {
                    judge.answer(family, &inputs, &mut answers);
                    is_judged |= answers.iter().any(|answer| !matches!(answer, Answer::Anything));
                }
                let ruling = match kin.filter(|_| actual.iter().eq(&previous)) {
                    Some(Ruling::Right | Ruling::Excused) => continue,
                    Some(wrong) => wrong,
                    None => {
                        judge.rule(SweepRow { family, inputs: &inputs, answers: &answers }, &actual, miss)
                    }
                };
                last = Some((family, ruling));
                let sample = |output: usize| Sample {
                    row: number,
                    form: *form,
                    output,
                    inputs: inputs.clone(),
                    answer: answers[output],
                    actual: actual[output],
                };
                if let Ruling::Wrong(wrong) = ruling {
                    is_wrong = true;
                    for output in wrong.iter() {
                        let scalar = judge.outputs[output].scalar;
                        tally.fingerprint +=
                            Fingerprint::of(number, output, scalar, actual[output]).in_forms(*weight);
                        tally.note_wrong(*form, &answers[output], results.twins, || sample(output));
                        if matches!(answers[output], Answer::Near(_)) {
                            unit_with_miss = Some(unit);
                        }
                    }
                }
                for (output, answer) in answers.iter().enumerate().filter(|_| ruling != Ruling::Excused) {
                    if let (Answer::Near(near), Some(format)) =
                        (answer, judge.outputs[output].scalar.float_format())
                    {
                        tally.note_error(near.error(format, actual[output]), near.limit, number, || {
                            sample(output)
                        });
                    }
                }
            }
            if is_wrong {
                last_wrong_rows[at % Sweep::ECHO] = Some(at);
            }
            tally.inputs += u64::from(is_judged && !is_repeat);
            tally.wrong_inputs += u64::from(is_wrong && !is_repeat);
        }
        tally
    }

    /// Whether a row has the inputs and the results of the one [`Sweep::ECHO`] rows earlier in its unit.
    #[inline]
    fn repeats_earlier_row(&self, at: usize) -> bool {
        self.results.first_row + (at as u64) < self.results.echoing
            && at % Sweep::ROW_UNIT >= Sweep::ECHO
            && self.inputs.echoes(at)
            && self.distinct.iter().all(|it| it.outputs.echoes(at))
    }

    /// The next row that the screen does not pass. Those that it does are only counted.
    fn next_row(
        &self,
        screen: Option<&Screen>,
        blocks: &mut impl Iterator<Item = usize>,
        waiting: &mut Vec<usize>,
        tally: &mut Tally,
    ) -> Option<usize> {
        while waiting.is_empty() {
            let start = blocks.next()?;
            let is_past_echoes = self.results.first_row + start as u64 >= self.results.echoing;
            let passes = screen.filter(|_| is_past_echoes).map_or([false; BLOCK], |screen| {
                let results = self.distinct.iter().map(|it| it.outputs.floats(start));
                sift(screen, self.inputs.floats(start), results, tally.notable_error(screen.limit))
            });
            if passes != [true; BLOCK] {
                waiting.extend((start..start + BLOCK).rev().filter(|at| !passes[at - start]));
            }
            tally.inputs += (BLOCK - waiting.len()) as u64;
        }
        waiting.pop()
    }
}
