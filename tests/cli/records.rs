//! What can be done with a record once its run is over.

use std::fs;

use crate::baselines::junit_verdicts;
use crate::harness::{Finished, Sandbox, project};
use crate::samples;

#[track_caller]
fn check(finished: &Finished, status: i32, words: &[&str]) {
    let text = finished.stdout.clone() + &finished.stderr;
    assert!(
        finished.status == status && words.iter().all(|word| text.contains(word)),
        "{}: {text}",
        finished.status
    );
}

/// Every later release must still open this file, so it is never regenerated.
#[test]
fn a_record_of_format_1_opens_whole() {
    let (sandbox, fixture) = (Sandbox::new(), project("tests/records/format-1.jsonl"));
    let report = sandbox.clcheck(&["report", fixture.to_str().unwrap(), "--output", "out"]);
    check(&report, 1, &["1 known", "the file has no such case", "there is no such file", "SIGSEGV"]);
    let stored = fs::read_to_string(fixture).unwrap();
    let cases = |text: &str| {
        let lines = text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let mut cases: Vec<_> =
            lines.filter(|line| line["type"] == "case").map(|line| line.to_string()).collect();
        cases.sort();
        cases
    };
    assert_eq!(cases(&sandbox.read("out/record.jsonl")), cases(&stored));
    assert_eq!(junit_verdicts(&sandbox.read("out/junit.xml")).len(), cases(&stored).len());

    let opens = |text: String| sandbox.write("edited.jsonl", text).clcheck(&["report", "edited.jsonl"]);
    check(&opens(stored.replace("\"format\":1", "\"format\":2")), 2, &["edited.jsonl:1", "newer clcheck"]);
    check(&opens(stored.replace("\"name\":\"pocl\"", "\"name\":\"../x\"")), 2, &["edited.jsonl:1"]);
    check(&opens(stored.replace("\"target\":0", "\"target\":7")), 2, &["does not belong here"]);
    check(&opens(stored.replace("\"type\":\"start\"", "\"type\":\"novel\"")), 1, &["1 known"]);
}

