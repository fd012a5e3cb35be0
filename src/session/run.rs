//! A run, from its settings to its reports. Whatever can be refused is refused before the first case runs.

use std::collections::HashSet;
use std::io;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::collector::Collector;
use super::error::{Conclusion, SessionError};
use super::evidence::Evidence;
use super::header::{header, invalid};
use super::lists::Updates;
use super::outputs::Outputs;
use super::settings::{Settings, open_suite};
use super::signals::stop_on_signals;
use super::target_run::TargetRun;
use super::targets;
use crate::baseline::{BoundBaseline, ListedCases};
use crate::config::NoDevice;
use crate::coverage::Claims;
use crate::execute::{Conditions, Reducing};
use crate::format::Strictness;
use crate::host::{DiscoveryError, SpareWorkers, Stop};
use crate::outcome::{
    self, CaseResult, Ending, Entry, FileEntry, Finding, Journal, Record, Resumption, RunHeader, Start,
    TargetId,
};
use crate::plan::{CaseName, Line, SkipReason};
use crate::report::Console;
use crate::schedule::Event;
use crate::source::{Digests, Suite, SuiteName, TestFile};

/// These load their driver while the tests are parsed. More are started when they pay.
const SPARE_WORKERS: usize = 2;

/// How long a reduction may go on after `--for` has ended the run.
const REDUCTION_OVERTIME: Duration = Duration::from_secs(30);

pub fn run(settings: &Settings) -> Result<Conclusion, SessionError> {
    run_until(settings, &stop_on_signals()?)
}

pub(super) fn run_until(settings: &Settings, stop: &Stop) -> Result<Conclusion, SessionError> {
    // First, so that a second run into the same folder leaves the reports of this one alone.
    let journal = settings.output.as_deref().map(Journal::open).transpose()?;
    let outputs = Outputs::claim(settings.junit.as_deref(), settings.output.as_deref(), settings.inputs())?;
    let (mut record, console, updates) =
        run_targets(settings, journal.as_ref(), &outputs, stop).inspect_err(|error| outputs.refuse(error))?;
    let updated = updates.apply(&mut record, journal.as_ref(), &console);
    let conclusion = outputs.finish(&record, console);
    match record.ending {
        Some(Ending::WriteFailed { cause }) => Err(SessionError::WriteFailed(cause)),
        _ => updated.and(conclusion),
    }
}

fn run_targets(
    settings: &Settings,
    journal: Option<&Journal>,
    outputs: &Outputs,
    stop: &Stop,
) -> Result<(Record, Console, Updates), SessionError> {
    // Before any driver is loaded, since the run may be killed while that hangs.
    let was_finished = journal.map_or(Ok(false), |journal| outputs.set_record_aside(journal))?;
    if was_finished && settings.resume {
        warn_of_fresh_start("that run is finished");
    }
    let started = Instant::now();
    let is_one_file =
        settings.tests.suites.is_empty() && matches!(&settings.tests.paths[..], [only] if only.is_file());
    let spares = if is_one_file { 1 } else { settings.most_workers().min(SPARE_WORKERS) };
    let mut probe = targets::start_probe(settings, spares, stop.clone())?;
    let added_options = settings.all_build_options();
    let digests = if journal.is_some() { Digests::Wanted(&added_options) } else { Digests::Unwanted };
    let suite = open_suite(&settings.tests, &settings.selection, Strictness::Normal, digests)?;
    if settings.board.is_some() && suite.files.iter().any(|file| file.listing.external.is_some()) {
        let cause = "other suites' programs cannot run on a board; add --exclude '^(piglit|cts)/', or run clcheck there";
        return Err(SessionError::BadOption { option: "--remote", cause: cause.to_owned() });
    }
    let targets =
        targets::find(&mut probe, settings, &suite).map_err(|error| match error {
            SessionError::Discovery(DiscoveryError::NoDriver(_) | DiscoveryError::Lost { .. })
            | SessionError::NoDevice {
                cause: NoDevice::EmptyPlatforms(_) | NoDevice::BrokenDriver, ..
            } if settings.tests.takes_whole(SuiteName::Smoke) => SessionError::FirstRung(error.into()),
            error => error,
        })?;
    let updates =
        if settings.lists.update_baseline { Updates::prepare(&targets)? } else { Updates::default() };
    let header = header(&settings.options, targets, &suite, settings.selection.shard);
    outputs.claim_exports(&header)?;
    settings.failures.iter().for_each(|failures| failures.warn_of_differences(&header));
    let boot_id = probe.launcher.boot_id();
    let (record, mut crashes) =
        open_record(header.clone(), journal, settings.resume && !was_finished, &boot_id)?;

    let baselines = BoundBaseline::all(&record.header);
    let console = Console::new(&record, started, settings.slowest_cases);
    let mut collector =
        Collector::new(record, &baselines, console, journal, stop.clone(), settings.max_fails);
    collector.keep(Entry::Begin { boot_id });
    probe
        .crashes()
        .filter(|_| settings.options.retries == 0)
        .for_each(|crash| collector.take(Event::Incident(crash)));
    for (target, baseline) in header.target_ids().zip(&baselines) {
        let shown = collector.console.begin_target(&collector.record, target);
        collector.check_console(shown);
        crashes.drain(..).for_each(|result| collector.case(result));
        let workers = probe.workers(&header.target(target).environment)?;
        let ends = settings.time_limit.filter(|_| target == TargetId(0)).map(|limit| started + limit);
        RecordedRun { settings, header: &header, suite: &suite, target, baseline, journal, ends }
            .run(workers, &mut collector)?;
        if let Some(cause) = settings.board.as_ref().and_then(|board| board.failure()) {
            collector.end_early(Ending::BoardLost { cause });
        }
        if stop.is_requested() {
            break;
        }
    }
    if settings.time_limit.is_some() && !stop.is_requested() {
        collector.keep(Entry::TimeUp);
    }
    if let Some(failures) = &settings.failures
        && let Some(cause) = failures.shortfall(&suite, &collector.record, settings.is_narrowed_by_flags())
    {
        collector.end_early(Ending::Partial { cause });
    }
    let (record, console) = collector.finish();
    Ok((record, console, updates))
}

