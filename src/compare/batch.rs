//! Judges one batch of a sweep, on every core. Results that are identical are judged once.
//!
//! Every batch is a whole number of units of [`Sweep::ROW_UNIT`] rows, and no ruling depends on a row
//! outside its own unit. So counts and fingerprints are the same for any batch size and thread count.

use rayon::prelude::*;

use super::fingerprint::Fingerprint;
use super::ruling::{ClearMiss, IndexSet, Judge, Ruling, SweepRow};
use super::sample::Sample;
use super::screen::{BLOCK, sift};
use super::sieve::Sieve;
use super::table::{DistinctForm, Table};
use super::tally::{BrokenRule, Tally};
use crate::plan::{Answer, Arithmetic, Batch, Screen, Sweep, WrongCall};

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

pub fn judge_batch(sweep: &Sweep, arithmetic: Arithmetic, results: &Results, tally: &mut Tally) {
    let Results { batch, bytes, twins, .. } = *results;
    if tally.reference_failure().is_some() {
        return;
    }
    let judge = Judge::new(sweep, arithmetic, &tally.reference);
    let inputs =
        Table(sweep.inputs.iter().enumerate().map(|(at, &it)| (it, &bytes[batch.input(at)])).collect());
    let outputs_of = |form| {
        let columns = sweep.outputs.iter().enumerate();
        let outputs = Table(columns.map(|(at, &it)| (it, &bytes[batch.form_output(at, form)])).collect());
        DistinctForm { form, twins: (0..twins.len()).filter(|&it| twins[it] == form).collect(), outputs }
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
    distinct: &'a [DistinctForm<'a>],
    earlier: &'a Tally,
}

enum ShortCut<'a> {
    Screen(Screen),
    Sieve(Sieve<'a>),
}

/// What came of one row in all forms. The gravest comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RowState {
    Open,
    Right,
    Wrong,
}

/// The values of the row that is being judged. They are kept from row to row to save allocations.
struct RowValues {
    inputs: Vec<u64>,
    answers: Vec<Answer>,
    actual: Vec<u64>,
    /// The results of the form before.
    previous: Vec<u64>,
    /// The precise reference is a thousand times slower, so it confirms only one clear miss in a unit.
    unit_with_miss: Option<usize>,
}

