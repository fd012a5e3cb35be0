//! No output replaces an input or outlives its run, and none holds a secret.

use std::process::Stdio;

use rustix::process::Signal;

use crate::harness::{Driver, Sandbox};
use crate::samples::{self, eventually};

const REPORTS: [&str; 2] = ["out/junit.xml", "out/report.html"];

#[test]
fn a_report_replaces_only_a_report() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.cl", samples::file("pass"))
        .write("b.cl", samples::file("pass"))
        .write("notes.txt", "mine");
    sandbox.run(&["a.cl"]).exits(0);
    for victim in ["a.cl", "notes.txt", "out/record.jsonl"] {
        let before = sandbox.read(victim);
        assert_eq!(sandbox.clcheck(&["run", "--junit", victim, "b.cl"]).status, 2);
        assert_eq!(sandbox.clcheck(&["report", "out", "--junit", victim]).status, 2);
        assert_eq!(sandbox.read(victim), before);
    }
}

#[test]
fn a_mistyped_record_or_a_rerun_destroys_no_record() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("fail fail")).run(&["a.cl"]);
    let good = sandbox.read("out/record.jsonl");
    assert_eq!(sandbox.clcheck(&["report", "typo", "--output", "out"]).status, 2);
    assert_eq!(sandbox.read("out/record.jsonl.old"), good);

    let unfinished = sandbox.write("out/record.jsonl", good).unfinish().read("out/record.jsonl");
    (0..3).for_each(|_| drop(sandbox.run(&["a.cl"])));
    let files = std::fs::read_dir(sandbox.path("out")).unwrap().flatten();
    assert!(files.filter_map(|it| std::fs::read_to_string(it.path()).ok()).any(|it| it == unfinished));
}

#[test]
fn no_green_report_outlives_a_signal_or_a_mistyped_option() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let green = || {
        sandbox.run_file("a.cl", samples::file("pass")).exits(0);
        REPORTS.map(|name| sandbox.read(name))
    };
    let are_replaced = |before: [String; 2]| {
        assert!(REPORTS.iter().zip(before).all(|(name, before)| sandbox.read(name) != before));
        assert!(sandbox.read(REPORTS[0]).contains("<error"));
    };
    let before = green();
    assert_eq!(sandbox.clcheck(&["run", "a.cl", "--output", "out", "--jbos", "2"]).status, 2);
    are_replaced(before);
    for signal in [Signal::HUP, Signal::KILL] {
        let before = green();
        let mut command = sandbox.write("a.cl", samples::file("spin")).program("env");
        command.args([
            "--default-signal=HUP",
            env!("CARGO_BIN_EXE_clcheck"),
            "run",
            "a.cl",
            "--output",
            "out",
        ]);
        let mut run = command.stdout(Stdio::null()).spawn().unwrap();
        eventually(|| sandbox.record().iter().any(|line| line["case"] == "spin 0"));
        samples::signal(run.id().cast_signed(), signal);
        run.wait().unwrap();
        are_replaced(before);
    }
}

#[test]
fn a_reader_that_has_stalled_does_not_keep_a_run_from_ending() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file(&vec!["fail"; 1000].join(" ")));
    let mut run =
        sandbox.command(&["run", "a.cl", "--output", "out"]).stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| rustix::io::ioctl_fionread(run.stdout.as_ref().unwrap()).unwrap() > 56 << 10);
    samples::signal(run.id().cast_signed(), Signal::TERM);
    eventually(|| run.try_wait().unwrap().is_some());
    // The cases may all have ended meanwhile.
    assert!(matches!(run.wait().unwrap().code(), Some(1 | 130)));
    assert!(sandbox.read("out/junit.xml").contains("fail 0"));
}

#[test]
fn only_a_drivers_variables_keep_their_values() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "runner.toml",
        "[env]\nVENDOR_PASS = 'hunter2'\nPOCL_LICENCE = 'hunter2'\nLP_NUM_THREADS = '3'\n",
    );
    let run = sandbox.run_file("a.cl", samples::file("fail"));
    let environment = &run.record[0]["targets"][0]["environment"];
    assert!(environment["LP_NUM_THREADS"] == "3" && environment["VENDOR_PASS"].is_string());
    let files = walkdir::WalkDir::new(sandbox.path("out")).into_iter().flatten();
    assert!(files.filter_map(|it| std::fs::read_to_string(it.path()).ok()).all(|it| !it.contains("hunter2")));
}

#[test]
fn piglit_sees_that_a_file_is_incomplete() {
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file("pass pass"));
    let record = sandbox.read("out/record.jsonl");
    let until_second_case =
        record.split_inclusive('\n').take_while(|line| !line.contains(r#""case":"pass 1""#));
    sandbox.write("cut/record.jsonl", until_second_case.collect::<String>());
    sandbox.clcheck(&["report", "cut", "--output", "out"]);
    let export: serde_json::Value = serde_json::from_str(&sandbox.read("out/piglit/results.json")).unwrap();
    assert!(export["tests"]["a"]["subtests"].as_object().unwrap().values().any(|it| it == "incomplete"));
}

#[test]
fn no_secret_of_a_wrapper_or_of_a_refused_command_reaches_the_reports() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", crate::samples::file("fail")).write("w", "shift; exec \"$@\"");
    let keeps_the_secret = |arguments: &[&str]| {
        sandbox.run(&[&["a.cl"], arguments].concat());
        for file in walkdir::WalkDir::new(sandbox.path("out")).into_iter().flatten() {
            let text = std::fs::read_to_string(file.path()).unwrap_or_default();
            assert!(!text.contains("7654321098"), "{arguments:?}: {}", file.path().display());
        }
    };
    for wrapper in [
        "sh w --env=TOKEN=7654321098",
        r#"sh -c "export POCL_X=1 TOKEN='a 7654321098'; exec \"$@\"" sh"#,
        "TOKEN=7654321098 env",
        "env TOKEN='7654321098",
    ] {
        keeps_the_secret(&["--wrap", wrapper]);
    }
    keeps_the_secret(&["--wrap", "env", "TOKEN=7654321098"]);
    for config in ["env = 'TOKEN=7654321098'", "[env]\nTOKEN = 7654321098"] {
        sandbox.write("runner.toml", config);
        keeps_the_secret(&[]);
    }
}
