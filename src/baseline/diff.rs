//! One run held against another, which serves as its baseline. It compares outcomes, so a failure
//! that a baseline file has since learnt of is still a regression.

use std::collections::HashMap;

use super::verdict::reached_a_verdict;
use super::{BoundBaseline, ListedCases};
use crate::compare::Accuracy;
use crate::outcome::{
    CaseResult, FailureSignature, FileEntry, Incident, Outcome, Precision, Record, Target, TargetId,
};
use crate::plan::{CaseName, FileId};

/// A build is much slower when it takes both this many times as long, and this much longer.
const SLOWER_FACTOR: u64 = 2;
const SLOWER_BY_US: u64 = 500_000;

/// A smaller change in the worst error is not worth a line.
const LEAST_DRIFT_ULP: f64 = 0.01;

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Regression,
    Fix,
    BecameSkip,
    Vanished,
    /// A case that the old run did not have, with a bad outcome.
    NewFailure,
    /// It would be a regression or a fix, but it is flaky or on the flakes list.
    Flaky,
    Other,
}

pub struct CaseChange<'r> {
    pub change: Change,
    pub target: &'r Target,
    pub id: String,
    pub old: Option<&'r CaseResult>,
    pub new: Option<&'r CaseResult>,
}

pub struct SlowerBuild<'r> {
    pub target: &'r Target,
    pub file: &'r FileId,
    pub old_us: u64,
    pub new_us: u64,
}

/// A generated case whose worst error has moved, on the same inputs.
pub struct Drift<'r> {
    pub target: &'r Target,
    pub id: String,
    pub old_ulp: f64,
    pub new: &'r Accuracy,
}

#[derive(Default)]
pub struct Diff<'r> {
    /// Each old target, with the new one that it is held against.
    pub pairs: Vec<(&'r Target, &'r Target)>,
    pub changes: Vec<CaseChange<'r>>,
    pub slower_builds: Vec<SlowerBuild<'r>>,
    /// The greatest loss of accuracy first.
    pub drifts: Vec<Drift<'r>>,
    /// Workers lost outside any case, beyond as many as their target lost before.
    pub new_incidents: Vec<&'r Incident>,
    /// Cases with a result in both runs, of which the new one is not a skip.
    pub compared: usize,
    /// Cases that only the new run has.
    pub added: usize,
}

impl<'r> Diff<'r> {
    /// Targets are paired by name, unless each run has only one.
    pub fn between(old: &'r Record, new: &'r Record) -> Self {
        let are_single = old.header.targets.len() == 1 && new.header.targets.len() == 1;
        let counterpart = |target: &Target, other: &Record| {
            other.header.target_ids().find(|&id| are_single || other.header.target(id).name == target.name)
        };
        let mut diff = Self::default();
        for (id, target) in new.header.target_ids().zip(&new.header.targets) {
            diff.add_new(new, id, counterpart(target, old).map(|id| (old, id)));
        }
        for (id, file) in old.files() {
            let target = old.header.target(id);
            let now =
                |case: &CaseName| counterpart(target, new).and_then(|id| new.result(id, &file.id, case));
            // That is a regression already, unless the skips list hides it.
            let is_invalid = now(&CaseName::invalid()).is_some_and(|it| it.outcome() == Outcome::Invalid);
            // A file with errors has one stand-in case, which goes when they are mended.
            for result in old.results_in(id, file).filter(|it| now(&it.case).is_none() && !is_invalid) {
                let is_mended = result.outcome() == Outcome::Invalid
                    && counterpart(target, new).is_some_and(|id| new.finished_in(id, &file.id) > 0);
                let change = if is_mended { Change::Fix } else { Change::Vanished };
                diff.changes.push(CaseChange {
                    change,
                    target,
                    id: result.id(),
                    old: Some(result),
                    new: None,
                });
            }
        }
        diff.changes.sort_by_key(|case| case.change);
        diff.slower_builds.sort_by_key(|build| std::cmp::Reverse(build.new_us - build.old_us));
        let loss = |it: &Drift| (it.new.worst_ulp - it.old_ulp) / it.new.limit_ulp.unwrap_or(f64::MAX);
        diff.drifts.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        diff
    }

    /// Two targets of one merged record. Cases that `new` lacks are left out.
    pub fn within(record: &'r Record, old: TargetId, new: TargetId) -> Self {
        let mut diff = Self::default();
        diff.add_new(record, new, Some((record, old)));
        diff
    }

    pub fn has_regressions(&self) -> bool {
        let is_for_the_worse =
            |case: &CaseChange| !matches!(case.change, Change::Fix | Change::Flaky | Change::Other);
        !self.new_incidents.is_empty() || self.changes.iter().any(is_for_the_worse)
    }

