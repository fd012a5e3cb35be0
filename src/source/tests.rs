//! What can be known of the bundled suite without a driver, for every case whatever it requires.

use std::path::Path;

use super::{Digests, Selection, Suite, SuiteName, TestFile, TestRequest};
use crate::compare::{Mode, judge, judge_printed};
use crate::format::Strictness;
use crate::plan::{Case, FileId, Plan, Step, Steps};

fn files_in(folder: &Path) -> Vec<(FileId, Plan)> {
    let suite = Suite::of_file(folder, None).unwrap();
    let plan = |file| suite.plan(file, |_| true).unwrap_or_else(|| panic!("{}", file.render(|_| true)));
    suite.files.iter().map(|file| (file.listing.id.clone(), plan(file))).collect()
}

/// Takes the steps as a driver would that drops every launch, and says whether each check holds.
fn checks_hold(case: &Steps, steps: &[Step], memory: &mut [Vec<u8>]) -> bool {
    steps.iter().all(|step| match step {
        Step::Launch(_) | Step::Upload(_) => true,
        Step::Copy { from, to } => {
            memory[to.0] = memory[from.0].clone();
            true
        }
        Step::Check { expectation, objects } => {
            let bytes: Vec<u8> = objects.iter().flat_map(|object| memory[object.0].clone()).collect();
            let first = &case.procedure.objects[objects[0].0];
            judge(&case.expectations[expectation.0], first, &bytes, Mode::Strict).is_none()
        }
        Step::Repeat { times, steps } => (0..*times).all(|_| checks_hold(case, steps, memory)),
    })
}

/// The ids of the cases that have a launch, and would pass without it.
fn passing_unlaunched(files: &[(FileId, Plan)]) -> Vec<String> {
    let passes = |case: &&Case| {
        let Some(case) = case.steps() else { return false };
        let objects = case.procedure.objects.iter();
        let mut memory: Vec<_> = objects.map(|object| object.contents.to_bytes(0).unwrap()).collect();
        !case.procedure.launches().is_empty()
            && case.printed.as_ref().is_none_or(|printed| judge_printed(printed, b"").is_none())
            && checks_hold(case, &case.procedure.steps, &mut memory)
    };
    let in_file = |(id, plan): &(FileId, Plan)| -> Vec<String> {
        plan.cases.iter().filter(passes).map(|case| id.case(&case.name)).collect()
    };
    files.iter().flat_map(in_file).collect()
}

#[test]
fn no_bundled_case_passes_unless_its_kernels_are_launched() {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cl"));
    assert_eq!(passing_unlaunched(&files), [""; 0]);
}

#[test]
fn no_generated_case_passes_unless_its_kernels_are_launched() {
    let request = TestRequest { suites: vec![SuiteName::Generated], ..TestRequest::default() };
    let suite = Suite::open(&request, &Selection::default(), Strictness::Normal, Digests::Unwanted).unwrap();
    let sample = |file: &TestFile| {
        let names = Vec::from_iter(file.cases.iter().step_by(7).map(|case| &case.name));
        (file.listing.id.clone(), suite.plan(file, |name| names.contains(&name)).unwrap())
    };
    let files = Vec::from_iter(suite.files.iter().map(sample));
    assert!(
        files.iter().flat_map(|it| &it.1.cases).all(|it| it.steps().unwrap().procedure.check_count() > 0)
    );
    assert_eq!(passing_unlaunched(&files), [""; 0]);
}

#[test]
fn the_id_of_a_generated_case_takes_that_case() {
    let id = "generated/sub-group/core::uint";
    let mut request = TestRequest { paths: vec![id.into()], ..TestRequest::default() };
    request.find_picks(&[], &Default::default());
    let suite = Suite::open(&request, &Selection::default(), Strictness::Normal, Digests::Unwanted).unwrap();
    let ids = suite.files.iter().flat_map(|file| file.cases.iter().map(|it| file.listing.id.case(&it.name)));
    assert_eq!(Vec::from_iter(ids), [id]);
}

#[test]
fn a_case_that_cannot_fail_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let test = "/*!\n[config]\nkernel_name: k\n\
                [test]\nname: poisoned\narg_out: 0 buffer int[1] 0\n\
                [test]\nname: prints\nexpect_printf: text\n\
                [test]\nname: unchanged\narg_in: 0 buffer int[1] 1\narg_out: 0 buffer int[1] 1\n\
                [test]\nname: unchecked\narg_in: 0 int 1\n!*/ int code;";
    std::fs::write(folder.path().join("a.cl"), test).unwrap();
    std::fs::write(folder.path().join(super::CONFIG_FILE), "").unwrap();
    assert_eq!(passing_unlaunched(&files_in(folder.path())), ["a::unchanged", "a::unchecked"]);
}

#[test]
fn a_file_that_is_edited_after_it_was_outlined_has_no_plan() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cl");
    std::fs::write(&path, "kernel void k(void) {}").unwrap();
    let suite = Suite::of_file(&path, None).unwrap();
    assert!(suite.plan(&suite.files[0], |_| true).is_some());
    std::fs::write(&path, "kernel void other(void) {}").unwrap();
    assert!(suite.plan(&suite.files[0], |_| true).is_none());
}