impl Chunk<'_> {
    fn judge(&self, rows: std::ops::Range<usize>) -> Tally {
        let judge = self.judge;
        let mut tally = self.earlier.sequel();
        let mut values = RowValues {
            inputs: vec![0; judge.inputs.len()],
            answers: vec![Answer::Anything; judge.outputs.len()],
            actual: vec![0; judge.outputs.len()],
            previous: vec![0; judge.outputs.len()],
            unit_with_miss: None,
        };
        let screen = judge.sweep.oracle.screen(&judge.arithmetic).map(ShortCut::Screen);
        let mut short_cut = screen.or_else(|| Sieve::new(judge).map(ShortCut::Sieve));
        let (mut blocks, mut waiting) = (rows.step_by(BLOCK), Vec::new());
        let mut latest_states = [RowState::Open; Sweep::ECHO];
        while let Some(at) = self.next_row(short_cut.as_mut(), &mut blocks, &mut waiting, &mut tally) {
            let latest = &mut latest_states[at % Sweep::ECHO];
            let repeated = self.repeats_earlier_row(at).then_some(*latest);
            // A repeat is no further input, but a wrong one is a further place.
            if repeated.is_some_and(|state| state <= RowState::Right) {
                continue;
            }
            let state = self.judge_row(at, &mut values, &mut tally);
            tally.inputs += u64::from(state != RowState::Open && repeated.is_none());
            tally.wrong_inputs += u64::from(state == RowState::Wrong && repeated != Some(RowState::Wrong));
            *latest = repeated.map_or(state, |earlier| earlier.max(state));
        }
        tally
    }

    #[inline]
    fn judge_row(&self, at: usize, values: &mut RowValues, tally: &mut Tally) -> RowState {
        let RowValues { inputs, answers, actual, previous, unit_with_miss } = values;
        let (judge, number, unit) = (self.judge, self.results.first_row + at as u64, at / Sweep::ROW_UNIT);
        let miss = if *unit_with_miss == Some(unit) { ClearMiss::Believe } else { ClearMiss::Confirm };
        self.inputs.load(at, inputs);
        let (mut last, mut state) = (None, RowState::Open);
        for DistinctForm { form, twins, outputs } in self.distinct {
            let family = judge.sweep.forms[*form].family;
            std::mem::swap(actual, previous);
            outputs.load(at, actual);
            let kin = last.filter(|&(known, _)| known == family).map(|(_, ruling)| ruling);
            if kin.is_none() {
                judge.answer(family, inputs, answers);
                if answers.iter().any(|answer| !matches!(answer, Answer::Anything)) {
                    state = state.max(RowState::Right);
                }
            }
            let ruling = match kin.filter(|_| actual.iter().eq(previous.iter())) {
                Some(Ruling::Right | Ruling::Excused) => continue,
                Some(wrong) => wrong,
                None => judge.rule(SweepRow { family, inputs, answers }, actual, miss),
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
                state = RowState::Wrong;
                for output in wrong.iter() {
                    self.note_wrong(at, twins, sample(output), tally);
                    if matches!(answers[output], Answer::Near(_)) {
                        *unit_with_miss = Some(unit);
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
        state
    }

    /// Counts a wrong value in each of the forms that gave it.
    #[cold]
    fn note_wrong(&self, at: usize, twins: &[usize], sample: Sample, tally: &mut Tally) {
        let Judge { sweep, arithmetic, outputs, .. } = self.judge;
        let Sample { row, output, answer, actual, .. } = sample;
        let classed = twins.iter().map(|&form| {
            let first_row = at - at % sweep.forms[form].rows_per_call;
            let first_argument = &|lane| self.inputs.first_value(first_row + lane);
            let wrong = WrongCall { form, inputs: &sample.inputs, first_argument, output, answer, actual };
            (sweep.oracle.class(arithmetic, &wrong), form)
        });
        let mut forms = IndexSet::default();
        let Some((class, form)) = classed.inspect(|&(_, form)| forms.insert(form)).min() else { return };
        tally.wrong_forms.extend(forms);
        tally.fingerprint +=
            Fingerprint::of(row, output, outputs[output].scalar, actual).in_forms(forms.iter());
        tally.note_example(BrokenRule::new(class, &answer), form, || Sample { form, ..sample });
    }

    /// Whether a row has the inputs and the results of the one [`Sweep::ECHO`] rows earlier in its unit.
    #[inline]
    fn repeats_earlier_row(&self, at: usize) -> bool {
        self.results.first_row + (at as u64) < self.results.echoing
            && at % Sweep::ROW_UNIT >= Sweep::ECHO
            && self.inputs.echoes(at)
            && self.distinct.iter().all(|it| it.outputs.echoes(at))
    }

    /// The next row that the short cut does not pass. Those that it does are only counted.
    fn next_row(
        &self,
        mut short_cut: Option<&mut ShortCut>,
        blocks: &mut impl Iterator<Item = usize>,
        waiting: &mut Vec<usize>,
        tally: &mut Tally,
    ) -> Option<usize> {
        while waiting.is_empty() {
            let start = blocks.next()?;
            let first_row = self.results.first_row + start as u64;
            let passes = match short_cut.as_mut().filter(|_| first_row >= self.results.echoing) {
                Some(ShortCut::Screen(screen)) => {
                    let results = self.distinct.iter().map(|it| it.outputs.floats(start));
                    sift(screen, self.inputs.floats(start), results, tally.notable_error(screen.limit))
                }
                Some(ShortCut::Sieve(sieve)) => {
                    sieve.sift(self.inputs, (start, first_row), self.distinct, tally)
                }
                None => [false; BLOCK],
            };
            if passes != [true; BLOCK] {
                waiting.extend((start..start + BLOCK).rev().filter(|at| !passes[at - start]));
            }
            tally.inputs += (BLOCK - waiting.len()) as u64;
        }
        waiting.pop()
    }
}
