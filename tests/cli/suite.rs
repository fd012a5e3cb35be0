//! The bundled suite is green.

use crate::extensions::spirv_sandbox;
use crate::harness::{Driver, Sandbox, project};

/// Runs `path`, and gives the files that had a case skipped.
fn skipped_files(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let run = sandbox.run(&[project(path).to_str().unwrap(), "--deny-warnings"]);
    run.exits(0);
    let skipped = run.cases().into_iter().filter(|case| case["outcome"] == "skip");
    let mut files: Vec<String> = skipped.map(|case| case["file"].as_str().unwrap().to_owned()).collect();
    files.dedup();
    files
}

#[test]
fn it_has_no_mistakes() {
    let checked =
        Sandbox::new().clcheck(&["check", "--deny-warnings", project("tests/cl").to_str().unwrap()]);
    assert_eq!(checked.status, 0, "{}", checked.stdout);
}

#[test]
fn it_passes_on_pocl() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let skipped = skipped_files(&sandbox, "tests/cl");
    assert!(skipped.iter().all(|file| file != "arithmetic/double" && !file.starts_with("work-items/")));
}

#[test]
fn oclgrind_finds_no_fault_in_it() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    assert!(skipped_files(&sandbox, "tests/cl").contains(&"arithmetic/half".to_owned()));
}

#[test]
fn half_passes_on_a_newer_driver() {
    let Some(sandbox) = spirv_sandbox() else { return };
    assert_eq!(skipped_files(&sandbox, "tests/cl/arithmetic/half.cl"), [""; 0]);
}
