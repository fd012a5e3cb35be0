//! clcheck as Piglit's `cl-program-tester`: that program's arguments, variables and exit statuses.
//! Like it, this reads no `runner.toml`, retries nothing, and leaves deadlines to its caller.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::PathBuf;

use super::error::{Conclusion, SessionError};
use super::header::header;
use super::probe::Probe;
use super::target_run::TargetRun;
use crate::compare::Mode;
use crate::config::{DeviceChoice, short_names};
use crate::device::{Device, Inventory, Version};
use crate::execute::{Conditions, Deadlines, Reducing};
use crate::format::Severity;
use crate::host::{Discovery, DiscoveryError, Environment, Launcher};
use crate::outcome::{Entry, Lists, Options, Record, RunHeader, Target};
use crate::plan::limits::NO_DEADLINE;
use crate::report::{TesterOutput, TesterResult, headline, print};
use crate::schedule::Event;
use crate::source::Suite;

pub const NAME: &str = "cl-program-tester";

const USAGE: &str = "usage: cl-program-tester [-platform NAME] [-device NAME] [-version X.Y] FILE\n       \
                     cl-program-tester [...] -config CONFIG.program_test PROGRAM.cl|PROGRAM.bin";

/// An end before any case has run, with its reason.
struct EarlyResult(TesterResult, String);

/// The stock tester only warns or skips here, and its runners then end green with nothing tested.
fn fail(reason: impl ToString) -> EarlyResult {
    EarlyResult(TesterResult::Fail, reason.to_string())
}

fn misuse() -> EarlyResult {
    fail(USAGE)
}

fn help() -> EarlyResult {
    EarlyResult(TesterResult::Warn, USAGE.to_owned())
}

struct Invocation {
    test: PathBuf,
    program: Option<PathBuf>,
    /// The beginnings of names.
    platform: Option<String>,
    device: Option<String>,
    clc_version: Option<Version>,
}

impl Invocation {
    /// Every word that starts with `-` takes a value, and those that are not known are passed over.
    fn parse(words: &[OsString]) -> Result<Self, EarlyResult> {
        if words.is_empty() {
            return Err(help());
        }
        let (mut options, mut unnamed) = (BTreeMap::new(), None);
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if let Some(name) = word.to_str().and_then(|word| word.strip_prefix('-')) {
                match (name, words.next()) {
                    ("h", _) => return Err(help()),
                    ("platform" | "device" | "version" | "config", None) => return Err(misuse()),
                    (_, Some(value)) if !options.contains_key(name) => {
                        options.extend([(name, value.clone())])
                    }
                    _ => {}
                }
            } else {
                unnamed.get_or_insert(PathBuf::from(word));
            }
        }
        let file = unnamed.ok_or_else(misuse)?;
        let setting = |name: &str, variable: &str| {
            let value = options.get(name).cloned().or_else(|| std::env::var_os(variable));
            // Every name begins with the empty one, so it names no driver.
            value.filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
        };
        let version = setting("version", "PIGLIT_CL_VERSION").and_then(|text| text.parse::<Version>().ok());
        let (test, program) = match options.get("config") {
            Some(config) => (config.into(), Some(file)),
            None => (file, None),
        };
        Ok(Self {
            test,
            program,
            platform: setting("platform", "PIGLIT_CL_PLATFORM"),
            device: setting("device", "PIGLIT_CL_DEVICE"),
            clc_version: version.and_then(|cap| Version::LANGUAGES.into_iter().rfind(|&known| known <= cap)),
        })
    }

    /// Every device, but a name picks the first platform, or each platform's first device, that it begins.
    fn devices<'i>(&self, inventory: &'i Inventory) -> Result<Vec<&'i Device>, EarlyResult> {
        if self.platform.is_none() && self.device.is_none() && !inventory.problems.is_empty() {
            return Err(fail(format!(
                "{}\nmend it, or name another with -platform or -device",
                inventory.problems.join("\n")
            )));
        }
        let mut devices: Vec<&Device> = inventory.devices.iter().collect();
        if let Some(name) = &self.platform {
            let index = inventory.platforms.iter().position(|platform| platform.name.starts_with(name));
            let index = index.ok_or_else(|| fail(format!("Could not find platform: {name}")))?;
            devices.retain(|device| device.location.platform == index);
        }
        if let Some(name) = &self.device {
            devices.retain(|device| device.name.starts_with(name));
            devices.dedup_by_key(|device| device.location.platform);
            if devices.is_empty() {
                return Err(fail(format!("Could not find device: {name}")));
            }
        }
        if devices.is_empty() { Err(fail("there is no OpenCL device")) } else { Ok(devices) }
    }

    fn targets(&self, inventory: &Inventory) -> Result<Vec<Target>, EarlyResult> {
        let devices = self.devices(inventory)?;
        let target = |(name, device): (_, &Device)| {
            let selector = DeviceChoice::default().selector_for(inventory, device).to_string();
            let mut rerun =
                ["clcheck", "run", "--compare", "piglit", "--device", &selector].map(str::to_owned).to_vec();
            rerun.extend(
                self.program.iter().flat_map(|path| ["--program".to_owned(), path.display().to_string()]),
            );
            rerun.extend(self.clc_version.iter().flat_map(|it| ["--clc-version".to_owned(), it.to_string()]));
            Target {
                name,
                device: device.clone(),
                configuration: None,
                spirv: None,
                build_options: String::new(),
                environment: Environment::new(),
                binaries: BTreeSet::new(),
                lists: Lists::default(),
                rerun,
            }
        };
        Ok(short_names(&devices).into_iter().zip(devices).map(target).collect())
    }

    fn options(&self) -> Options {
        Options {
            compare: Mode::Piglit,
            clc_version: self.clc_version,
            timeout_ms: NO_DEADLINE.as_millis() as u64,
            build_timeout_ms: NO_DEADLINE.as_millis() as u64,
            isolate: true,
            ..Options::default()
        }
    }
}

