//! Cuts a case down to a part that goes wrong in the same way, by trying ever larger parts on the device.

use std::fs;

use super::trial::{Trial, Trials};
use crate::outcome::{Finding, Outcome, Precision};
use crate::plan::{Arithmetic, Body, Case, Depth};
use crate::repro::{Observation, Pruning, Reduction, pruned};
use crate::session::error::SessionError;
use crate::session::single_case::SingleCase;
use crate::source::builtins::{self, FailedCall, PartSize};

pub struct Reduced {
    pub case: SingleCase,
    pub trial: Trial,
    pub part: Reduction,
}

/// `whole` is the trial of `generated`. If no part fails as it did, the largest is returned.
pub fn reduce(
    generated: &SingleCase,
    depth: Depth,
    whole: &Trial,
    trials: &Trials,
) -> Result<Reduced, SessionError> {
    let (file, case) = (&generated.file, generated.case());
    let failures = failures(case, whole);
    let cut = |failure, size| builtins::cut_down(&file.id, &case.name, depth, failure, size);
    let calls = failures.iter().map(|failure| (Reduction::OneCall, cut(failure, PartSize::OneCall)));
    let batches = failures.iter().take(1).map(|failure| (Reduction::Batch, cut(failure, PartSize::Batch)));
    // A sample's inputs are not those that gave a wrong result, but any may do for a crash.
    let sample =
        (!has_wrong_results(whole)).then(|| (Reduction::Sample, builtins::sample(&file.id, &case.name)));

    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join("part.cl");
    let mut last = None;
    for (part, text) in calls.chain(batches).chain(sample).filter_map(|(part, text)| Some((part, text?))) {
        fs::write(&path, text)?;
        for case in SingleCase::all_at(&path)? {
            let trial = trials.again(whole, &case)?;
            if is_alike(&trial, whole) {
                return Ok(Reduced { case, trial, part });
            }
            last = Some(Reduced { case, trial, part });
        }
    }
    last.ok_or(SessionError::NothingSelected("the specification defines no result for this case"))
}

fn findings(trial: &Trial) -> &[Finding] {
    match &trial.observation {
        Observation::Ran { findings, .. } => findings,
        Observation::NoDevice { .. } => &[],
    }
}

fn has_wrong_results(trial: &Trial) -> bool {
    findings(trial).iter().any(|finding| matches!(finding, Finding::WrongResults(_) | Finding::Mismatch(_)))
}

/// The calls to try: those that gave a wrong result, or where nothing points to one, each form's first.
fn failures<'a>(case: &'a Case, whole: &'a Trial) -> Vec<FailedCall<'a>> {
    let Some(target) = whole.target.as_ref().filter(|_| whole.outcome().is_some_and(Outcome::is_bad)) else {
        return Vec::new();
    };
    let arithmetic = Arithmetic::of(&target.device, &target.build_options);
    let mut failures = Vec::new();
    for finding in findings(whole) {
        if let Finding::WrongResults(wrong) = finding {
            let sweep = wrong.sweep;
            failures.extend(wrong.examples.iter().map(|it| FailedCall {
                sweep,
                form: &it.form,
                row: it.row,
                arithmetic,
            }));
        }
    }
    if let Body::Sweeps(sweeps) = &case.body
        && failures.is_empty()
    {
        for (sweep, forms) in sweeps.iter().map(|sweep| &sweep.forms).enumerate() {
            failures.extend(forms.iter().map(|form| FailedCall {
                sweep,
                form: &form.name,
                row: 0,
                arithmetic,
            }));
        }
    }
    failures
}

/// A part that goes wrong in another way would report another fault than the one that was asked for.
fn is_alike(part: &Trial, whole: &Trial) -> bool {
    match whole.outcome() {
        // With no device, a wrong result points to its call. Anything else needs the largest part.
        Some(_) if part.outcome().is_none() => has_wrong_results(whole),
        _ if has_wrong_results(whole) => has_wrong_results(part),
        Some(outcome) if outcome.is_bad() => part.outcome() == Some(outcome) && !has_wrong_results(part),
        _ => true,
    }
}

/// The case without the kernels that it does not launch, as long as it ends in the same way.
pub fn prune(case: &SingleCase, whole: &Trial, trials: &Trials) -> Result<Option<SingleCase>, SessionError> {
    // A hang is not waited for twice.
    let is_testable =
        trials.has_device() && !matches!(whole.outcome(), Some(Outcome::Timeout | Outcome::Skip));
    let ways = match is_testable {
        true => &[Pruning::KernelsAndMacros, Pruning::Kernels][..],
        false if findings(whole).iter().any(Finding::is_about_build) => &[],
        false => &[Pruning::Kernels],
    };
    for plan in ways.iter().filter_map(|&way| pruned(&case.plan, way)) {
        let smaller = SingleCase { plan, ..case.clone() };
        let is_same = |trial: Trial| match (&trial.signature, &whole.signature) {
            (Some(ours), Some(theirs)) => ours.agrees_with(theirs, Precision::Extent),
            _ => trial.outcome() == whole.outcome(),
        };
        if !is_testable || is_same(trials.again(whole, &smaller)?) {
            return Ok(Some(smaller));
        }
    }
    Ok(None)
}
