//! `bless`: takes the values that a test leaves as `?` from a device. The filled test must then pass on
//! every chosen device, with fresh poison. That shows a value that was never written, one that changes
//! from run to run, and devices that disagree.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{BlessRefusal, Conclusion, SessionError};
use super::header::file_entry;
use super::settings::Settings;
use super::signals::stop_on_signals;
use super::target_run::TargetRun;
use super::targets;
use crate::execute::{Conditions, LoadedFile, Reducing};
use crate::format::{self, Blank, Filled, Format, Parsed, Strictness, TestLocation, fill_blanks, text};
use crate::host::{KeptBuffers, SpareWorkers, Stop, Watch};
use crate::outcome::{CaseResult, FileEntry, Outcome, Target, TargetId};
use crate::plan::{Agreement, Body, CaseName, Contents, Plan, printable};
use crate::report::{explain_case, print};
use crate::schedule::{Event, Job};
use crate::source::{self, Suite, calculate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blessing {
    Written,
    OnlyShown,
}

struct Blesser<'a> {
    settings: &'a Settings,
    location: TestLocation<'a>,
    format: Format,
    file: FileEntry,
    targets: Vec<Target>,
    stop: Stop,
}

/// Data files that were made for a test that is not written yet. They go unless they are kept.
#[derive(Default)]
struct Drafts(Vec<PathBuf>);

impl Drop for Drafts {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| drop(fs::remove_file(path)));
    }
}

pub fn bless(settings: &Settings, path: &Path, blessing: Blessing) -> Result<Conclusion, SessionError> {
    let (stop, suite) = (stop_on_signals()?, Suite::of_file(path, settings.tests.program.as_deref())?);
    let (Some(format), [file]) = (Format::of(path).filter(|_| path.is_file()), &suite.files[..]) else {
        return Err(SessionError::BadOption {
            option: "FILE",
            cause: "`bless` takes one test file".to_owned(),
        });
    };
    let (original, suite_root) = (text::read_bytes(path)?, &source::root_of(path));
    let location = TestLocation {
        path,
        suite_root,
        paired_program: settings.tests.program.as_deref(),
        calculator: calculate,
    };
    let mut blesser = Blesser {
        settings,
        location,
        format,
        file: file_entry(file),
        targets: Vec::new(),
        stop: stop.clone(),
    };
    let (plan, blanks) = blesser.parse(&original, Strictness::Blessing)?;
    if blanks.is_empty() {
        return Err(blesser.refusal(BlessRefusal::NoBlanks));
    }
    blesser.targets = targets::find(&mut targets::start_probe(settings, 1, stop)?, settings, &suite)?;
    let cases: HashSet<&CaseName> = blanks.iter().map(|blank| &blank.case).collect();
    let (results, sources) = blesser.capture(&plan, &blanks)?;
    let results = Vec::from_iter(results.values().map(|(blank, bytes)| (*blank, &**bytes)));
    let fill =
        |names: &str| fill_blanks(&original, &results, names).map_err(|error| blesser.refusal(error.into()));

    let (first, mut drafts) = (Vec::from_iter(sources).join(" and "), Drafts::default());
    let Filled { test, data_files, .. } = fill(&first)?;
    for (path, contents) in &data_files {
        let cannot = |error| io::Error::other(format!("cannot write {}: {error}", path.display()));
        let mut file = File::create_new(path).map_err(cannot)?;
        drafts.0.push(path.clone());
        file.write_all(contents).map_err(cannot)?;
    }
    let witnesses = blesser.confirm(&blesser.parse(&test, Strictness::Normal)?.0.narrowed(&cases), &first)?;
    let Filled { test, changes, .. } = fill(&witnesses.join(" and "))?;

    let mut shown = String::new();
    for (line, old, new) in changes {
        let marked =
            |mark, text: &str| text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
        shown += &format!("{}:{line}\n{}{}", path.display(), marked('-', &old), marked('+', &new));
    }
    shown.extend(
        data_files
            .iter()
            .map(|(path, contents)| format!("new: {} ({} bytes)\n", path.display(), contents.len())),
    );
    if blessing == Blessing::Written {
        if text::read_bytes(path)? != original {
            return Err(blesser.refusal(BlessRefusal::Edited));
        }
        replace(path, &test)
            .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))?;
        drafts.0.clear();
    }
    let end = if blessing == Blessing::Written {
        "These are a device's values, so check that they are right."
    } else {
        "Nothing was written."
    };
    print(&format!("{}{end}\n", printable(&shown)))?;
    Ok(Conclusion::AsExpected)
}

/// Whole or not at all, and behind any link.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let mut draft = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
    draft.write_all(contents)?;
    draft.as_file().set_permissions(path.metadata()?.permissions())?;
    Ok(draft.persist(path).map(drop)?)
}

/// By where its `?` is: the blank, and the bytes of its output.
type DeviceValues<'b> = BTreeMap<usize, (&'b Blank, Arc<[u8]>)>;

