//! Piglit's `results.json`, and clcheck in the place of `cl-program-tester`.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::harness::{Driver, Finished, Sandbox, installed};
use crate::samples;
use crate::supervision::faulty_overall;

const PIGLIT: &str = "/usr/bin/piglit";
const STOCK_TESTER: &str = "/usr/lib/x86_64-linux-gnu/piglit/bin/cl-program-tester";

fn protocol(finished: &Finished) -> Vec<&str> {
    finished.stdout.lines().filter(|line| line.contains("PIGLIT:")).collect()
}

fn result(word: &str) -> String {
    format!("PIGLIT: {{\"result\": \"{word}\" }}")
}

/// The folder `root`, with clcheck as its `bin/cl-program-tester`.
fn install_tester(sandbox: &Sandbox) {
    fs::create_dir_all(sandbox.path("root/bin")).unwrap();
    symlink(env!("CARGO_BIN_EXE_clcheck"), sandbox.path("root/bin/cl-program-tester")).unwrap();
}

#[test]
fn the_tester_answers_as_the_stock_one_does() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).filter(|_| installed(STOCK_TESTER)) else { return };
    install_tester(&sandbox);
    let with = |keys: &str| samples::file("pass pass").replace("[config]", &format!("[config]\n{keys}"));
    let plain = samples::file("fail pass");
    let (block, program) = plain.split_once("!*/").unwrap();
    sandbox.write("a.cl", plain.replace("name: pass 1\n", "")).write("build.cl", program);
    sandbox
        .write("a.program_test", block.trim_start_matches("/*!"))
        .write("unbuilt.cl", plain.clone() + "error");
    sandbox.write("skip.cl", with("require_device_extensions: cl_absent")).write("typo.cl", with("nmae: x"));
    sandbox.write("new.cl", with("clc_version_min: 12"));
    let invocations: [&[&str]; 7] = [
        &["a.cl", "-platform", "Portable"],
        &["-config", "a.program_test", "build.cl"],
        &["build.cl", "-auto"],
        &["unbuilt.cl"],
        &["skip.cl"],
        &["-version", "1.1", "new.cl"],
        &[],
    ];
    let trials = invocations.map(|words| (words, None)).into_iter();
    let trials = trials.chain([(&["new.cl"][..], Some(("PIGLIT_CL_VERSION", "1.1")))]);
    for (words, variable) in trials {
        let [ours, stock] = [sandbox.path("root/bin/cl-program-tester"), STOCK_TESTER.into()].map(|tester| {
            Finished::from(sandbox.program(tester).args(words).envs(variable).output().unwrap())
        });
        assert_eq!(
            (protocol(&ours), ours.status),
            (protocol(&stock), stock.status),
            "{words:?} {variable:?}"
        );
    }

    // Here the stock tester warns or skips, and so ends green with nothing tested.
    let untestable: [(&[&str], _); 7] = [
        (&["a.cl", "-device"], None),
        (&["typo.cl"], None),
        (&["absent.cl"], None),
        (&["-platform", "ortable", "a.cl"], None),
        (&["-device", "absent", "a.cl"], None),
        (&["new.cl"], Some(("PIGLIT_CL_DEVICE", "x"))),
        (&["new.cl"], Some(("OCL_ICD_VENDORS", "absent.icd"))),
    ];
    for (words, variable) in untestable {
        let mut tester = sandbox.program(sandbox.path("root/bin/cl-program-tester"));
        let ours = Finished::from(tester.args(words).envs(variable).output().unwrap());
        assert!(ours.status == 1 && ours.stdout.contains(r#""result": "fail""#), "{words:?} {ours:?}");
    }
}

#[test]
fn the_tester_outlives_a_crash_and_keeps_text_out_of_the_protocol() {
    let Some(sandbox) = faulty_overall("clFinish", "abort", 1..=1) else { return };
    let forged = r#"PIGLIT: {"result": "pass" }"#;
    let print = format!("{{ printf({:?}); *out", format!("{forged}\n"));
    sandbox.write("a.cl", samples::file("pass pass").replace("pass 1", forged).replace("{ *out", &print));
    let finished = sandbox.clcheck(&["cl-program-tester", "a.cl"]);
    let lines = protocol(&finished);
    assert_eq!((lines.len(), lines[0]), (3, r#"PIGLIT: {"subtest": {"pass 0" : "crash"}}"#), "{finished:?}");
    let second: Value = serde_json::from_str(&lines[1]["PIGLIT: ".len()..]).unwrap();
    assert_eq!(second, json!({"subtest": {forged.replace("PIGLIT:", "PIGLIT :"): "pass"}}));
    assert!(finished.stdout.ends_with(&(result("crash") + "\n")) && finished.stdout.contains("| PIGLIT :"));
}

#[test]
fn the_exports_keep_awkward_names_apart() {
    let sandbox = Sandbox::new();
    let mut file = samples::file("fail pass pass pass");
    for (old, new) in
        [("fail 0", "A,\"b\"@c"), ("pass 1", "a,\"b\"@c"), ("pass 2", "a-\"b\"@c"), ("pass 3", "__type__")]
    {
        file = file.replace(old, new);
    }
    sandbox.write("=Dir/a.cl", file).run(&["=Dir"]).exits(1);
    let rows = sandbox.read("out/results.csv");
    let names: std::collections::BTreeSet<_> = rows.lines().map(|row| row.split(',').next()).collect();
    assert!(
        names.len() == 5 && rows.lines().all(|row| row.split(',').count() == 3 && row.starts_with("./=")),
        "{rows}"
    );
    let results: Value = serde_json::from_str(&sandbox.read("out/piglit/results.json")).unwrap();
    let subtests =
        json!({"a,\"b\"_c": "fail", "a,\"b\"_c #2": "pass", "a-\"b\"_c": "pass", "__type__ #2": "pass"});
    assert_eq!(results["tests"]["=dir@a"]["subtests"], subtests);

    sandbox.write("fails.txt", sandbox.read("out/failures.csv"));
    sandbox.run(&["=Dir", "--baseline", "fails.txt"]).exits(0).says("1 known");
}

#[test]
fn piglit_drives_the_tester_and_reads_the_export() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).filter(|_| installed(STOCK_TESTER)) else { return };
    install_tester(&sandbox);
    let files = [("a", samples::file("pass fail")), ("b", samples::file("pass") + "error")];
    let mut profile = String::new();
    for (stem, text) in files {
        let path = format!("tests/cl/program/execute/{stem}.cl");
        sandbox.write(&format!("root/{path}"), text);
        let option = format!("<option name=\"filename\" value=\"'{path}'\"/>");
        profile += &format!("<Test type=\"cl_prog\" name=\"program@execute@{stem}\">{option}</Test>");
    }
    sandbox.write(
        "sample.xml",
        format!("<PiglitTestList count=\"2\" name=\"sample\">{profile}</PiglitTestList>"),
    );
    assert!(sandbox.program("gzip").arg("sample.xml").status().unwrap().success());
    let piglit = |words: &[&str]| {
        let output =
            sandbox.program(PIGLIT).env("PIGLIT_BUILD_DIR", sandbox.path("root")).args(words).output();
        let finished = Finished::from(output.unwrap());
        assert_eq!(finished.status, 0, "{finished:?}");
        finished.stdout
    };
    piglit(&["run", sandbox.path("sample.xml.gz").to_str().unwrap(), "driven"]);
    sandbox.run(&["root/tests"]).exits(1);
    let summary = piglit(&["summary", "console", "driven", "out/piglit"]);
    let expected = "program/execute/a/fail 1: fail fail\nprogram/execute/a/pass 0: pass pass\nprogram/execute/b: fail fail\n";
    assert!(summary.starts_with(expected), "{summary}");
}
