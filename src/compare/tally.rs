//! What the batches of one sweep add up to: counts, a few wrong results, and the worst errors.

use std::collections::BTreeSet;

use super::Fingerprint;
use super::mismatch::{InputValue, Number};
use super::ruling::{Judge, SweepRow};
use super::wrong_results::{Accuracy, WrongResult, WrongResults};
use crate::plan::{Answer, Arithmetic, Clause, Sweep, poison_pattern, split_mix};
use crate::value::Scalar;

const MOST_EXAMPLES: usize = 6;
const MOST_ALIKE: usize = 3;
/// An estimate of a double cannot rank errors that lie within half an ULP, so this many of the
/// worst are measured precisely.
const CANDIDATES: usize = 16;
const TIE_BREAK: f64 = 1e-9;

#[derive(Default)]
pub struct Tally {
    pub inputs: u64,
    pub wrong_inputs: u64,
    pub(super) fingerprint: Fingerprint,
    wrong_forms: BTreeSet<usize>,
    wrong: Vec<Sample>,
    /// With their ranks, the worst first.
    worst: Vec<(f64, Sample)>,
    /// No lower rank can be among the worst.
    least_rank: f64,
}

/// One result.
pub(super) struct Sample {
    pub row: u64,
    pub form: usize,
    pub output: usize,
    pub inputs: Vec<u64>,
    pub answer: Answer,
    pub actual: u64,
}

