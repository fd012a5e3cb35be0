//! One program for all the sweeps or random kernels of a file. Most of a small build's time goes on the compiler's
//! start and its headers, so one build for ten types costs little more than one for one.

use crate::plan::{Body, Case, Code, Plan, Program, ProgramId, SourceText};

/// `None` where there is nothing to gain. If it fails to build, each case still has its own.
pub fn combined(plan: &Plan, is_admitted: impl Fn(&&Case) -> bool) -> Option<(ProgramId, Program)> {
    if !plan.cases.iter().all(|case| matches!(case.body, Body::Sweeps(_)) || case.random_kernel().is_some()) {
        return None;
    }
    let ids = plan.cases.iter().filter(is_admitted).flat_map(|case| &case.programs);
    let programs: Vec<&Program> = ids.map(|&id| plan.program(id)).collect();
    let [first, _, ..] = programs[..] else { return None };
    let sources: Vec<&SourceText> =
        programs.iter().flat_map(|program| program.recipe.code.sources()).collect();
    let text: String = sources.iter().map(|source| &*source.text).collect();
    let mut program = first.clone();
    program.recipe.code = Code::Source(SourceText { text: text.into(), ..(*sources.first()?).clone() });
    Some((ProgramId(plan.programs.len()), program))
}
