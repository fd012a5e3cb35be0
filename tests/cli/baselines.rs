//! Baselines, skips and flakes: green on what is known, and red on any change.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::{Driver, Sandbox};
use crate::samples;
use crate::supervision::faulty_overall;

/// The kind and `type` of each test case's verdict in a JUnit report.
pub fn junit_verdicts(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let verdict = |case: roxmltree::Node| {
        let verdict = case.children().find(|it| it.has_attribute("type"));
        verdict.map_or("pass".to_owned(), |it| {
            format!("{} {}", it.tag_name().name(), it.attribute("type").unwrap())
        })
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(verdict).collect()
}

#[test]
fn a_known_failure_is_green_and_still_shows() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail")).write("fails.txt", "# why\na::fail 1,Fail\n");
    let run = sandbox.run(&["a.cl", "--baseline", "fails.txt", "--retries", "2"]);
    run.gives("pass fail").exits(0).says("1 known, 0 new");
    assert!(run.cases()[1]["other_attempts"].is_null(), "a known failure is not tried again");
    let junit = sandbox.read("out/junit.xml");
    assert_eq!(junit_verdicts(&junit), ["pass", "skipped known"]);
    assert!(
        junit.contains("known failure (fail)")
            && junit.contains("expected 8")
            && junit.contains("fails.txt:2")
    );
    assert_eq!(sandbox.read("out/failures.csv"), "");
    assert!(sandbox.read("out/results.csv").contains("a::fail 1,ExpectedFail,"));
}

#[test]
fn a_new_failure_a_fix_and_another_kind_of_failure_are_red() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail fail"));
    sandbox.write("fails.txt", "a::pass 0,Fail\na::fail 1,Timeout\n");
    let run = sandbox.run(&["a.cl", "--baseline", "fails.txt"]);
    run.exits(1).says("FIXED a::pass 0").says("0 known, 1 new, 1 changed, 1 fixed");
    assert_eq!(
        junit_verdicts(&sandbox.read("out/junit.xml")),
        ["failure fixed", "failure fail", "failure fail"]
    );
    assert_eq!(
        sandbox.read("out/failures.csv"),
        "a,Fail\na::fail 1,UnexpectedImprovement(Fail)\na::fail 2,Fail\na::pass 0,UnexpectedImprovement(Pass)\n"
    );
    sandbox.run(&["a.cl", "--baseline", "fails.txt", "--filter", "pass"]).gives("pass").exits(1);
}

#[test]
fn piglits_names_work_and_stale_rows_are_reported() {
    let sandbox = Sandbox::new();
    let execute = "piglit/tests/cl/program/execute";
    sandbox.write(
        &format!("{execute}/builtin/atomic/Odd.cl"),
        samples::file("pass fail").replace("fail 1", "3D, x"),
    );
    sandbox.write(&format!("{execute}/unbuilt.cl"), samples::file("pass pass") + "syntax error");
    sandbox.write(&format!("{execute}/unselected.cl"), samples::file("fail"));
    let rows = "api@clgetdeviceinfo,Fail\nprogram@execute@odd,Fail\nprogram@execute@odd@3D- x,Fail\n\
                program@execute@unbuilt,Fail\nprogram@execute@unselected,Fail\n\
                program@execute@odd@renamed,Fail\nprogram@execute@deleted,Fail\n";
    sandbox.write("fails.txt", rows);
    let paths = [format!("{execute}/builtin"), format!("{execute}/unbuilt.cl")];
    let run = sandbox.run(&[&paths[0], &paths[1], "--baseline", "fails.txt"]);
    run.gives("pass fail fail fail").exits(0).says("passed over 1 row");
    run.says("fails.txt:6: program@execute@odd@renamed: the file has no such case");
    run.says("fails.txt:7: program@execute@deleted: there is no such file");
    assert!(!run.text.contains("unselected"), "{}", run.text);
}

