//! Carries out one case's steps, and sends back the objects that are to be judged.

use std::collections::HashMap;

use super::binding::bind;
use super::link::Link;
use super::objects::Objects;
use crate::device::{ApiError, Phase};
use crate::driver::{Kernel, OpenDevice, ProgramHandle};
use crate::plan::{Grid, Launch, Procedure, ProgramId, SkipReason, Step};
use crate::protocol::frame::CHUNK_BYTES;
use crate::protocol::{Guards, Reply, RequestError, RunReport};

pub fn run(
    session: &OpenDevice,
    programs: &HashMap<ProgramId, ProgramHandle>,
    procedure: &Procedure,
    guards: Guards,
    link: &mut Link,
) -> RunReport {
    link.begin(Phase::Setup);
    let mut runner = Runner {
        session,
        programs,
        link,
        launches: 0,
        objects: Objects::new(session, &procedure.objects, guards),
    };
    let mut status = runner.procedure(procedure);
    // A launch that is skipped does not undo what the earlier ones wrote.
    if let Ok(()) | Err(RequestError::Skip(_)) = status {
        runner.link.enter(Phase::ReadBack);
        status = runner.objects.check_guards().and(status);
    }
    let (phase, image_formats) =
        (runner.link.phase(), runner.objects.listed_formats.iter().copied().collect());
    if matches!(&status, Err(RequestError::Api { error, .. } | RequestError::NotRefused { error: Some(error), .. }) if error.may_spoil_context())
    {
        // This worker is about to be replaced, and a failed release would bury the error under a panic.
        std::mem::forget(runner.objects);
        return RunReport { status, phase, overruns: Vec::new(), stray_writes: Vec::new(), image_formats };
    }
    // A corrupt heap often shows only now, and it is this case's doing.
    runner.link.enter(Phase::Release);
    let (overruns, stray_writes) = runner.objects.release();
    RunReport { status, phase, overruns, stray_writes, image_formats }
}

pub fn kernel_halt(launch: &Launch) -> impl Fn(ApiError) -> RequestError {
    |error| RequestError::Api { error, subject: subject_of(launch), line: Some(launch.line) }
}

fn subject_of(launch: &Launch) -> String {
    format!("kernel `{}`", launch.kernel)
}

struct Runner<'a> {
    session: &'a OpenDevice,
    programs: &'a HashMap<ProgramId, ProgramHandle>,
    link: &'a mut Link,
    /// How many have begun.
    launches: u64,
    objects: Objects<'a>,
}

