//! After a case has gone wrong, finds out whether its test fits its kernels. Drivers describe
//! parameters only under a build option, so this takes a build of its own, and a case that passes pays nothing.

use std::collections::HashMap;

use super::build::{BuildConditions, CONTROL};
use super::worker::Worker;
use crate::compare;
use crate::device::Phase;
use crate::host::NoReply;
use crate::outcome::{Attempt, Finding};
use crate::plan::{Code, Grid, KernelDeclaration, Launch, Plan, Program, ProgramId, SourceOutline, Steps};
use crate::protocol::{Reply, Request};

impl Worker {
    pub fn describe(
        &mut self,
        program: &Program,
        conditions: BuildConditions,
        has_option: bool,
    ) -> Result<Option<Vec<KernelDeclaration>>, NoReply> {
        let mut program = program.clone();
        (program.recipe.required_kernel, program.recipe.round_trip) = (None, false);
        if has_option && matches!(program.recipe.code, Code::Source(_) | Code::Linked(_)) {
            program.recipe.options += " -cl-kernel-arg-info";
        }
        if self.compile(CONTROL, &program, conditions)?.status.is_err() {
            return Ok(None);
        }
        match self.ask(&Request::Describe(CONTROL), Phase::Build, conditions.limit)? {
            Reply::Described(kernels) => Ok(kernels),
            _ => Err(self.process.garbled()),
        }
    }
}

/// Whether a test that does not fit its kernel could have come to this.
pub fn may_be_the_tests_fault(attempt: &Attempt) -> bool {
    attempt.outcome.is_bad()
        && match attempt.decisive() {
            Some(Finding::Api(failure)) => failure.phase != Phase::Build || failure.error.is_unknown_kernel(),
            Some(Finding::Lost { phase, .. }) => {
                matches!(phase, Phase::Setup | Phase::Launch | Phase::ReadBack | Phase::Release)
            }
            finding => matches!(
                finding,
                Some(
                    Finding::Mismatch(_)
                        | Finding::Printed(_)
                        | Finding::Overrun { .. }
                        | Finding::StrayWrite { .. }
                        | Finding::DriverComplaint
                        | Finding::InvalidAccess
                )
            ),
        }
}

/// Says what is wrong with the test, ahead of what came of it; or adds what may explain a driver's error.
pub fn diagnose(
    attempt: &mut Attempt,
    steps: Option<&Steps>,
    (id, program): (ProgramId, &Program),
    kernels: &[KernelDeclaration],
) {
    if matches!(attempt.decisive(), Some(Finding::Api(failure)) if failure.error.is_unknown_kernel()) {
        let names: Vec<String> = kernels.iter().take(40).map(|kernel| format!("`{}`", kernel.name)).collect();
        let text = if names.is_empty() {
            "the program has no kernels".to_owned()
        } else {
            format!("the program's kernels are {}", names.join(", "))
        };
        return attempt.add(Finding::Note { text });
    }
    let Some(procedure) = steps.map(|steps| &steps.procedure) else { return };
    let launches = || procedure.lawful_launches().filter(|launch| launch.program == id);
    let disagreement = |launch: &Launch| {
        kernels.iter().find(|it| it.name == launch.kernel)?.disagreement(launch, &procedure.objects)
    };
    if let Some((problem, line)) = launches().find_map(disagreement) {
        // The rest stays for the signature, since it may be the driver that describes its kernel wrongly.
        attempt.findings.insert(0, Finding::Binding { problem, line });
        attempt.outcome = attempt.findings[0].outcome();
    } else if let Some(text) = launches().find_map(|launch| remark_on_local_size(launch, program, attempt)) {
        attempt.add(Finding::Note { text });
    }
}

/// Names each wrong value as the kernel's source would. `outlines` keeps the sources that have been read.
pub fn name_places(
    attempt: &mut Attempt,
    steps: &Steps,
    plan: &Plan,
    outlines: &mut HashMap<ProgramId, SourceOutline>,
) {
    // A report shows only the first few findings.
    for finding in attempt.findings.iter_mut().take(32) {
        let Finding::Mismatch(mismatch) = finding else { continue };
        let Some(expectation) = steps.expectations.iter().find(|it| it.line == mismatch.line) else {
            continue;
        };
        let passed = |launch: &&Launch| {
            Some((launch.program, launch.kernel.clone(), launch.index_of_object(expectation.object)?))
        };
        let last =
            steps.procedure.launches().iter().rev().filter(|it| it.line <= expectation.line).find_map(passed);
        let name = last.and_then(|(id, kernel, index)| {
            let outline =
                outlines.entry(id).or_insert_with(|| SourceOutline::of(&plan.program(id).recipe.code));
            Some(outline.signature(&kernel)?.get(index as usize)?.0.clone())
        });
        compare::name_places(mismatch, &steps.procedure, expectation, &name.unwrap_or_default());
    }
}

fn remark_on_local_size(launch: &Launch, program: &Program, attempt: &Attempt) -> Option<String> {
    let Grid::Items { global, local: Some(local), .. } = &launch.grid else { return None };
    let uses_groups = program
        .recipe
        .code
        .sources()
        .iter()
        .any(|it| ["get_local_", "barrier"].iter().any(|word| it.text.contains(word)));
    match attempt.decisive()? {
        Finding::Api(_) if global.iter().zip(local).any(|(all, group)| !all.is_multiple_of(*group)) => {
            Some("the global size is no multiple of the local size, which only some devices allow, from OpenCL C 2.0 on".to_owned())
        }
        Finding::Mismatch(_) if uses_groups && local.iter().all(|&size| size == 1) && global.iter().any(|&size| size > 1) => {
            Some("each work-group has one work-item, which is the default when `local_size` is not set".to_owned())
        }
        _ => None,
    }
}