    fn add_new(&mut self, record: &'r Record, id: TargetId, before: Option<(&'r Record, TargetId)>) {
        let target = record.header.target(id);
        self.pairs.extend(before.map(|(old, id)| (old.header.target(id), target)));
        let old_files: HashMap<&FileId, &FileEntry> =
            before.iter().flat_map(|(old, _)| &old.header.files).map(|file| (&file.id, file)).collect();
        let flakes = ListedCases::of(&target.lists.flakes, &target.lists, &record.header.files);
        let baseline = BoundBaseline::new(&record.header, id, &target.lists);
        for file in &record.header.files {
            let old_results = || {
                let old_file = before.zip(old_files.get(&file.id));
                old_file.into_iter().flat_map(|((old, id), file)| old.results_in(id, file))
            };
            for new in record.results_in(id, file) {
                let old = before.and_then(|(old, id)| old.result(id, &file.id, &new.case));
                let old = old.or_else(|| old_results().next().filter(|_| new.outcome() == Outcome::Invalid));
                self.added += usize::from(old.is_none());
                self.compared += usize::from(old.is_some() && new.outcome() != Outcome::Skip);
                let is_as_deep =
                    before.is_some_and(|(old, _)| old.header.options.depth == record.header.options.depth);
                self.drifts.extend(old.filter(|_| is_as_deep).and_then(|old| drift(target, old, new)));
                let is_flaky = (new.is_flaky() && new.outcome().is_good())
                    || (reached_a_verdict(&new.attempt, &record.header.options)
                        && flakes.has(&file.id, Some(&new.case)));
                let change = match classify(old, new, &baseline) {
                    Some(Change::BecameSkip) => Some(Change::BecameSkip),
                    Some(_) if is_flaky => Some(Change::Flaky),
                    change => change,
                };
                self.changes.extend(change.map(|change| CaseChange {
                    change,
                    target,
                    id: new.id(),
                    old,
                    new: Some(new),
                }));
            }
            let (old_us, new_us) = (longest_build(old_results()), longest_build(record.results_in(id, file)));
            if old_us > 0 && new_us / SLOWER_FACTOR >= old_us && new_us - old_us >= SLOWER_BY_US {
                self.slower_builds.push(SlowerBuild { target, file: &file.id, old_us, new_us });
            }
        }
        // Counted and not matched, because which file a worker serves last is a matter of timing.
        let known = before.map_or(0, |(old, id)| old.incidents.iter().filter(|it| it.target == id).count());
        self.new_incidents.extend(record.incidents.iter().filter(|it| it.target == id).skip(known));
    }
}

fn drift<'r>(target: &'r Target, old: &CaseResult, result: &'r CaseResult) -> Option<Drift<'r>> {
    let (old_ulp, new) = (old.attempt.accuracy.as_ref()?.worst_ulp, result.attempt.accuracy.as_ref()?);
    ((new.worst_ulp - old_ulp).abs() >= LEAST_DRIFT_ULP).then(|| Drift {
        target,
        id: result.id(),
        old_ulp,
        new,
    })
}

fn classify(before: Option<&CaseResult>, now: &CaseResult, baseline: &BoundBaseline) -> Option<Change> {
    let new = now.outcome();
    let Some(before) = before else { return new.is_bad().then_some(Change::NewFailure) };
    let old = before.outcome();
    let precision = match () {
        // Other inputs give other wrong results.
        () if before.attempt.inputs != now.attempt.inputs => Precision::Cause,
        // A known failure has one attempt, so only its row can tell that its values are garbage.
        () if baseline.leaves_values_open(now) => Precision::Extent,
        () => Precision::Values,
    };
    // Each attempt by itself: what new attempts share may be too little to show that the failure has grown.
    let is_another_failure = FailureSignature::steady(before).is_some_and(|known| {
        FailureSignature::of_attempts(now).iter().any(|it| !it.agrees_with(&known, precision))
    });
    Some(match (old, new) {
        _ if old == new && new.is_bad() && is_another_failure => Change::Regression,
        _ if old == new => return None,
        (_, Outcome::Skip) => Change::BecameSkip,
        (_, Outcome::Invalid) | (Outcome::Fail, Outcome::Crash | Outcome::Timeout) => Change::Regression,
        _ if new.is_bad() && !old.is_bad() => Change::Regression,
        _ if old.is_bad() && new.is_good() => Change::Fix,
        _ => Change::Other,
    })
}

/// Not the sum: a failure is confirmed with a second build, which says nothing about the compiler's speed.
pub fn longest_build<'r>(results: impl Iterator<Item = &'r CaseResult>) -> u64 {
    results.flat_map(CaseResult::attempts).map(|attempt| attempt.build_us).max().unwrap_or(0)
}
