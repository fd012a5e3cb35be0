//! `run`: from settings to reports and an exit status. Whatever can be refused is refused before
//! the first case runs.

use std::path::Path;
use std::sync::OnceLock;
use std::time::{Instant, SystemTime};
use std::{fs, io};

use rayon::prelude::*;
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

use super::arguments::RunArguments;
use super::collector::Collector;
use super::devices;
use super::error::{Error, Status};
use super::settings::{Settings, load_suite};
use crate::config::Config;
use crate::format::{Severity, Strictness};
use crate::outcome::{
    self, CaseResult, Ending, Entry, FileEntry, Finding, Header, Journal, Outcome, Record, Start, Target,
    TargetId,
};
use crate::plan::CaseName;
use crate::report::{Console, Counts, ReportFile, junit};
use crate::suite::TestFile;
use crate::supervisor::{DiscoveryError, Event, Job, Launcher, Run, Standby, Stop};

/// These load their driver while the tests are parsed. More are started when they pay.
const STANDBY_WORKERS: usize = 2;

pub fn run(arguments: RunArguments, config: Config, named_config: Option<&Path>) -> Result<Status, Error> {
    let started = Instant::now();
    let settings = Settings::new(arguments, &config, named_config)?;
    let stop = stop_on_signals()?;
    let junit_paths =
        settings.junit.iter().cloned().chain(settings.output.iter().map(|folder| folder.join("junit.xml")));
    let junit_files = junit_paths.map(|path| ReportFile::prepare(&path)).collect::<io::Result<Vec<_>>>()?;
    let journal = settings.output.as_deref().map(Journal::open).transpose()?;

    let (record, console) = match execute(&settings, &config, journal.as_ref(), stop, started) {
        Ok(finished) => finished,
        Err(error) => {
            if error.status() != Status::Usage && !settings.resume {
                junit_files
                    .iter()
                    .try_for_each(|file| file.replace(|sink| junit::write_refusal(&error.explain(), sink)))?;
            }
            return Err(error);
        }
    };
    // One report that cannot be written must not cost the others.
    let written: Vec<_> =
        junit_files.iter().map(|file| file.replace(|sink| junit::write(&record, sink))).collect();
    let shown = console
        .finish(&record)
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
    if let Some(Ending::WriteFailed { cause }) = &record.ending {
        return Err(Error::Usage(cause.clone()));
    }
    written.into_iter().chain([shown]).collect::<io::Result<()>>()?;
    Ok(status_of(&record))
}

fn status_of(record: &Record) -> Status {
    let counts = Counts::of(record.results());
    let unexpected = counts.sum(|outcome| record.header.options.objects_to(outcome)) + record.incidents.len();
    match record.ending {
        Some(Ending::Interrupted) => Status::Interrupted,
        _ if unexpected > 0 => Status::Unexpected,
        Some(Ending::Complete) if counts.sum(|outcome| outcome != Outcome::Skip) > 0 => Status::AsExpected,
        _ => Status::NothingRan,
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
    journal: Option<&Journal>,
    stop: Stop,
    started: Instant,
) -> Result<(Record, Console), Error> {
    let launcher = Launcher { environment: config.env.clone(), stop: stop.clone() };
    let is_one_file = matches!(&settings.suite.paths[..], [only] if only.is_file());
    let standby_count = if is_one_file { 1 } else { settings.jobs.min(STANDBY_WORKERS) };
    let mut standby = Standby::start(launcher, standby_count).map_err(DiscoveryError::from)?;
    let files = load_suite(&settings.suite, config, &settings.selection, Strictness::Normal)?;
    let target = Target {
        device: devices::find(&mut standby, &settings.choice, settings.deadlines.start)?,
        build_options: settings.build_options.clone(),
        environment: config.env.clone(),
        rerun: settings.rerun.clone(),
    };
    let header = header(settings, vec![target.clone()], &files);
    let boot_id = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned();
    let (record, crashes) = open_record(header, journal, settings.resume, &boot_id)?;

    let console = Console::new(&record, started);
    let mut collector = Collector::new(record, console, journal, stop.clone(), settings.max_fails);
    collector.keep(Entry::Begin { boot_id });
    let id = TargetId(0);
    let shown = collector.console.begin_target(&collector.record, id);
    collector.check_console(shown);
    crashes.into_iter().for_each(|result| collector.take(Event::Case(result)));

    let mut jobs = Vec::new();
    for file in &files {
        let is_pending = |case: &CaseName| collector.record.result(id, &file.id, case).is_none();
        match &file.parsed.plan {
            Ok(plan) => jobs.push(Job {
                id: &file.id,
                plan,
                cases: plan.cases.iter().filter(|case| is_pending(&case.name)).collect(),
            }),
            Err(_) if is_pending(&CaseName::invalid()) => {
                invalid(id, file).into_iter().for_each(|it| collector.take(Event::Case(it)))
            }
            Err(_) => {}
        }
    }
    jobs.retain(|job| !job.cases.is_empty());

    let start_error = OnceLock::new();
    let on_start = |start: Start| {
        let Some(journal) = journal else { return };
        // If this case takes the machine down, the disk must already say that it had begun.
        if let Err(error) = journal
            .append(&Entry::Start(start))
            .and_then(|()| if settings.sync_record { journal.sync() } else { Ok(()) })
        {
            start_error.get_or_init(|| error.to_string());
            stop.request();
        }
    };
    let run = Run {
        target: id,
        device: &target.device,
        build_options: &target.build_options,
        options: &settings.options,
        deadlines: settings.deadlines,
        most_workers: settings.jobs,
        on_start: &on_start,
        is_final: &|_, _, _| false,
    };
    run.execute(jobs, standby, |event| {
        start_error
            .get()
            .into_iter()
            .for_each(|cause| collector.end_early(Ending::WriteFailed { cause: cause.clone() }));
        collector.take(event);
    })?;
    start_error.into_inner().into_iter().for_each(|cause| collector.end_early(Ending::WriteFailed { cause }));
    Ok(collector.finish())
}

fn header(settings: &Settings, targets: Vec<Target>, files: &[TestFile]) -> Header {
    let entry = |file: &TestFile| FileEntry {
        id: file.id.clone(),
        path: file.path.display().to_string(),
        // Only a record on disk can be resumed, and a digest reads every included header.
        digest: if settings.output.is_some() { file.digest() } else { String::new() },
        cases: match &file.parsed.plan {
            Ok(plan) => plan.cases.iter().map(|case| case.name.clone()).collect(),
            Err(_) => vec![CaseName::invalid()],
        },
    };
    Header {
        format: Header::FORMAT,
        clcheck: env!("CARGO_PKG_VERSION").to_owned(),
        started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
        host: rustix::system::uname().nodename().to_string_lossy().into_owned(),
        options: settings.options.clone(),
        targets,
        files: files.par_iter().map(entry).collect(),
    }
}

/// The record to add to, and results for the cases that a resumed run must not try again.
fn open_record(
    header: Header,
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

fn invalid(target: TargetId, file: &TestFile) -> Option<CaseResult> {
    let (line, first_error) = file.parsed.first_error()?;
    let diagnostics = file.render(|severity| severity == Severity::Error);
    let attempt = Finding::Invalid { line, first_error: first_error.to_owned(), diagnostics }.into();
    Some(CaseResult {
        target,
        file: file.id.clone(),
        case: CaseName::invalid(),
        line,
        attempt,
        other_attempts: Vec::new(),
    })
}
