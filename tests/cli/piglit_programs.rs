//! `--piglit`: Piglit's C programs, their subtests, and the rows that Mesa keeps for them.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::harness::{Driver, Sandbox, installed};
use crate::samples;

const PIGLIT: &str = "/usr/lib/x86_64-linux-gnu/piglit";

/// A root whose programs are shell scripts, for what no driver here makes Piglit's own do. It has one program test too.
fn root(sandbox: &Sandbox, programs: &[(&str, &str)]) {
    let mut tests = String::from(
        r#"<Test type="cl_prog" name="program@execute@a"><option name="filename" value="'tests/cl/program/execute/a.cl'"/></Test>"#,
    );
    sandbox.write("root/tests/cl/program/execute/a.cl", samples::file("pass"));
    for (number, (name, script)) in programs.iter().enumerate() {
        tests += &format!(
            r#"<Test type="cl" name="{name}"><option name="command" value="['cl-{number}', 'a b']"/></Test>"#
        );
        let path = format!("root/bin/cl-{number}");
        let helpers = r#"sub() { echo "PIGLIT: {\"subtest\": {\"$1\" : \"$2\"}}"; }; end() { echo "PIGLIT: {\"result\": \"$1\" }"; exit $2; }"#;
        if !script.is_empty() {
            sandbox.write(&path, format!("#!/bin/sh\n{helpers}\n[ \"$1\" = 'a b' ] || exit 9\n{script}\n"));
            fs::set_permissions(sandbox.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
        }
    }
    let mut profile = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(profile, "<PiglitTestList>{tests}</PiglitTestList>").unwrap();
    sandbox.write("root/tests/cl.xml.gz", profile.finish().unwrap());
}

#[test]
fn piglits_own_programs_run_beside_its_kernels() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).filter(|_| installed(PIGLIT)) else { return };
    let filter = "^api@(clsetkernelarg|clgetdeviceinfo)$|^program@execute@get-work-dim$";
    // PoCL's version is not 1.1, which Piglit insists on.
    sandbox.write("fails.txt", "api@clgetdeviceinfo,Fail\n");
    let run = sandbox.run(&["--piglit", PIGLIT, "--filter", filter, "--baseline", "fails.txt"]);
    run.gives("pass pass pass fail pass").exits(0).says("1 known");
    assert!(sandbox.read("out/results.csv").contains("api@clsetkernelarg@Input checks,Pass,"));
    let results: Value = serde_json::from_str(&sandbox.read("out/piglit/results.json")).unwrap();
    assert_eq!(results["tests"]["api@clsetkernelarg"]["subtests"]["input checks"], "pass");
    assert_eq!(results["tests"]["api@clgetdeviceinfo"]["result"], "fail");
}

#[test]
fn only_a_reported_pass_passes() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let programs = [
        ("api@passes", "sub a skip; sub b pass; end pass 0"),
        ("api@silent", "sub a pass"),
        ("api@hides a failure", "sub a fail; sub a pass; end pass 0"),
        ("api@exits", "sub a pass; end pass 1"),
        ("api@warns", "end warn 0"),
        ("api@skips", "end skip 0"),
        ("api@no device", "echo 'Could not find device: x' >&2; end skip 0"),
        ("api@on stderr", "end pass 0 >&2"),
        ("api@unbuilt", ""),
        ("interop@unbuilt", ""),
    ];
    root(&sandbox, &programs);
    sandbox
        .run(&["--piglit", "root"])
        .gives("pass pass fail fail fail warn skip fail fail invalid skip")
        .exits(1);
    let results: Value = serde_json::from_str(&sandbox.read("out/piglit/results.json")).unwrap();
    assert_eq!(results["tests"]["api@exits"]["subtests"]["(the rest)"], "fail");
    let missing = sandbox.clcheck(&["run", "--piglit", "."]);
    assert!(missing.status == 2 && missing.stderr.contains("cl.xml.gz"), "{missing:?}");
}

#[test]
fn each_failing_subtest_needs_its_row() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let run = |first: &str, second: &str, more: &[&str]| {
        let end = if first == "fail" || second == "fail" { "fail 1" } else { "pass 0" };
        root(&sandbox, &[("api@x", &format!("sub 'First, one' {first}; sub Second {second}; end {end}"))]);
        sandbox.run(&[&["--piglit", "root", "--baseline", "fails.txt"], more].concat())
    };
    sandbox.write("fails.txt", "api@x,Fail\napi@x@First- one,Fail\napi@gone,Fail\n");
    run("fail", "pass", &[]).exits(0).says("api@gone");
    assert!(sandbox.read("out/results.csv").contains("api@x@First- one,ExpectedFail"));
    run("fail", "fail", &[]).exits(1).says("subtest Second: fail");
    assert!(sandbox.read("out/failures.csv").contains("api@x@Second,Fail"));
    run("pass", "fail", &[]).exits(1);
    run("pass", "pass", &[]).exits(1).says("1 fixed");
    sandbox.write("flakes.txt", "api@x@Second\n");
    run("fail", "fail", &["--flakes", "flakes.txt"]).exits(0);
    run("fail", "fail", &["--skips", "flakes.txt"]).exits(1).says("this line skips nothing");

    run("pass", "fail", &["--update-baseline"]).exits(0);
    let rows = sandbox.read("fails.txt");
    assert!(
        rows.contains("api@x,Fail,sig=") && rows.contains("api@x@Second,Fail") && !rows.contains("First"),
        "{rows}"
    );
    run("pass", "pass", &["--update-baseline"]).exits(0);
    assert!(!sandbox.read("fails.txt").contains("api@x"));
    run("pass", "fail", &["--flakes", "flakes.txt"]).exits(0);
    run("fail", "fail", &["--flakes", "flakes.txt"]).exits(1);
}

#[test]
fn rows_and_flakes_excuse_only_what_they_name() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox.write("flakes.txt", "api@x@y");
    let run = |rows: &str, script: &str, more: &[&str]| {
        root(sandbox.write("fails.txt", rows), &[("api@x", script)]);
        sandbox.run(
            &[
                &[
                    "--piglit",
                    "root",
                    "--filter",
                    "api@",
                    "--baseline",
                    "fails.txt",
                    "--flakes",
                    "flakes.txt",
                ],
                more,
            ]
            .concat(),
        )
    };
    run("api@x@y,Fail", "sub y pass; end fail 1", &[]).exits(1);
    run("api@x,Crash", "sub y fail; end fail 1", &[]).exits(1);
    run("api@x,Crash", "exit 2", &[]).exits(0);
    run("api@x,Fail", "exit 127", &[]).exits(1).says("could not start");
    let flaky = "sub a fail; if mkdir once; then sub b fail; fi; end fail 1";
    run("api@x,Fail\napi@x@a,Fail", flaky, &["--retries", "1"]).exits(0);
    run("api@x@gone,Fail", "sub a,b fail; sub a-b fail; end fail 1", &["--update-baseline"]).exits(0);
    assert!(!sandbox.read("fails.txt").contains("gone"));
}