pub fn run(words: &[OsString]) -> Result<Conclusion, SessionError> {
    let result = match prepare(words) {
        Ok((header, suite, probe)) => execute(&header, &suite, probe)?,
        Err(EarlyResult(result, reason)) => {
            print(&TesterOutput::comment(&reason))?;
            result
        }
    };
    print(&result.line())?;
    // Piglit turns any result into `fail` when the status is not 0. It sees a crash in the line alone.
    Ok(if result == TesterResult::Fail { Conclusion::Unexpected } else { Conclusion::AsExpected })
}

fn prepare(words: &[OsString]) -> Result<(RunHeader, Suite, Probe), EarlyResult> {
    let invocation = Invocation::parse(words)?;
    if invocation.test.is_dir() {
        return Err(misuse());
    }
    let no_devices = |error| {
        let result = match error {
            DiscoveryError::Lost { .. } => TesterResult::Crash,
            DiscoveryError::NoDriver(_) | DiscoveryError::Spawn(_) | DiscoveryError::Stopped => {
                TesterResult::Fail
            }
        };
        EarlyResult(result, SessionError::from(error).explain())
    };
    let mut probe = Probe::start(Launcher::default(), 1, NO_DEADLINE).map_err(no_devices)?;
    let suite = Suite::of_file(&invocation.test, invocation.program.as_deref()).map_err(fail)?;
    let file = suite.files.first().ok_or_else(|| fail("the file has no cases"))?;
    if file.first_error.is_some() {
        return Err(fail(file.render(|severity| severity == Severity::Error)));
    }
    let Discovery { inventory, crash, .. } = probe.discover(&Environment::new()).map_err(no_devices)?;
    if let Some((loss, output)) = crash {
        return Err(no_devices(DiscoveryError::Lost { loss, output }));
    }
    Ok((header(&invocation.options(), invocation.targets(&inventory)?, &suite, None), suite, probe))
}

fn execute(header: &RunHeader, suite: &Suite, mut probe: Probe) -> Result<TesterResult, SessionError> {
    let file = &header.files[0];
    let devices = header.targets.iter().map(|target| format!("# Running on {}\n", target.device));
    print(&TesterOutput::comment(&format!("## Test: {} ##\n{}", file.id, devices.collect::<String>())))?;
    let (mut record, mut output) = (Record::new(header.clone()), TesterOutput::default());
    let mut printed = Ok(());
    for (id, target) in header.target_ids().zip(&header.targets) {
        let deadlines = Deadlines::NONE;
        // deqp-runner pairs results by their order when it retries.
        let run = TargetRun::once_each(
            id,
            Conditions { target, options: &header.options, deadlines, reducing: Reducing::Off },
        );
        let jobs = run.jobs(suite, &suite.files[0], &HashSet::new());
        run.run(jobs, probe.workers(&target.environment)?, |event| {
            let text = match event {
                Event::Case(result, _) => {
                    let case = result.case.clone();
                    record.apply(Entry::Case(result));
                    let on = |id| Some((header.target(id), record.result(id, &file.id, &case)?));
                    let results: Option<Vec<_>> = header.target_ids().map(on).collect();
                    results.map(|results| output.case(file, &results)).unwrap_or_default()
                }
                Event::Incident(incident) => output.incident(&incident),
                Event::Progress { .. } => String::new(),
                Event::DeviceLost(canary) => {
                    output.result = TesterResult::Crash;
                    TesterOutput::comment(&format!("device lost: {}", headline(&canary)))
                }
            };
            if printed.is_ok() {
                printed = print(&text);
            }
        })?;
    }
    printed?;
    Ok(if record.cases_not_run() > 0 { TesterResult::Crash } else { output.result })
}
