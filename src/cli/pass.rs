//! One target's pass over the suite: the cases that still need a result go to the supervisor.

use std::io;
use std::sync::OnceLock;

use super::collector::Collector;
use super::evidence::Evidence;
use super::header::invalid;
use super::settings::Settings;
use crate::baseline::{BoundBaseline, is_listed};
use crate::outcome::{CaseResult, Ending, Entry, Finding, Journal, RunHeader, Start, TargetId};
use crate::plan::{CaseName, Line, SkipReason};
use crate::suite::TestFile;
use crate::supervisor::{Event, Job, Run, Standby, Stop};

pub struct Pass<'a> {
    pub settings: &'a Settings,
    /// As it is now. A resumed record's own may number the devices differently.
    pub header: &'a RunHeader,
    /// In the header's order.
    pub files: &'a [TestFile],
    pub target: TargetId,
    pub binding: &'a BoundBaseline,
    pub journal: Option<&'a Journal>,
    pub stop: &'a Stop,
}

impl<'a> Pass<'a> {
    pub fn run(&self, standby: Standby, collector: &mut Collector) -> io::Result<()> {
        let jobs = self.jobs(collector);
        let start_error = OnceLock::new();
        let on_start = |start: Start| {
            let Some(journal) = self.journal else { return };
            // If this case takes the machine down, the disk must already say that it had begun.
            if let Err(error) = journal
                .append(&Entry::Start(start))
                .and_then(|()| if self.settings.sync_record { journal.sync() } else { Ok(()) })
            {
                start_error.get_or_init(|| error.to_string());
                self.stop.request();
            }
        };
        let check_starts = |collector: &mut Collector| {
            if let Some(cause) = start_error.get() {
                collector.end_early(Ending::WriteFailed { cause: cause.clone() });
            }
        };
        let target = self.header.target(self.target);
        let run = Run {
            target: self.target,
            device: &target.device,
            build_options: &target.build_options,
            options: &self.settings.options,
            deadlines: self.settings.deadlines,
            most_workers: self.settings.jobs,
            on_start: &on_start,
            is_final: &|file, case, attempt| self.binding.expects(file, case, attempt),
        };
        let mut evidence = Evidence::new(self.files);
        run.execute(jobs, standby, |mut event| {
            if let Event::Case(result) = &mut event {
                evidence.prepare(result);
            }
            check_starts(collector);
            collector.take(event);
        })?;
        check_starts(collector);
        Ok(())
    }

    /// The cases that need no driver get their result here.
    fn jobs(&self, collector: &mut Collector) -> Vec<Job<'a>> {
        let (target, mut jobs) = (self.target, Vec::new());
        let skips = &self.header.target(target).lists.skips;
        for (file, entry) in self.files.iter().zip(&self.header.files) {
            let mut must_run = |case: &CaseName, line: Line| {
                let is_pending = collector.record.result(target, &file.id, case).is_none();
                let is_skipped =
                    is_pending && is_listed(skips, entry, Some(case).filter(|_| file.parsed.plan.is_ok()));
                if is_skipped {
                    let attempt = Finding::Skipped { reason: SkipReason::Listed }.into();
                    let (file, case, other_attempts) = (file.id.clone(), case.clone(), Vec::new());
                    collector.take(Event::Case(CaseResult {
                        target,
                        file,
                        case,
                        line,
                        attempt,
                        other_attempts,
                    }));
                }
                is_pending && !is_skipped
            };
            if let Ok(plan) = &file.parsed.plan {
                let cases = plan.cases.iter().filter(|case| must_run(&case.name, case.line)).collect();
                jobs.push(Job { id: &file.id, plan, cases });
            } else if must_run(&CaseName::invalid(), Line(1)) {
                invalid(target, file).into_iter().for_each(|result| collector.take(Event::Case(result)));
            }
        }
        jobs.retain(|job| !job.cases.is_empty());
        jobs
    }
}
