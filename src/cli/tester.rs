//! clcheck as Piglit's `cl-program-tester`: that program's arguments, variables and exit statuses.
//! Like it, this reads no `runner.toml`, retries nothing, and leaves deadlines to its caller.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::error::{Error, Status};
use super::header::{Digests, header};
use super::start::print;
use crate::compare::Mode;
use crate::config::{DeviceChoice, short_names};
use crate::device::{Device, Inventory, Version};
use crate::format::{Severity, Strictness};
use crate::outcome::{Entry, Lists, Options, Record, RunHeader, Target};
use crate::report::{TesterOutput, TesterResult, headline};
use crate::suite::{self, Selection, TestFile};
use crate::supervisor::{Deadlines, DiscoveryError, Event, Job, Launcher, Run, Standby, Stop};

pub const NAME: &str = "cl-program-tester";

const USAGE: &str = "usage: cl-program-tester [-platform NAME] [-device NAME] [-version X.Y] FILE\n       \
                     cl-program-tester [...] -config CONFIG.program_test PROGRAM.cl|PROGRAM.bin";
const NO_DEADLINE: Duration = Duration::from_secs(365 * 24 * 3600);

/// An end before any case has run, with its reason.
struct Early(TesterResult, String);

/// The stock tester warns of whatever it cannot make sense of.
fn warn(reason: impl ToString) -> Early {
    Early(TesterResult::Warn, reason.to_string())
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
    fn parse(words: &[OsString]) -> Result<Self, Early> {
        let (mut options, mut unnamed) = (BTreeMap::new(), None);
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if let Some(name) = word.to_str().and_then(|word| word.strip_prefix('-')) {
                match (name, words.next()) {
                    ("h", _) | ("platform" | "device" | "version" | "config", None) => {
                        return Err(warn(USAGE));
                    }
                    (_, Some(value)) if !options.contains_key(name) => {
                        options.extend([(name, value.clone())])
                    }
                    _ => {}
                }
            } else {
                unnamed.get_or_insert(PathBuf::from(word));
            }
        }
        let file = unnamed.ok_or_else(|| warn(USAGE))?;
        let setting = |name: &str, variable: &str| {
            let value = options.get(name).cloned().or_else(|| std::env::var_os(variable));
            value.map(|value| value.to_string_lossy().into_owned())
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
    fn devices<'i>(&self, inventory: &'i Inventory) -> Result<Vec<&'i Device>, Early> {
        let mut devices: Vec<&Device> = inventory.devices.iter().collect();
        if let Some(name) = &self.platform {
            let index = inventory.platforms.iter().position(|platform| platform.name.starts_with(name));
            let index = index.ok_or_else(|| warn(format!("Could not find platform: {name}")))?;
            devices.retain(|device| device.location.platform == index);
        }
        if let Some(name) = &self.device {
            devices.retain(|device| device.name.starts_with(name));
            devices.dedup_by_key(|device| device.location.platform);
            if devices.is_empty() {
                return Err(warn(format!("Could not find device: {name}")));
            }
        }
        if devices.is_empty() {
            Err(Early(TesterResult::Skip, "there is no OpenCL device".to_owned()))
        } else {
            Ok(devices)
        }
    }

    fn targets(&self, inventory: &Inventory) -> Result<Vec<Target>, Early> {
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
                build_options: String::new(),
                environment: BTreeMap::new(),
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
            retries: 0,
            deny_warnings: false,
            filter: Vec::new(),
            exclude: Vec::new(),
            depth: None,
        }
    }
}

pub fn run(words: &[OsString]) -> Result<Status, Error> {
    let launcher = Launcher { environment: BTreeMap::new(), stop: Stop::default() };
    let result = match prepare(words, &launcher) {
        Ok((header, file, standby)) => execute(header, &file, &launcher, standby)?,
        Err(Early(result, reason)) => {
            print(&TesterOutput::comment(&reason))?;
            result
        }
    };
    print(&result.line())?;
    // Piglit turns any result into `fail` when the status is not 0. It sees a crash in the line alone.
    Ok(if result == TesterResult::Fail { Status::Unexpected } else { Status::AsExpected })
}

fn prepare(words: &[OsString], launcher: &Launcher) -> Result<(RunHeader, TestFile, Standby), Early> {
    let invocation = Invocation::parse(words)?;
    if invocation.test.is_dir() {
        return Err(warn(USAGE));
    }
    let mut standby =
        Standby::start(launcher.clone(), 1).map_err(|error| Early(TesterResult::Fail, error.to_string()))?;
    let paths = [invocation.test.clone()];
    let mut suite =
        suite::load(&paths, invocation.program.as_deref(), &Selection::default(), Strictness::Normal)
            .map_err(warn)?;
    if let Some(file) = suite.files.iter().find(|file| file.parsed.plan.is_err()) {
        return Err(warn(file.render(|severity| severity == Severity::Error)));
    }
    let (inventory, _) = standby.discover(NO_DEADLINE).map_err(|error| {
        let result = match error {
            DiscoveryError::NoDriver(_) => TesterResult::Skip,
            DiscoveryError::Lost { .. } => TesterResult::Crash,
            DiscoveryError::Spawn(_) | DiscoveryError::Stopped => TesterResult::Fail,
        };
        Early(result, Error::from(error).explain())
    })?;
    let header =
        header(&invocation.options(), invocation.targets(&inventory)?, &suite, None, Digests::Unwanted);
    Ok((header, suite.files.pop().ok_or_else(|| warn("the file has no cases"))?, standby))
}

fn execute(
    header: RunHeader,
    file: &TestFile,
    launcher: &Launcher,
    standby: Standby,
) -> io::Result<TesterResult> {
    let Ok(plan) = &file.parsed.plan else { return Ok(TesterResult::Warn) };
    let devices = header.targets.iter().map(|target| format!("# Running on {}\n", target.device));
    print(&TesterOutput::comment(&format!("## Test: {} ##\n{}", file.id, devices.collect::<String>())))?;
    let (mut record, mut output) = (Record::new(header.clone()), TesterOutput::default());
    let (mut standby, mut printed) = (Some(standby), Ok(()));
    for (id, target) in header.target_ids().zip(&header.targets) {
        let run = Run {
            target: id,
            device: &target.device,
            build_options: "",
            options: &header.options,
            deadlines: Deadlines { start: NO_DEADLINE, build: NO_DEADLINE, case: NO_DEADLINE },
            most_workers: 1,
            on_start: &|_| {},
            // The results then come in file order, by which deqp-runner pairs them when it retries.
            is_final: &|_, _, _| true,
        };
        let job = Job { id: &file.id, plan, cases: plan.cases.iter().collect() };
        let standby = standby.take().map_or_else(|| Standby::start(launcher.clone(), 0), Ok)?;
        run.execute(vec![job], standby, |event| {
            let text = match event {
                Event::Case(result) => {
                    let case = result.case.clone();
                    record.apply(Entry::Case(result));
                    let on = |id| Some((header.target(id), record.result(id, &file.id, &case)?));
                    let results: Option<Vec<_>> = header.target_ids().map(on).collect();
                    results.map(|results| output.case(&header.files[0], &results)).unwrap_or_default()
                }
                Event::Incident(incident) => output.incident(&incident),
                Event::Progress { .. } => String::new(),
                Event::DeviceLost(canary) => {
                    TesterOutput::comment(&format!("device lost: {}", headline(&canary)))
                }
            };
            if printed.is_ok() {
                printed = print(&text);
            }
        })?;
    }
    printed.map(|()| if record.cases_not_run() > 0 { TesterResult::Crash } else { output.result })
}
