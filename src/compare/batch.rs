//! Judges one batch of a sweep, on every core. Results that are identical are judged once.

use rayon::prelude::*;

use super::ruling::{Borderline, Judge, Ruling, SweepRow};
use super::screen::{BLOCK, Floats, sift};
use super::tally::{Sample, Tally};
use crate::plan::{Answer, Arithmetic, Batch, Column, Screen, Sweep};

const CHUNK_ROWS: usize = 8192;
/// So many wrong results in a chunk are made sure of. The precise reference is a thousand times slower.
const MOST_SETTLED_FAILURES: u64 = 2;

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
        (form, Table(columns.map(|(at, &it)| (it, &bytes[batch.form_output(at, form)])).collect()))
    };
    let distinct: Vec<_> = (0..twins.len()).filter(|&form| twins[form] == form).map(outputs_of).collect();
    let chunk = Chunk { judge: &judge, results, inputs: &inputs, distinct: &distinct, earlier: tally };
    let starts = (0..batch.rows).into_par_iter().step_by(CHUNK_ROWS);
    let tallies: Vec<Tally> =
        starts.map(|start| chunk.judge(start..batch.rows.min(start + CHUNK_ROWS))).collect();
    tallies.into_iter().for_each(|later| tally.absorb(later));
}

struct Chunk<'a> {
    judge: &'a Judge<'a>,
    results: &'a Results<'a>,
    inputs: &'a Table<'a>,
    distinct: &'a [(usize, Table<'a>)],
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
        while let Some(at) = self.next_row(screen.as_ref(), &mut blocks, &mut waiting, &mut tally) {
            let number = results.first_row + at as u64;
            let is_echo = number < results.echoing && at >= Sweep::ECHO && self.inputs.echoes(at);
            if is_echo && self.distinct.iter().all(|(_, outputs)| outputs.echoes(at)) {
                continue;
            }
            self.inputs.load(at, &mut inputs);
            let (mut last, mut is_judged, mut is_wrong) = (None, false, false);
            for (form, outputs) in self.distinct {
                let family = judge.sweep.forms[*form].family;
                std::mem::swap(&mut actual, &mut previous);
                outputs.load(at, &mut actual);
                match last {
                    Some((known, Ruling::Right | Ruling::Excused))
                        if known == family && actual.iter().eq(&previous) =>
                    {
                        continue;
                    }
                    Some((known, _)) if known == family => {}
                    _ => judge.answer(family, &inputs, &mut answers),
                }
                is_judged |= answers.iter().any(|answer| !matches!(answer, Answer::Anything));
                let has_failed = self.earlier.wrong_inputs + tally.wrong_inputs >= MOST_SETTLED_FAILURES;
                let row = SweepRow { family, inputs: &inputs, answers: &answers };
                let ruling = judge.rule(
                    row,
                    &actual,
                    if has_failed { Borderline::Estimate } else { Borderline::Settle },
                );
                last = Some((family, ruling));
                let sample = |output: usize| Sample {
                    row: number,
                    form: *form,
                    output,
                    inputs: inputs.clone(),
                    answer: answers[output],
                    actual: actual[output],
                };
                if let Ruling::Wrong { output } = ruling {
                    is_wrong = true;
                    tally.note_wrong(*form, &answers[output], results.twins, || sample(output));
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
            tally.inputs += u64::from(is_judged);
            tally.wrong_inputs += u64::from(is_wrong);
        }
        tally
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
                let results = self.distinct.iter().map(|(_, outputs)| outputs.floats(start));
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