impl Runner<'_> {
    fn procedure(&mut self, procedure: &Procedure) -> Result<(), RequestError> {
        let queue = procedure.has_device_queue.then(|| self.session.device_queue()).transpose();
        let halt = |error| RequestError::Api { error, subject: "the device's queue".to_owned(), line: None };
        self.objects.device_queue = queue.map_err(halt)?;
        self.steps(&procedure.steps)
    }

    fn steps(&mut self, steps: &[Step]) -> Result<(), RequestError> {
        steps.iter().try_for_each(|step| match step {
            Step::Launch(launch) => self.launch(launch),
            Step::Upload(object) => {
                self.link.enter(Phase::Setup);
                self.objects.expose(*object, None).map(drop)
            }
            Step::Copy { from, to } => {
                self.link.enter(Phase::ReadBack);
                self.objects.copy(*from, *to)
            }
            Step::Check { expectation, objects } => {
                self.link.enter(Phase::ReadBack);
                for &object in objects {
                    for chunk in self.objects.read(object)?.chunks(CHUNK_BYTES) {
                        self.link.send(&Reply::Chunk(chunk.to_vec()));
                    }
                }
                self.link.send(&Reply::Check(*expectation));
                Ok(())
            }
            Step::Repeat { times, steps } => (0..*times).try_for_each(|_| self.steps(steps)),
        })
    }

    fn launch(&mut self, launch: &Launch) -> Result<(), RequestError> {
        self.launches += 1;
        let status = self.bind_and_run(launch);
        let Some(expected) = &launch.expected_error else { return status };
        let (error, subject) = match status {
            Ok(()) => (None, subject_of(launch)),
            Err(RequestError::Api { error, subject, .. }) if error.refuses_launch() => {
                if error.is_among(&expected.codes) {
                    // A kernel that was enqueued all the same must get to show itself.
                    return self.session.finish().map_err(kernel_halt(launch));
                }
                (Some(error), subject)
            }
            Err(unrelated) => return Err(unrelated),
        };
        Err(RequestError::NotRefused { expected: expected.clone(), error, subject, launch: self.launches })
    }

    fn bind_and_run(&mut self, launch: &Launch) -> Result<(), RequestError> {
        self.link.enter(Phase::Setup);
        let unbuilt = || RequestError::Binding {
            problem: "the kernel's program was not built".to_owned(),
            line: launch.line,
        };
        let program = self.programs.get(&launch.program).ok_or_else(unbuilt)?;
        // A new kernel object each time, so that no argument is left over from an earlier launch.
        let mut kernel = program.kernel(&launch.kernel).map_err(kernel_halt(launch))?;
        bind(self.session, &mut kernel, launch, &mut self.objects)?;

        let (global, local, offset) = match &launch.grid {
            Grid::Items { global, local, offset } => (global.clone(), local.clone(), offset),
            Grid::Groups { count, local, offset } => {
                let local = self.group_size(&kernel, local, launch)?;
                (
                    count.iter().zip(&local).map(|(count, size)| count.saturating_mul(*size)).collect(),
                    Some(local),
                    offset,
                )
            }
        };
        if let (Some(local), None) = (&local, &launch.expected_error) {
            self.admit_group(&kernel, local, launch)?;
        }
        self.link.enter(Phase::Launch);
        let status = self.session.launch(&kernel, &global, local.as_deref(), offset.as_deref());
        if status.as_ref().is_err_and(ApiError::may_spoil_context) {
            std::mem::forget(kernel);
        }
        status.map_err(kernel_halt(launch))
    }

    fn admit_group(&self, kernel: &Kernel, local: &[u64], launch: &Launch) -> Result<(), RequestError> {
        let required = self.session.required_group_size(kernel).map_err(kernel_halt(launch))?;
        let sides = |sizes: &[u64]| sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        let items = local.iter().fold(1_u64, |items, &size| items.saturating_mul(size));
        if let Some(required) =
            required.filter(|it| it.iter().zip(local.iter().chain(&[1; 3])).any(|(a, b)| a != b))
        {
            let default = if items == 1 { ", which is the default when `local_size` is not set" } else { "" };
            let problem = format!(
                "kernel `{}` requires the local size {}; the test's is {}{default}",
                launch.kernel,
                sides(&required),
                sides(local)
            );
            return Err(RequestError::Binding { problem, line: launch.line });
        }
        let most = self.session.largest_group(kernel).map_err(kernel_halt(launch))?;
        if items > most { Err(SkipReason::KernelGroupSize(most).into()) } else { Ok(()) }
    }

    fn group_size(
        &self,
        kernel: &Kernel,
        asked: &[Option<u64>],
        launch: &Launch,
    ) -> Result<Vec<u64>, RequestError> {
        let local: Vec<u64> = match self.session.required_group_size(kernel).map_err(kernel_halt(launch))? {
            Some(required)
                if asked.iter().zip(&required).any(|(asked, size)| asked.is_some_and(|it| it != *size)) =>
            {
                return Err(SkipReason::Unsupported(
                    "the group size conflicts with reqd_work_group_size".to_owned(),
                )
                .into());
            }
            Some(required) => required.into_iter().take(asked.len()).collect(),
            None => asked.iter().map(|size| size.unwrap_or(1)).collect(),
        };
        if launch.expected_error.is_none() {
            self.session.device.limits.allow_local_size(&local)?;
        }
        Ok(local)
    }
}
