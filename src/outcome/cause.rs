//! What bad cases have in common if one fault is behind them. It starts from the cause in their
//! signatures. Where that could be many faults, it adds where the driver was, or what the case was testing.

use std::collections::BTreeSet;

use super::symptom::{Symptom, without_numbers};
use super::{CaseResult, Finding, Loss, StackFrame};
use crate::compare::Mismatch;
use crate::device::quirks::is_kernel_code;

const TOP_FRAMES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cause {
    symptom: String,
    pub scope: CauseScope,
}

/// How far a symptom is taken for one fault.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CauseScope {
    /// The driver says itself what is wrong.
    Anywhere,
    /// Signatures leave these out: they change with each build of the driver.
    Frames(Vec<String>),
    /// One file, and a kernel or a rule in it.
    Test(String, String),
    /// Random kernels, by what the reduced one is made of, if there is one.
    Ingredients(Option<BTreeSet<String>>),
}

impl Cause {
    /// `None` for a case that simply passed.
    pub fn of(result: &CaseResult) -> Option<Self> {
        let (attempt, finding) = (&result.attempt, result.attempt.decisive()?);
        let in_file = |part: &str| CauseScope::Test(result.file.to_string(), part.to_owned());
        let frames = attempt.output.backtrace.iter().skip_while(|frame| frame.is_in_runtime());
        let frames: Vec<&StackFrame> = frames.take(TOP_FRAMES).collect();
        let scope = match finding {
            _ if finding.drivers_words(attempt).is_some() => CauseScope::Anywhere,
            Finding::Api(_)
            | Finding::NoWorker { .. }
            | Finding::NotJudged { .. }
            | Finding::Skipped { .. }
            | Finding::RefusedForAnotherReason { .. }
            | Finding::TookMachineDown { .. } => CauseScope::Anywhere,
            // A hang is caught at any point of its loop, and kernels of different tests look alike.
            Finding::Lost { loss: Loss::Signal { .. }, .. }
                if frames
                    .first()
                    .is_some_and(|top| top.library.is_some() && !is_kernel_code(&top.short_name())) =>
            {
                CauseScope::Frames(frames.iter().map(|frame| frame.short_name()).collect())
            }
            _ if result.file.is_of_random_kernels() => {
                CauseScope::Ingredients(attempt.reduced.as_ref().map(|it| it.ingredients.clone()))
            }
            // Kernels that differ in a number are one test at several widths.
            Finding::Mismatch(Mismatch { kernel: Some(kernel), .. }) => {
                in_file(&kernel.replace(|c: char| c.is_ascii_digit(), ""))
            }
            Finding::WrongResults(wrong) => {
                in_file(&wrong.examples.first().map(|it| without_numbers(&it.rule)).unwrap_or_default())
            }
            Finding::WrongAnswer(_) if attempt.trail.as_ref().is_some_and(|it| it.script.is_some()) => {
                in_file("")
            }
            Finding::Printed(_) | Finding::WrongAnswer(_) => in_file(result.case.as_str()),
            _ => in_file(""),
        };
        let symptom = match (Symptom::of(finding, attempt), finding) {
            (Some(Symptom { kind, cause, .. }), _) => format!("{kind} {cause}"),
            (None, Finding::NoWorker { cause } | Finding::NotJudged { cause }) => cause.clone(),
            (None, Finding::Skipped { reason }) => reason.to_string(),
            (None, _) => attempt.outcome.to_string(),
        };
        Some(Self { symptom, scope })
    }

    /// Whether `other` is most likely this one again, with more left in its reduced kernel.
    pub fn takes_in(&self, other: &Self) -> bool {
        let sets = (&self.scope, &other.scope);
        matches!(sets, (CauseScope::Ingredients(Some(own)), CauseScope::Ingredients(Some(more))) if own.len() > 1 && own.is_subset(more))
            && self.symptom == other.symptom
    }
}
