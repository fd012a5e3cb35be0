//! The files in `tests/cases` give the outcomes in its `expected.tsv`.

use std::fs;

use crate::harness::{Driver, Run, Sandbox, project};

/// Runs the files that `wanted` picks, and compares each case with its row.
fn check(sandbox: &Sandbox, wanted: impl Fn(&str) -> bool, options: &[&str]) -> Run {
    let table = fs::read_to_string(project("tests/cases/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    let rows: Vec<_> = rows.iter().filter(|row| row.len() > 1 && wanted(row[0])).collect();
    assert!(!rows.is_empty());
    for row in &rows {
        sandbox.write(row[0], fs::read(project("tests/cases").join(row[0])).unwrap());
    }
    let run = sandbox.run(&[&["."], options].concat());
    for row in rows {
        let cases = run.cases().into_iter().filter(|case| case["file"] == row[0].trim_end_matches(".cl"));
        let outcomes: Vec<&str> = cases.map(|case| case["outcome"].as_str().unwrap()).collect();
        let allowed: Vec<&str> = row[1].split(' ').collect();
        let agree = outcomes
            .iter()
            .zip(&allowed)
            .all(|(outcome, allowed)| allowed.split('|').any(|it| it == *outcome));
        assert!(
            agree && outcomes.len() == allowed.len(),
            "{} gave {outcomes:?}, not {allowed:?}\n{}",
            row[0],
            run.text
        );
    }
    run
}

fn hangs(file: &str) -> bool {
    ["compiler-hang", "endless-loop", "dead-spin-printf"].iter().any(|name| file.contains(name))
}

#[test]
fn examples() {
    check(&Sandbox::new(), |file| file.starts_with("examples/"), &[]).exits(0).says("19 cases: 19 pass");
}

#[test]
fn verdicts() {
    check(&Sandbox::new(), |file| file.starts_with("verdicts/"), &[])
        .exits(1)
        .says("note: Piglit's looser comparison would pass this case")
        .says("Piglit would pass 5 cases that failed here");
}

#[test]
fn verdicts_under_piglits_comparison() {
    let floats = project("tests/cases/verdicts/floats.cl");
    Sandbox::new()
        .run(&[floats.to_str().unwrap(), "--compare", "piglit"])
        .gives("pass pass fail pass pass pass pass fail pass pass pass pass pass pass");
}

#[test]
fn invalid_files() {
    let run = check(&Sandbox::new(), |file| file.starts_with("invalid/"), &[]);
    run.exits(1).says("misspelt-key.cl:5:1").says("did you mean `arg_out`?").says("3 wanted, 2 given");
    run.says("two-errors.cl:5:").says("two-errors.cl:6:").says("never closed by `!*/`");
}

#[test]
fn faults() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let run = check(&sandbox, |file| file.starts_with("faults/") && !hangs(file), &[]);
    run.exits(1).says("SIGSEGV (signal 11) during the launch").says("SIGILL (signal 4) during the build");
    run.says("the output was never written").says("256 bytes past the end of argument 0");
    assert_eq!(run.text.matches("in kernel library, as above").count(), 2, "{}", run.text);
    assert!(!run.text.lines().any(|line| line.starts_with("PIGLIT")));
    assert!(sandbox.read("out/record.jsonl").len() < 200_000, "a flood of 4 MiB was kept");
    roxmltree::Document::parse(&sandbox.read("out/junit.xml")).unwrap();
}

#[test]
fn hanging_faults() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let run = check(&sandbox, |file| file.starts_with("faults/") && hangs(file), &["--timeout", "10"]);
    run.says("hung for 10 s during the build").says("hung for 10 s during the launch");
    let builds =
        run.record.iter().filter(|line| line["type"] == "start" && line["file"] == "faults/compiler-hang");
    assert!(builds.count() <= 2, "one attempt for the file, and at most one short one to confirm it");
}

#[test]
fn known_driver_bugs() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    // Other releases of PoCL have other bugs.
    if sandbox.clcheck(&["devices"]).stdout.contains("PoCL 3.1") {
        check(&sandbox, |file| file.starts_with("driver-bugs/") && !hangs(file), &[]).exits(1);
    }
}