impl Blesser<'_> {
    fn refusal(&self, cause: BlessRefusal) -> SessionError {
        SessionError::NotBlessed { path: self.location.path.to_owned(), cause: cause.into() }
    }

    fn parse(&self, bytes: &[u8], strictness: Strictness) -> Result<(Plan, Vec<Blank>), SessionError> {
        let parsed = format::parse(self.format, bytes.to_vec(), self.location, strictness);
        let errors = format::render(&self.file.path, &parsed.text, parsed.errors());
        let Parsed { plan, blanks, .. } = parsed;
        Ok((plan.map_err(|_| SessionError::InvalidCase(errors))?, blanks))
    }

    /// Each `?` gets its values from the first device and case that run it. Also returns those devices.
    fn capture<'b>(
        &self,
        plan: &Plan,
        blanks: &'b [Blank],
    ) -> Result<(DeviceValues<'b>, BTreeSet<String>), SessionError> {
        let (mut captured, mut sources) = (DeviceValues::new(), BTreeSet::new());
        for target in &self.targets {
            let open =
                Vec::from_iter(blanks.iter().filter(|blank| !captured.contains_key(&blank.span.start)));
            let mut own = plan.narrowed(&open.iter().map(|blank| &blank.case).collect());
            change_poison(&mut own);
            let results = self.run(&own, target)?;
            if let Some((case, explanation)) = self.first_failure(&results, target) {
                return Err(self.refusal(BlessRefusal::Fails { case, device: name_of(target), explanation }));
            }
            for blank in open {
                let Some(bytes) =
                    results.get(&blank.case).and_then(|it| it.attempt.read_back.get(&blank.expectation))
                else {
                    continue;
                };
                let Entry::Vacant(place) = captured.entry(blank.span.start) else { continue };
                if is_as_it_went_in(plan, blank, bytes) {
                    return Err(self.refusal(BlessRefusal::Unchanged(blank.line)));
                }
                place.insert((blank, bytes.clone()));
                sources.insert(name_of(target));
            }
        }
        match blanks.iter().find(|blank| !captured.contains_key(&blank.span.start)) {
            Some(blank) => Err(self.refusal(BlessRefusal::Skipped(blank.line))),
            None => Ok((captured, sources)),
        }
    }

    /// Returns the devices that ran any of the filled cases.
    fn confirm(&self, plan: &Plan, first: &str) -> Result<Vec<String>, SessionError> {
        let mut witnesses = Vec::new();
        for target in &self.targets {
            let (results, device) = (self.run(plan, target)?, name_of(target));
            if let Some((case, explanation)) = self.first_failure(&results, target) {
                return Err(self.refusal(BlessRefusal::Disagrees {
                    first: first.to_owned(),
                    case,
                    device,
                    explanation,
                }));
            } else if results.values().any(|result| result.outcome().is_good()) {
                witnesses.push(device);
            } else {
                log::warn!("{device} skips these tests, so it confirms nothing");
            }
        }
        Ok(witnesses)
    }

    /// Its rerun command would only find the `?` again.
    fn first_failure(
        &self,
        results: &BTreeMap<CaseName, CaseResult>,
        target: &Target,
    ) -> Option<(CaseName, String)> {
        let failed =
            results.values().find(|result| !matches!(result.outcome(), Outcome::Pass | Outcome::Skip))?;
        let explanation = explain_case(failed, &self.file, target);
        Some((failed.case.clone(), explanation.rsplit_once('\n').unwrap_or_default().0.to_owned()))
    }

    fn run(&self, plan: &Plan, target: &Target) -> Result<BTreeMap<CaseName, CaseResult>, SessionError> {
        let Settings { options, deadlines, .. } = self.settings;
        let conditions = Conditions { target, options, deadlines: *deadlines, reducing: Reducing::Off };
        let watch = Watch { buffers: KeptBuffers::All, ..Watch::default() };
        let workers = SpareWorkers::start(
            self.settings.launcher(target.environment.clone(), watch, self.stop.clone()),
            0,
        )?;
        let load = || Ok(LoadedFile { id: self.file.id.clone(), plan: plan.clone() });
        let mut results = BTreeMap::new();
        TargetRun::once_each(TargetId(0), conditions).run(vec![Job::of(load)], workers, |event| {
            if let Event::Case(result, _) = event {
                results.insert(result.case.clone(), result);
            }
        })?;
        if results.len() < plan.cases.len() {
            return Err(SessionError::NothingSelected(
                "the tests were stopped before their end, so nothing was written",
            ));
        }
        Ok(results)
    }
}

/// A value that is made from what its output started as then differs in the run that confirms it.
fn change_poison(plan: &mut Plan) {
    for case in &mut plan.cases {
        let Body::Steps(steps) = &mut case.body else { continue };
        for object in &mut steps.procedure.objects {
            if let Contents::Poison(expected) = &object.contents {
                let [_, other] = Agreement::poisons(&expected.data.layout, expected.data.count);
                object.contents = Contents::Data(other);
            }
        }
    }
}

fn name_of(target: &Target) -> String {
    let configuration = target.configuration.as_ref().map_or(String::new(), |name| format!(" as {name}"));
    format!("{}{configuration}", target.device)
}

fn is_as_it_went_in(plan: &Plan, blank: &Blank, bytes: &[u8]) -> bool {
    let steps = plan.cases.iter().find(|case| case.name == blank.case).and_then(|case| case.steps());
    steps.is_some_and(|steps| {
        let object = &steps.procedure.objects[steps.expectations[blank.expectation.0].object.0];
        matches!(&object.contents, Contents::Data(data) if data.is_in(bytes))
    })
}
