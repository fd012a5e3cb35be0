//! `run`: from settings to reports and an exit status. Whatever can be refused is refused before
//! the first case runs.

use std::path::Path;
use std::time::Instant;
use std::{fs, io};

use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

use super::arguments::RunArguments;
use super::collector::Collector;
use super::error::{Error, Status};
use super::header::{Digests, header};
use super::lists::Updates;
use super::outputs::Outputs;
use super::pass::Pass;
use super::settings::{Settings, load_suite};
use super::targets::{self, Scout};
use crate::baseline::BoundBaseline;
use crate::config::Config;
use crate::format::Strictness;
use crate::outcome::{self, CaseResult, Ending, Entry, Journal, Record, RunHeader};
use crate::report::Console;
use crate::supervisor::{Event, Stop};

/// These load their driver while the tests are parsed. More are started when they pay.
const STANDBY_WORKERS: usize = 2;

pub fn run(arguments: RunArguments, config: Config, named_config: Option<&Path>) -> Result<Status, Error> {
    let started = Instant::now();
    let settings = Settings::new(arguments, &config, named_config)?;
    let stop = stop_on_signals()?;
    let outputs = Outputs::prepare(settings.junit.as_deref(), settings.output.as_deref())?;
    let journal = settings.output.as_deref().map(Journal::open).transpose()?;

    let (mut record, console, updates) =
        match execute(&settings, &config, &outputs, journal.as_ref(), stop, started) {
            Ok(finished) => finished,
            Err(error) => {
                if error.status() != Status::Usage {
                    outputs.refuse(&error, journal.as_ref().filter(|_| !settings.resume))?;
                }
                return Err(error);
            }
        };
    let updated = updates.apply(&mut record, journal.as_ref(), &console);
    let status = outputs.finish(&record, console);
    match record.ending {
        Some(Ending::WriteFailed { cause }) => Err(Error::Usage(cause)),
        _ => updated.and(status),
    }
}

/// The first SIGINT or SIGTERM winds the run down, and a second Ctrl-C ends it at once.
fn stop_on_signals() -> io::Result<Stop> {
    use signal_hook::flag::{register, register_conditional_shutdown};
    let (stop, interrupted) = (Stop::default(), Stop::default());
    register_conditional_shutdown(SIGINT, Status::Interrupted as i32, interrupted.0.clone())?;
    register(SIGINT, interrupted.0)?;
    for signal in [SIGINT, SIGTERM] {
        register(signal, stop.0.clone())?;
    }
    // Once it is caught, a file size limit shows as a failed write, like a full disk.
    register(SIGXFSZ, Stop::default().0)?;
    Ok(stop)
}

fn execute(
    settings: &Settings,
    config: &Config,
    outputs: &Outputs,
    journal: Option<&Journal>,
    stop: Stop,
    started: Instant,
) -> Result<(Record, Console, Updates), Error> {
    let is_one_file = matches!(&settings.suite.paths[..], [only] if only.is_file());
    let standby_count = if is_one_file { 1 } else { settings.jobs.min(STANDBY_WORKERS) };
    let first_configuration = settings.configurations(config).into_iter().next().flatten();
    let mut scout = Scout::start(config.profile(first_configuration, None).env, standby_count, stop.clone())?;
    let suite = load_suite(&settings.suite, config, &settings.selection, Strictness::Normal)?;
    let targets = targets::find(&mut scout, settings, config, &suite.catalogue)?;
    let updates =
        if settings.lists.judging.update_baseline { Updates::prepare(&targets)? } else { Updates::default() };
    let digests = if journal.is_some() { Digests::Wanted } else { Digests::Unwanted };
    let header = header(&settings.options, targets, &suite, settings.selection.shard, digests);
    settings.failures.iter().for_each(|failures| failures.warn_of_differences(&header));
    let boot_id = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned();
    if !settings.resume {
        outputs.clear_exports()?;
    }
    let (record, mut crashes) = open_record(header.clone(), journal, settings.resume, &boot_id)?;

    let bindings = BoundBaseline::all(&record.header);
    let console = Console::new(&record, started);
    let mut collector = Collector::new(record, &bindings, console, journal, stop.clone(), settings.max_fails);
    collector.keep(Entry::Begin { boot_id });
    for (target, binding) in header.target_ids().zip(&bindings) {
        let shown = collector.console.begin_target(&collector.record, target);
        collector.check_console(shown);
        crashes.drain(..).for_each(|result| collector.take(Event::Case(result)));
        let standby = scout.standby(&header.target(target).environment)?;
        let pass =
            Pass { settings, header: &header, files: &suite.files, target, binding, journal, stop: &stop };
        pass.run(standby, &mut collector)?;
        if stop.is_requested() {
            break;
        }
    }
    let (record, console) = collector.finish();
    Ok((record, console, updates))
}

/// The record to add to, and results for the cases that a resumed run must not try again.
fn open_record(
    header: RunHeader,
    journal: Option<&Journal>,
    resume: bool,
    boot_id: &str,
) -> Result<(Record, Vec<CaseResult>), Error> {
    if let Some(journal) = journal {
        if resume {
            match journal.recover()? {
                Some(stored) => return Ok(outcome::resume(stored, &header, boot_id)?),
                None => log::warn!("there is no run to resume, so this one starts afresh"),
            }
        }
        journal.restart()?;
        journal.append(&Entry::Run(header.clone()))?;
    }
    Ok((Record::new(header), Vec::new()))
}
