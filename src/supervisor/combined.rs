//! One program for all the sweeps of a file. Most of a small build's time goes on the compiler's
//! start and its headers, so one build for ten types costs little more than one for one.

use super::pool::{Job, Run};
use crate::plan::{Body, Case, Code, Program, ProgramId, SourceText};

/// `None` where there is nothing to gain. If it fails to build, each case still has its own.
pub fn combined(job: &Job, run: &Run) -> Option<(ProgramId, Program)> {
    if job.cases.is_empty() || job.cases.iter().any(|case| !matches!(case.body, Body::Sweeps(_))) {
        return None;
    }
    let is_admitted = |case: &&&Case| job.plan.admit(case, run.device, run.options.clc_version).is_ok();
    let ids = job.cases.iter().filter(is_admitted).flat_map(|case| &case.programs);
    let programs: Vec<&Program> = ids.map(|&id| job.plan.program(id)).collect();
    let [first, _, ..] = programs[..] else { return None };
    let sources: Vec<&SourceText> =
        programs.iter().flat_map(|program| program.recipe.code.sources()).collect();
    let text: String = sources.iter().map(|source| &*source.text).collect();
    let mut program = first.clone();
    program.recipe.code = Code::Source(SourceText { text: text.into(), ..(*sources.first()?).clone() });
    Some((ProgramId(job.plan.programs.len()), program))
}