fn break_the_same_rule(a: &Answer, b: &Answer) -> bool {
    match (a, b) {
        (Answer::OneOf(_, a), Answer::OneOf(_, b)) => a == b,
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

impl Tally {
    /// An empty tally for rows that follow these.
    pub(super) fn sequel(&self) -> Self {
        Self { least_rank: self.least_rank, ..Self::default() }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.inputs += later.inputs;
        self.wrong_inputs += later.wrong_inputs;
        self.fingerprint += later.fingerprint;
        self.wrong_forms.extend(later.wrong_forms);
        for sample in later.wrong {
            if self.lacks(sample.form, &sample.answer) {
                self.wrong.push(sample);
            }
        }
        later.worst.into_iter().for_each(|(rank, sample)| self.rank(rank, sample));
    }

    fn lacks(&self, form: usize, answer: &Answer) -> bool {
        self.wrong.iter().filter(|it| it.form == form && break_the_same_rule(&it.answer, answer)).count()
            < MOST_ALIKE
    }

    pub(super) fn note_wrong(
        &mut self,
        form: usize,
        answer: &Answer,
        twins: &[usize],
        sample: impl Fn() -> Sample,
    ) {
        if self.lacks(form, answer) {
            self.wrong_forms.extend((0..twins.len()).filter(|&other| twins[other] == form));
            self.wrong.push(sample());
        }
    }

    #[inline]
    pub(super) fn note_error(&mut self, error: f64, limit: f64, row: u64, sample: impl Fn() -> Sample) {
        let share = if limit.is_finite() { error / limit } else { error }.min(Accuracy::MOST_ULP);
        if share + TIE_BREAK > self.least_rank {
            // Ties are broken at random, or the first rows, which are the easiest, would win them all.
            let rank = share + TIE_BREAK * split_mix(0, row) as f64 / u64::MAX as f64;
            if rank > self.least_rank {
                self.rank(rank, sample());
            }
        }
    }

    /// No smaller error can be among the worst.
    #[inline]
    pub(super) fn notable_error(&self, limit: f64) -> f64 {
        (self.least_rank - TIE_BREAK) * if limit.is_finite() { limit } else { 1.0 }
    }

    fn rank(&mut self, rank: f64, sample: Sample) {
        self.worst.insert(self.worst.partition_point(|it| it.0 >= rank), (rank, sample));
        self.worst.truncate(CANDIDATES);
        self.least_rank = self.worst.get(CANDIDATES - 1).map_or(self.least_rank, |last| last.0);
    }

    pub fn accuracy(&self, sweep: &Sweep, arithmetic: Arithmetic) -> Option<Accuracy> {
        let judge = Judge::new(sweep, arithmetic);
        let measured = self.worst.iter().filter_map(|(_, sample)| {
            let Answer::Near(near) = sample.answer else { return None };
            let limit_ulp = Some(near.limit).filter(|limit| limit.is_finite());
            Some(Accuracy { worst_ulp: sample.error(&judge)?, limit_ulp, inputs: sample.show_inputs(sweep) })
        });
        let share = |it: &Accuracy| it.worst_ulp / it.limit_ulp.unwrap_or(1.0);
        measured.max_by(|a, b| share(a).total_cmp(&share(b)))
    }

    /// `index` is the sweep's place in its case.
    pub fn wrong_results(&self, sweep: &Sweep, index: usize, arithmetic: Arithmetic) -> Option<WrongResults> {
        let judge = Judge::new(sweep, arithmetic);
        // One example of each broken rule comes before a second of any.
        let earlier_alike = |at: usize| {
            self.wrong[..at]
                .iter()
                .filter(|it| break_the_same_rule(&it.answer, &self.wrong[at].answer))
                .count()
        };
        let inputs: Vec<_> = self.wrong.iter().map(|sample| sample.show_inputs(sweep)).collect();
        let is_new = |&at: &usize| !inputs[..at].contains(&inputs[at]);
        let mut shown: Vec<usize> = (0..self.wrong.len()).filter(is_new).collect();
        shown.sort_by_key(|&at| earlier_alike(at));
        (self.wrong_inputs > 0).then(|| WrongResults {
            sweep: index,
            inputs: self.inputs,
            wrong_inputs: self.wrong_inputs,
            forms: sweep.forms.len(),
            wrong_forms: self.wrong_forms.iter().map(|&form| sweep.forms[form].name.clone()).collect(),
            examples: shown.into_iter().take(MOST_EXAMPLES).map(|at| self.wrong[at].show(&judge)).collect(),
            fingerprint: Some(self.fingerprint),
        })
    }
}

impl Sample {
    fn precise_error(&self, judge: &Judge) -> Option<f64> {
        let row =
            SweepRow { family: judge.sweep.forms[self.form].family, inputs: &self.inputs, answers: &[] };
        judge.precise_error(row, self.output, judge.outputs[self.output].scalar.float_format()?, self.actual)
    }

    fn error(&self, judge: &Judge) -> Option<f64> {
        let (Answer::Near(near), Some(format)) =
            (self.answer, judge.outputs[self.output].scalar.float_format())
        else {
            return None;
        };
        Some(self.precise_error(judge).unwrap_or(near.error(format, self.actual)).min(Accuracy::MOST_ULP))
    }

    fn show_inputs(&self, sweep: &Sweep) -> Vec<InputValue> {
        let mut rest = &self.inputs[..];
        let columns = sweep.inputs.iter().zip(&sweep.forms[self.form].lanes_read).map(|(column, &read)| {
            let values = rest.split_off(..column.lanes).unwrap_or_default().iter().take(read);
            InputValue {
                label: column.name.to_owned(),
                values: values.map(|&bits| Number::new(column.scalar, bits)).collect(),
            }
        });
        columns.collect()
    }

    fn show(&self, judge: &Judge) -> WrongResult {
        let (form, column) = (&judge.sweep.forms[self.form], judge.outputs[self.output]);
        let (expected, mut rule) = self.demand(judge, column.scalar);
        if judge.arithmetic.may_flush(&column)
            && !judge.arithmetic.flushings(&judge.inputs, &self.inputs).is_empty()
        {
            rule += ", with or without flushing subnormals (7.5.3)";
        }
        WrongResult {
            row: self.row,
            form: form.name.clone(),
            output: column.name.to_owned(),
            lane: match form.rows_per_call {
                1 => Some(self.output).filter(|_| column.lanes > 1),
                width => Some((self.row % width as u64) as usize),
            },
            inputs: self.show_inputs(judge.sweep),
            expected,
            actual: Number::new(column.scalar, self.actual),
            error_ulp: self.error(judge),
            rule,
        }
    }

    /// What was expected, and by which rule.
    fn demand(&self, judge: &Judge, scalar: Scalar) -> (String, String) {
        let shown = |bits| format!("{} ({})", scalar.decimal(bits), scalar.hex(bits));
        let definition = format!("as defined in {}", judge.sweep.section);
        match self.answer {
            Answer::Anything => ("anything".to_owned(), definition),
            Answer::Bits(bits) if bits == poison_pattern(scalar) => {
                (format!("{}, untouched", scalar.hex(bits)), definition)
            }
            Answer::Bits(bits) => (shown(bits), definition),
            Answer::OneOf(choices, clause) => {
                let choices: Vec<String> = BTreeSet::from(choices).into_iter().map(shown).collect();
                let rule = match clause {
                    Clause::Definition => definition,
                    Clause::CorrectRounding => "correctly rounded (7.4)".to_owned(),
                    Clause::EdgeCase => "as prescribed for this edge case (7.5.1, and F.9 of C99)".to_owned(),
                };
                (choices.join(" or "), rule)
            }
            Answer::Near(near) => {
                let allowance = match self.precise_error(judge) {
                    None if near.doubt > 0.0 => format!(", and {} for the reference", near.doubt),
                    _ => String::new(),
                };
                (format!("{:?}", near.estimate), format!("within {} ulp (7.4){allowance}", near.limit))
            }
            Answer::Within { exact, tolerance } => {
                (format!("{exact:?}"), format!("within {tolerance:.3e} (7.4)"))
            }
            Answer::Quotient { is_negative, low_bits } => (
                format!("{}{low_bits}, in the sign and seven low bits", if is_negative { "-" } else { "" }),
                definition,
            ),
        }
    }
}