#[test]
fn a_files_crash_row_covers_what_piglit_lost() {
    let Some(sandbox) = faulty_overall("clFinish", "abort", 2..=2) else { return };
    sandbox.write("a.cl", samples::file("pass")).write("fails.txt", "a,Crash\n");
    sandbox.run(&["a.cl", "--baseline", "fails.txt"]).gives("pass").exits(1).says("FIXED");
    sandbox.write("a.cl", samples::file("pass fail"));
    sandbox.run(&["a.cl", "--baseline", "fails.txt"]).gives("crash fail").exits(0);
}

#[test]
fn an_update_keeps_comments_and_the_rows_that_did_not_run() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail fail pass"));
    sandbox.write(
        "fails.txt",
        utf16("# später\nz::gone,Fail\na::pass 3,Fail\n# é\na::pass 0,Fail\na::fail 1,Crash\n"),
    );
    fs::set_permissions(sandbox.path("fails.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    let arguments = ["a.cl", "--baseline", "fails.txt", "--exclude", "pass 3"];
    let run = sandbox.run(&[&arguments[..], &["--update-baseline"]].concat());
    run.exits(0).says("1 row added, 1 changed, 1 removed");
    let after = "# später\nz::gone,Fail\na::pass 3,Fail\n# é\na::fail 1,Fail\n\na::fail 2,Fail\n";
    let unsigned =
        regex::Regex::new(",sig=.*").unwrap().replace_all(&sandbox.read("fails.txt"), "").into_owned();
    assert_eq!(unsigned.split_once("\n\n").unwrap().1, after);
    assert_eq!(sandbox.path("fails.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(sandbox.clcheck(&["report", "out"]).status, 0, "the record knows of the update");
    sandbox.run(&arguments).exits(0);

    sandbox.unfinish().write("fails.txt", "");
    sandbox.run(&[&arguments[..], &["--resume"]].concat()).exits(2).says("the baseline is not the same");
}

#[test]
fn no_list_excuses_a_file_with_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass").replace("arg_out", "arg_otu"));
    sandbox.write("fails.txt", "a,Fail\na::(invalid),Fail\n").write("flakes.txt", "a");
    let run =
        sandbox.run(&["a.cl", "--baseline", "fails.txt", "--flakes", "flakes.txt", "--update-baseline"]);
    run.gives("invalid").exits(1).says("0 rows added, 0 changed, 0 removed");
}

#[test]
fn max_fails_counts_only_what_is_unexpected() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 3, "fail");
    sandbox
        .write("fails.txt", (0..3).map(|file| format!("suite/0{file}::fail 0,Fail\n")).collect::<String>());
    sandbox
        .run(&["suite", "--baseline", "fails.txt", "--max-fails", "1", "-j1"])
        .gives("fail fail fail")
        .exits(0);
}

#[test]
fn skips_and_flakes_go_down_to_one_case() {
    let sandbox = Sandbox::new();
    sandbox.write("a.1.cl", samples::file("pass fail fail").replace("fail 1", "x+(y)"));
    sandbox.write("ab1.cl", samples::file("pass"));
    sandbox
        .write("lists/skips.txt", "\u{feff}# why\r\n  more.txt\r\n")
        .write("lists/more.txt", "a.1::x+(y)\nskips.txt");
    sandbox.write("flakes.txt", "a.1::fail 2\n").write("whole.txt", "a.1\n");
    sandbox.write("fails.txt", "a.1::x+(y),Fail\n");
    let arguments = [".", "--skips", "lists/skips.txt", "--baseline", "fails.txt"];
    sandbox.run(&arguments).gives("pass skip fail pass").exits(1).says("on the skips list");
    let run = sandbox.run(&[&arguments[..], &["--flakes", "flakes.txt"]].concat());
    run.gives("pass skip fail pass").exits(0).says("The flakes list excuses 1");
    assert!(sandbox.read("out/results.csv").contains("a.1::fail 2,KnownFlake"));
    sandbox.run(&[".", "--skips", "whole.txt"]).gives("skip skip skip pass").exits(0);
    sandbox.run(&["a.1.cl", "--skips", "whole.txt"]).exits(3);
}