/// One target's part of the run.
struct RecordedRun<'a> {
    settings: &'a Settings,
    /// As it is now. A resumed record's own may number the devices differently.
    header: &'a RunHeader,
    suite: &'a Suite,
    target: TargetId,
    baseline: &'a BoundBaseline,
    journal: Option<&'a Journal>,
    /// Only the first target goes by the clock. The others run the same seeds.
    ends: Option<Instant>,
}

impl RecordedRun<'_> {
    fn run(&self, workers: SpareWorkers, collector: &mut Collector) -> io::Result<()> {
        let (settings, stop, start_error) = (self.settings, workers.launcher().stop.clone(), OnceLock::new());
        let on_start = |start: Start| {
            let Some(journal) = self.journal else { return };
            // If this case takes the machine down, the disk must already say that it had begun.
            let sync = |()| if settings.sync_record { journal.sync() } else { Ok(()) };
            if let Err(error) = journal.append(&Entry::Start(start)).and_then(sync) {
                start_error.get_or_init(|| error.to_string());
                stop.request();
            }
        };
        let check_starts = |collector: &mut Collector| {
            if let Some(cause) = start_error.get() {
                collector.end_early(Ending::WriteFailed { cause: cause.clone() });
            }
        };
        let (target, updates) = (self.header.target(self.target), settings.lists.update_baseline);
        let skips = ListedCases::of(&target.lists.skips, &target.lists, &self.header.files);
        let ends = self.ends.map(|it| it + REDUCTION_OVERTIME);
        let reducing = if settings.reduces { Reducing::WithinBudget { ends } } else { Reducing::Off };
        let run = TargetRun {
            id: self.target,
            conditions: Conditions {
                target,
                options: &settings.options,
                deadlines: settings.deadlines,
                reducing,
            },
            ends: self.ends,
            has_begun: Default::default(),
            most_workers: settings.most_workers(),
            on_start: &on_start,
            repeats_every_failure: updates,
            is_final: &|file, case, attempt| {
                let row = self.baseline.row_expecting(file, case, attempt);
                row.is_some_and(|row| !updates || row.prediction.signature.is_some())
            },
        };
        let files = self.suite.files.iter().zip(&self.header.files);
        let jobs = files.filter_map(|(file, entry)| {
            if settings.time_limit.is_some() && self.ends.is_none() && collector.record.was_passed_over(entry)
            {
                return None;
            }
            let done = self.settle_without_driver(file, entry, &skips, collector);
            Some(run.jobs(self.suite, file, &done))
        });
        let (jobs, mut evidence) = (jobs.flatten().collect(), Evidence::new(self.suite));
        let mut claims = settings
            .output
            .as_ref()
            .map(|_| Claims::new(self.header.target(self.target), settings.options.clc_version));
        run.run(jobs, workers, |mut event| {
            if let Event::Case(result, Some(file)) = &mut event {
                evidence.prepare(result, file);
                claims.iter_mut().for_each(|it| it.add_to(result, &file.plan));
            }
            check_starts(collector);
            collector.take(event);
        })?;
        check_starts(collector);
        Ok(())
    }

    /// Gives a result to the cases that need no driver, and returns all that now have one.
    fn settle_without_driver(
        &self,
        file: &TestFile,
        entry: &FileEntry,
        skips: &ListedCases,
        collector: &mut Collector,
    ) -> HashSet<CaseName> {
        let target = self.target;
        let skipped = |case: &CaseName, line| {
            CaseResult::new(
                target,
                &entry.id,
                case,
                line,
                Finding::Skipped { reason: SkipReason::Listed }.into(),
            )
        };
        let is_pending = |case: &CaseName| collector.record.result(target, &entry.id, case).is_none();
        let listed =
            file.cases.iter().filter(|it| is_pending(&it.name) && skips.has(&entry.id, Some(&it.name)));
        let mut results: Vec<_> = listed.map(|case| skipped(&case.name, case.line)).collect();
        if let Some(invalid) = invalid(target, file).filter(|it| is_pending(&it.case)) {
            results.push(if skips.has(&entry.id, None) { skipped(&invalid.case, Line(1)) } else { invalid });
        }
        results.into_iter().for_each(|result| collector.case(result));
        collector.record.results_in(target, entry).map(|result| result.case.clone()).collect()
    }
}

fn warn_of_fresh_start(why: &str) {
    log::warn!("{why}, so this one starts afresh; the old record is kept as record.jsonl.old");
}

/// The record to add to, and results for the cases that a resumed run must not try again.
fn open_record(
    header: RunHeader,
    journal: Option<&Journal>,
    resume: bool,
    boot_id: &str,
) -> Result<(Record, Vec<CaseResult>), SessionError> {
    if let Some(journal) = journal {
        if resume {
            match journal.recover()?.map(|stored| outcome::resume(stored, &header, boot_id)).transpose()? {
                Some(Resumption::Continue(record, crashes)) => return Ok((*record, crashes)),
                Some(Resumption::Afresh(why)) => warn_of_fresh_start(why),
                None => log::warn!("there is no run to resume, so this one starts afresh"),
            }
        }
        journal.restart()?;
        journal.append(&Entry::Run(header.clone()))?;
    }
    Ok((Record::new(header), Vec::new()))
}
