//! What the batches of one sweep add up to: counts, a few wrong results, and the worst errors.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use super::deadline::{NoReference, TimedReference};
use super::fingerprint::Fingerprint;
use super::ruling::{IndexSet, Judge};
use super::sample::Sample;
use super::wrong_results::{Accuracy, WrongResults};
use crate::plan::{Answer, Arithmetic, Clause, RuleClass, Sweep, split_mix};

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
    pub(super) wrong_forms: IndexSet,
    pub(super) reference: Arc<TimedReference>,
    /// A few for each form and broken rule.
    wrong: Vec<(BrokenRule, Sample)>,
    /// With their ranks, the worst first.
    worst: Vec<(f64, Sample)>,
    /// No lower rank can be among the worst.
    least_rank: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BrokenRule {
    class: RuleClass,
    kind: Discriminant<Answer>,
    clause: Option<Clause>,
}

impl BrokenRule {
    pub fn new(class: RuleClass, answer: &Answer) -> Self {
        let clause = if let Answer::OneOf(_, clause) = answer { Some(*clause) } else { None };
        Self { class, kind: discriminant(answer), clause }
    }
}

impl Tally {
    /// An empty tally for rows that follow these.
    pub(super) fn sequel(&self) -> Self {
        Self { least_rank: self.least_rank, reference: self.reference.clone(), ..Self::default() }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.inputs += later.inputs;
        self.wrong_inputs += later.wrong_inputs;
        self.fingerprint += later.fingerprint;
        self.wrong_forms.extend(later.wrong_forms);
        for (rule, sample) in later.wrong {
            self.note_example(rule, sample.form, || sample);
        }
        later.worst.into_iter().for_each(|(rank, sample)| self.rank(rank, sample));
    }

    /// If there is one, the sweep has neither passed nor failed. [`Self::accuracy`] and
    /// [`Self::wrong_results`] ask the reference too, and give `None` once it has failed.
    pub fn reference_failure(&self) -> Option<&NoReference> {
        self.reference.failure()
    }

    pub(super) fn note_example(&mut self, rule: BrokenRule, form: usize, sample: impl FnOnce() -> Sample) {
        if self.wrong.iter().filter(|(known, it)| it.form == form && *known == rule).count() < MOST_ALIKE {
            self.wrong.push((rule, sample()));
        }
    }

    #[inline]
    pub(super) fn note_error(&mut self, error: f64, limit: f64, row: u64, sample: impl Fn() -> Sample) {
        if let Some(rank) = self.rank_of(error, limit, row) {
            self.rank(rank, sample());
        }
    }

    /// `None` if it is not among the worst.
    #[inline]
    pub(super) fn rank_of(&self, error: f64, limit: f64, row: u64) -> Option<f64> {
        let share = if limit.is_finite() { error / limit } else { error }.min(Accuracy::MOST_ULP);
        // Ties are broken at random, or the first rows, which are the easiest, would win them all.
        let rank = share + TIE_BREAK / (1_u64 << 53) as f64 * (split_mix(0, row) >> 11) as i64 as f64;
        (rank > self.least_rank).then_some(rank)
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
        let judge = Judge::new(sweep, arithmetic, &self.reference);
        let measured = self.worst.iter().filter_map(|(_, sample)| {
            let Answer::Near(near) = sample.answer else { return None };
            let limit_ulp = Some(near.limit).filter(|limit| limit.is_finite());
            Some(Accuracy { worst_ulp: sample.error(&judge)?, limit_ulp, inputs: sample.show_inputs(sweep) })
        });
        let share = |it: &Accuracy| it.worst_ulp / it.limit_ulp.unwrap_or(1.0);
        measured.max_by(|a, b| share(a).total_cmp(&share(b))).filter(|_| self.reference_failure().is_none())
    }

    /// `index` is the sweep's place in its case.
    pub fn wrong_results(&self, sweep: &Sweep, index: usize, arithmetic: Arithmetic) -> Option<WrongResults> {
        let class = self.wrong.iter().map(|(rule, _)| rule.class).min()?;
        let judge = Judge::new(sweep, arithmetic, &self.reference);
        let found = WrongResults {
            sweep: index,
            inputs: self.inputs,
            wrong_inputs: self.wrong_inputs,
            forms: sweep.forms.len(),
            wrong_forms: self.wrong_forms.iter().map(|form| sweep.forms[form].name.clone()).collect(),
            examples: self.examples(sweep).map(|(rule, sample)| sample.show(&judge, rule.class)).collect(),
            class: Some(class),
            fingerprint: Some(self.fingerprint),
        };
        self.reference_failure().is_none().then_some(found)
    }

    /// One example of each broken rule comes before a second of any, and the firmer class first.
    /// No inputs are shown twice.
    fn examples(&self, sweep: &Sweep) -> impl Iterator<Item = &(BrokenRule, Sample)> {
        let mut by_class: Vec<_> = self.wrong.iter().collect();
        by_class.sort_by_key(|(rule, _)| rule.class);
        let inputs: Vec<_> = by_class.iter().map(|(_, sample)| sample.show_inputs(sweep)).collect();
        let mut shown: Vec<usize> =
            (0..inputs.len()).filter(|&at| !inputs[..at].contains(&inputs[at])).collect();
        shown.sort_by_key(|&at| by_class[..at].iter().filter(|earlier| earlier.0 == by_class[at].0).count());
        shown.into_iter().take(MOST_EXAMPLES).map(move |at| by_class[at])
    }
}
