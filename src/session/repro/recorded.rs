//! A case as a record has it, for a reproducer that is written with no device at hand.

use std::path::{Path, PathBuf};

use super::trial::Trial;
use crate::config::DeviceChoice;
use crate::device::{Device, Inventory};
use crate::format::Strictness;
use crate::outcome::{CaseResult, FileEntry, Journal, Options};
use crate::plan::Body;
use crate::session::error::SessionError;
use crate::session::settings::Settings;
use crate::session::single_case::SingleCase;
use crate::source::{Digests, Selection, Suite, SuiteName, TestRequest};

/// Finds the case in the record, on the first chosen target where it went wrong, and then in its tests.
/// `settings` take over the way in which the record judged.
pub fn recorded(
    id: &str,
    path: &Path,
    settings: &mut Settings,
    names_tests: bool,
) -> Result<(Suite, SingleCase, Trial), SessionError> {
    let record = Journal::load(path)?;
    let is_chosen = |result: &&CaseResult| {
        let target = record.header.target(result.target);
        is_offered(&settings.choice, target.device.clone())
            && settings.configurations.iter().all(|name| target.configuration.as_ref() == Some(name))
    };
    let results = record.results().filter(|result| result.id() == id).filter(is_chosen);
    let missing = || SessionError::NothingSelected("the record has no result for this id on that device");
    let result = results.min_by_key(|result| !result.outcome().is_bad()).ok_or_else(missing)?;
    let file =
        record.header.files_of(result.target).iter().find(|it| it.id == result.file).ok_or_else(missing)?;

    settings.options = Options { retries: 0, ..record.header.options.clone() };
    settings.tests.depth = settings.options.depth.unwrap_or_default();
    let tests = if names_tests { settings.tests.clone() } else { tests_of(file, &settings.tests) };
    let (suite, case) = SingleCase::find(id, &tests)?;
    // Which headers a digest covers depends on the options: those of all targets, or in a merged record of one.
    let target = record.header.target(result.target);
    let all_options: String = record.header.targets.iter().map(|it| it.build_options.clone() + " ").collect();
    let has_digest = |options: &str| digest_of(&case, &tests, options).is_some_and(|it| it == file.digest);
    let is_as_recorded = matches!(case.case().body, Body::Sweeps(_))
        || case.file.digest == file.digest
        || has_digest(&all_options)
        || has_digest(&target.build_options);
    if !is_as_recorded {
        return Err(SessionError::ChangedSinceRecord(case.path));
    }
    Ok((suite, case, Trial::of(result.clone(), file, target.clone())))
}

/// Of the case's file and its headers, with `options` added to each build.
fn digest_of(case: &SingleCase, tests: &TestRequest, options: &str) -> Option<String> {
    let alone = TestRequest {
        paths: vec![case.path.clone()],
        program: tests.program.clone(),
        ..TestRequest::default()
    };
    let suite =
        Suite::open(&alone, &Selection::default(), Strictness::Normal, Digests::Wanted(options)).ok()?;
    Some(suite.files.into_iter().next()?.digest)
}

fn is_offered(choice: &DeviceChoice, mut device: Device) -> bool {
    device.location = Default::default();
    let platforms = vec![device.platform.clone()];
    choice.choose(&Inventory { platforms, devices: vec![device], problems: Vec::new() }).is_ok()
}

fn tests_of(file: &FileEntry, usual: &TestRequest) -> TestRequest {
    let suite = SuiteName::EACH
        .into_iter()
        .find(|it| file.suite.as_ref().is_some_and(|name| name.as_str() == it.to_string()));
    let paths = Vec::from_iter(suite.is_none().then(|| PathBuf::from(file.typeable_path())));
    // The record may come from a machine where the tests lay elsewhere.
    if paths.iter().all(|path| path.exists()) {
        TestRequest { paths, suites: Vec::from_iter(suite), ..usual.clone() }
    } else {
        usual.clone()
    }
}