#[test]
fn what_a_later_release_adds_costs_no_case_its_outcome() {
    let (sandbox, stored) =
        (Sandbox::new(), fs::read_to_string(project("tests/records/format-1.jsonl")).unwrap());
    let report =
        |text: &str| sandbox.write("new.jsonl", text).clcheck(&["report", "new.jsonl", "--output", "out"]);
    let counts = |report: &Finished| report.stdout.lines().last().map(str::to_owned);
    let before = counts(&report(&stored));
    for (old, new) in [
        (r#""kind":"mismatch""#, r#""kind":"novel""#),
        (r#""kind":"lost""#, r#""novel":1,"kind":"lost""#),
        (r#""signal""#, r#""novel""#),
        (r#""phase":""#, r#""phase":"novel_"#),
        (r#""outcome""#, r#""novel":{},"outcome""#),
        (r#""reason":"complete""#, r#""reason":"novel""#),
    ] {
        assert!(stored.contains(old), "{old}");
        let after = report(&stored.replace(old, new));
        assert_eq!((after.status, counts(&after)), (1, before.clone()), "{new}: {}", after.stderr);
    }
    check(&report(&stored.replace(r#""kind":"lost""#, r#""kind":"novel""#)), 1, &["needs a newer clcheck"]);
    assert!(sandbox.read("out/record.jsonl").contains(r#""kind":"novel""#));
}

#[test]
fn diff_names_each_kind_of_change() {
    let sandbox = Sandbox::new();
    let file = |kinds: &str| {
        samples::file(kinds).replace("name: pass", "name: case").replace("name: fail", "name: case")
    };
    sandbox.write("a.cl", file("pass fail pass pass")).write("skips.txt", "case 2");
    sandbox.clcheck(&["run", "a.cl", "--output", "old"]);
    sandbox.write("a.cl", file("fail pass pass")).run(&["a.cl", "--skips", "skips.txt"]);
    let changes = [
        "Regressions (1)\n   pass -> fail     a::case 0",
        "Fixes (1)\n   fail -> pass     a::case 1",
        "Became skips (1)\n   pass -> skip     a::case 2",
        "Vanished (1)\n   pass -> none     a::case 3",
    ];
    check(&sandbox.clcheck(&["diff", "old", "out"]), 1, &changes);
    sandbox.write("a.cl", file("pass pass pass pass")).run(&["a.cl"]);
    check(&sandbox.clcheck(&["diff", "old", "out"]), 0, &["0 regressed, 1 fixed"]);

    let record = sandbox.read("out/record.jsonl");
    let against = |new: String| sandbox.write("new.jsonl", new).clcheck(&["diff", "out", "new.jsonl"]);
    check(&against(record.replacen("\"build_us\":", "\"build_us\":9000", 1)), 0, &["Much slower builds (1)"]);
    check(&against(record.split_inclusive('\n').take(3).collect()), 1, &["The new run is incomplete"]);
    check(&against(record.replace("\"a\"", "\"b\"")), 1, &["Nothing was compared"]);
    sandbox.run_file("a.cl", file("pass").replace("arg_in", "arg"));
    check(&sandbox.clcheck(&["diff", "old", "out"]), 1, &["pass -> invalid"]);
}

#[test]
fn only_what_failed_runs_again() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 2, "pass fail");
    sandbox.write("suite/bad.cl", "/*!\n[config]\nx: 1\n!*/").write("fails.txt", "suite/00::fail 1,Fail");
    sandbox.run(&["suite", "--baseline", "fails.txt"]).exits(1);
    sandbox.write("suite/bad.cl", samples::file("pass pass"));
    let listed = sandbox.clcheck(&["list", "--rerun-failed", "out"]);
    assert_eq!(listed.stdout, "suite/01::fail 1\nsuite/bad::pass 0\nsuite/bad::pass 1\n");
    sandbox.run(&["--rerun-failed", "out"]).gives("fail pass pass").exits(1);
    sandbox.run(&["suite/00.cl", "--filter", "pass"]).exits(0);
    check(&sandbox.clcheck(&["run", "--rerun-failed", "out"]), 3, &["no case has an unexpected outcome"]);
}

#[test]
fn whole_runs_merge_as_more_files_or_as_more_columns() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 2, "pass");
    sandbox.clcheck(&["run", "suite/00.cl", "--output", "a"]);
    sandbox.clcheck(&["run", "suite/01.cl", "--output", "b"]);
    sandbox.write(
        "c/record.jsonl",
        sandbox.read("a/record.jsonl").replace("\"driver_version\":\"", "\"driver_version\":\"9"),
    );
    check(&sandbox.clcheck(&["report", "a", "b"]), 0, &["2 cases: 2 pass"]);
    check(&sandbox.clcheck(&["report", "a", "c"]), 0, &["driver 9", "-2]"]);
    check(&sandbox.clcheck(&["report", "a", "a"]), 2, &["it is the same run"]);
    check(&sandbox.clcheck(&["report", "b", "c", "--output", "bc"]), 0, &["1 case: 1 pass", "-2]"]);
    check(&sandbox.clcheck(&["report", "bc"]), 0, &["1 case: 1 pass", "-2]"]);
    assert_eq!(junit_verdicts(&sandbox.read("bc/junit.xml")).len(), 2, "neither lacks the other's case");
    check(&sandbox.clcheck(&["report", "a", "b", "--output", "a"]), 2, &["would overwrite"]);
}

#[test]
fn a_second_night_gets_a_column_though_its_tests_have_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass")).clcheck(&["run", "a.cl", "--output", "one"]);
    sandbox.write("a.cl", samples::file("pass pass")).clcheck(&["run", "a.cl", "--output", "two"]);
    let both = sandbox.clcheck(&["report", "one", "two", "--output", "both"]);
    check(&both, 0, &["1 case: 1 pass", "2 cases: 2 pass"]);

    let cut: String = sandbox.read("two/record.jsonl").split_inclusive('\n').take(3).collect();
    check(&sandbox.write("cut.jsonl", cut).clcheck(&["report", "one", "cut.jsonl"]), 1, &["2 cases not run"]);
}

#[test]
fn a_rerun_says_when_it_does_not_repeat_the_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("fail fail")).run(&["a.cl", "--build-options", "-w"]).exits(1);
    sandbox.write("a.cl", samples::file("fail"));
    let again = sandbox.clcheck(&["run", "--rerun-failed", "out"]);
    assert!(
        again.stdout.contains("run --build-options -w") && again.stdout.contains("such as a::fail 1"),
        "{again:?}"
    );
}

#[test]
fn a_changed_header_keeps_runs_apart() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.cl", samples::file("pass") + "#include \"near.h\"\n#include \"far.h\"\n")
        .write("b.cl", "kernel void k(void) {}");
    let run = |options: &[&str]| {
        sandbox.clcheck(&[&["run", "a.cl", "b.cl", "--build-options", "-I inc"], options].concat())
    };
    sandbox.write("near.h", "\n").write("inc/far.h", "\n");
    assert_eq!(run(&["--output", "out"]).status, 0);
    sandbox.unfinish().write("inc/far.h", "// edited\n");
    assert!(run(&["--output", "out", "--resume"]).stderr.contains("a header has changed"));

    run(&["--output", "one", "--shard", "1/2"]);
    sandbox.write("near.h", "// edited\n");
    run(&["--output", "two", "--shard", "2/2"]);
    assert!(sandbox.clcheck(&["report", "one", "two"]).stderr.contains("other tests"));
}