#[test]
fn a_flake_shows_every_attempt_and_a_steady_failure_is_none() {
    let Some(sandbox) = faulty_overall("clFinish", "abort", 1..=2) else { return };
    let run = sandbox.write("a.cl", samples::file("pass")).run(&["a.cl", "--retries", "3"]);
    run.gives("warn").exits(0).says("attempt 1: crash").says("attempt 2: crash");
    assert!(sandbox.read("out/results.csv").contains("a::pass 0,Flake,"));
    let run = sandbox.write("a.cl", samples::file("fail")).run(&["a.cl", "--retries", "2"]);
    run.gives("fail").exits(1).says("it passed in none of 3 attempts");
}

#[test]
fn a_bad_list_gets_its_file_line_and_cause() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox.write("a.cl", samples::file("pass"));
    let refuses = |flag, text: &str, words: &[&str]| {
        let run = sandbox.write("list.txt", text).run(&["a.cl", flag, "list.txt"]);
        for word in words {
            run.exits(2).says(word);
        }
    };
    let rows = "a,Fail\nb,Fial\nc\na,Crash\n";
    refuses(
        "--baseline",
        rows,
        &["list.txt:2:3", "did you mean `Fail`?", "has no status", "has a row already"],
    );
    refuses(
        "--skips",
        "# (\na(\nb,Fail\nabsent.txt",
        &["list.txt:2:1", "unclosed", "ends in a status", "absent.txt"],
    );
    sandbox.run(&["a.cl", "--baseline", "absent.txt"]).exits(2).says("cannot read absent.txt");
    sandbox.run(&["a.cl", "--update-baseline"]).exits(2).says("has no baseline to update");
}

#[test]
fn a_pasted_id_lists_its_own_case_and_no_other() {
    let names = ["true||true", "x, |y|", "a|b", "a++", "a+b", "f(x", "v[]", "read a.txt", "b", "b2"];
    let test = (0..).zip(names).fold(samples::file(&["fail"; 10].join(" ")), |test, (index, name)| {
        test.replace(&format!("name: fail {index}\n"), &format!("name: {name}\n"))
    });
    let sandbox = Sandbox::new();
    sandbox.write("a.1.cl", test).write("bad.cl", "/*!\n[config]\nnope: 1\n!*/");
    for listed in names {
        let run = sandbox.write("skips", format!("a.1::{listed}\nvalid\n")).run(&[".", "--skips", "skips"]);
        run.gives(&(names.map(|name| if name == listed { "skip" } else { "fail" }).join(" ") + " invalid"));
    }
}

#[test]
fn a_run_in_which_nothing_ran_updates_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("fail").replace("[config]", "[config]\nclc_version_min: 12"));
    sandbox.write("known", "a::fail 0,Fail\n");
    sandbox
        .run(&["a.cl", "--clc-version", "1.1", "--baseline", "known", "--update-baseline"])
        .says("not updated");
    assert_eq!(sandbox.read("known"), "a::fail 0,Fail\n");
}

#[test]
fn an_update_from_a_record_in_place_stays_in_the_record() {
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file("fail")).exits(1);
    assert_eq!(
        sandbox
            .clcheck(&["report", "out", "--baseline", "known", "--update-baseline", "--output", "out"])
            .status,
        0
    );
    assert_eq!(sandbox.clcheck(&["report", "out"]).status, 0);
}

#[test]
fn a_baseline_that_is_not_utf_8_is_read_and_never_rewritten() {
    let (sandbox, saved) = (Sandbox::new(), b"# d\xe9j\xe0 vu\na::fail 0,Fail\n");
    sandbox.write("a.cl", samples::file("fail")).write("fails.txt", saved);
    sandbox.run(&["a.cl", "--baseline", "fails.txt"]).exits(0);
    sandbox.write("a.cl", samples::file("fail fail"));
    sandbox.run(&["a.cl", "--baseline", "fails.txt", "--update-baseline"]).exits(2).says("save it as UTF-8");
    assert_eq!(fs::read(sandbox.path("fails.txt")).unwrap(), saved);
}
