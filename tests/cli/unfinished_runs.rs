//! A run that did less than it was asked to, or never began, is not green and leaves nothing green behind.

use std::fs;
use std::process::{Child, Stdio};

use rustix::process::Signal;

use crate::harness::{Driver, Sandbox};
use crate::layer::{DROP, device_answering, launching};
use crate::samples::{self, eventually, one_test};
use crate::supervision::{faulty, faulty_overall};

const TWO_TARGETS: &str = "[[configuration]]\nname = 'a'\n[[configuration]]\nname = 'b'\n";

fn with_one_test(sandbox: Sandbox) -> Sandbox {
    sandbox.write("a.cl", samples::file("pass"));
    sandbox
}

fn start_until_hung(sandbox: &Sandbox) -> Child {
    let run = sandbox.command(&["run", "a.cl", "--output", "out"]).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.path("hung").exists());
    run
}

/// PoCL, beside a registered driver that does not load.
fn beside_broken_driver(sandbox: Sandbox) -> Sandbox {
    sandbox
        .write("icd/pocl.icd", fs::read(Driver::Pocl.icd()).unwrap())
        .write("icd/gpu.icd", "libgpu.so.1\n");
    with_one_test(sandbox).with_env("OCL_ICD_VENDORS", "icd")
}

#[test]
fn a_signal_during_a_hung_exit() {
    let Some(sandbox) = faulty("clReleaseContext", "hang", 1..=1).map(with_one_test) else { return };
    let mut run = start_until_hung(&sandbox);
    samples::signal(run.id().cast_signed(), Signal::TERM);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("out/junit.xml").contains("<error"));
}

#[test]
fn a_write_that_a_memory_checker_does_not_see() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    std::os::unix::fs::symlink("/usr/bin/env", sandbox.path("valgrind")).unwrap();
    let source = "kernel void k(global int *o) { o[0] = o[1] = 1; }";
    sandbox
        .write("a.cl", one_test("arg_out: 0 buffer int[1] 1", source))
        .write("b.cl", samples::file("pass"));
    sandbox.run(&["a.cl", "b.cl", "--wrap", "./valgrind"]).gives("fail pass");
}

#[test]
fn a_kill_during_discovery() {
    let Some(sandbox) = faulty("none", "hang", 1..=u32::MAX).map(with_one_test) else { return };
    sandbox.run(&["a.cl"]).exits(0);
    let green = sandbox.read("out/record.jsonl");
    let sandbox = sandbox.with_env("FAULT_CALL", "clGetPlatformIDs");
    let mut run = start_until_hung(&sandbox);
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(sandbox.clcheck(&["report", "out"]).status, 2);
    assert_eq!(sandbox.read("out/record.jsonl.old"), green);
}

#[test]
fn a_targets_export_replaces_no_other_file() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).map(with_one_test) else { return };
    let (path, mine) = ("out/pocl-a/failures.csv", "# mine\n");
    sandbox.write("runner.toml", TWO_TARGETS).write(path, mine);
    sandbox.run(&["a.cl", "--baseline", path]).exits(2).says("is an input");
    sandbox.run(&["a.cl"]).exits(2).says("not a report that clcheck wrote");
    assert_eq!(sandbox.read(path), mine);
}

#[test]
fn a_context_that_fails_once() {
    let Some(sandbox) = faulty_overall("clCreateContext", "error", 1..=1) else { return };
    sandbox.run_file("a.cl", samples::file("pass")).exits(1).says("CL_OUT_OF_RESOURCES");
}

#[test]
fn a_damaged_copy_of_the_bundled_suite_is_restored() {
    let sandbox = Sandbox::new();
    let cache = sandbox.path("cache");
    let sandbox = sandbox.with_env("XDG_CACHE_HOME", &cache);
    let whole = sandbox.clcheck(&["list"]).stdout;
    let files = walkdir::WalkDir::new(cache).into_iter().flatten().map(|it| it.path().to_owned());
    let tests: Vec<_> =
        files.filter(|it| it.is_file() && it.extension().is_some_and(|it| it == "cl")).collect();
    fs::remove_file(&tests[0]).unwrap();
    fs::write(&tests[1], "").unwrap();
    assert_eq!(sandbox.clcheck(&["list"]).stdout, whole);
}

#[test]
fn a_rerun_repeats_the_conditions_or_asks_for_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("fail")).write("fails.txt", "a::fail 0,Fail\n").write("ci.toml", "");
    sandbox.write("runner.toml", "baseline = 'fails.txt'");
    for (flag, value) in [("--config", "ci.toml"), ("--wrap", "env")] {
        sandbox.run(&["a.cl", "--baseline", "/dev/null", "--timeout", "77", flag, value]).exits(1);
        sandbox.run(&["--rerun-failed", "out"]).exits(2).says(&format!("give {flag} yourself"));
        sandbox.run(&["--rerun-failed", "out", flag, value]).exits(1).says("--timeout 77");
    }
}

#[test]
fn a_rerun_misses_a_case_that_is_excluded() {
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file("fail fail")).exits(1);
    sandbox.write("a.cl", samples::file("fail fail").replace("int[1] 8", "int[1] 7"));
    assert_eq!(sandbox.clcheck(&["run", "--rerun-failed", "out", "--exclude", "1"]).status, 0);
    sandbox.write("runner.toml", "exclude = ['1']");
    sandbox.run(&["--rerun-failed", "out"]).gives("pass").exits(1).says("such as a::fail 1");
}

#[test]
fn a_rerun_misses_a_case_that_is_skipped_where_it_failed() {
    let Some(sandbox) = device_answering(
        r#"case CL_DEVICE_MAX_MEM_ALLOC_SIZE: if (getenv("SMALL")) return ANSWER(cl_ulong, 1 << 20);"#,
    ) else {
        return;
    };
    sandbox.write("runner.toml", format!("{TWO_TARGETS}env = {{ SMALL = '1' }}\n"));
    sandbox.run_file("a.cl", samples::file("fail")).gives("fail fail");
    let big = "arg_in: 0 buffer int[300000] repeat 7\narg_out: 0 buffer int[300000] repeat 7";
    sandbox.write("a.cl", samples::file("fail").replace("arg_out: 0 buffer int[1] 8", big));
    sandbox.run(&["--rerun-failed", "out"]).exits(1).says("such as a::fail 0");
}

#[test]
fn a_full_profile_with_no_compiler() {
    let Some(sandbox) = device_answering("case CL_DEVICE_COMPILER_AVAILABLE: return ANSWER(cl_bool, 0);")
    else {
        return;
    };
    sandbox.run(&["--suite", "smoke"]).exits(3).says("CL_DEVICE_COMPILER_AVAILABLE");
}

#[test]
fn a_refused_command_spoils_every_output() {
    let sandbox = Sandbox::new();
    sandbox.write("check/a.cl", samples::file("pass"));
    for words in [
        &["run", "check", "--typo"][..],
        &["run", "check", "--junit", "out/"],
        &["fuzz", "--typo"],
        &["report", "absent"],
    ] {
        sandbox.run(&["check"]).exits(0);
        assert_eq!(sandbox.clcheck(&[words, &["--output", "out"]].concat()).status, 2);
        assert!(sandbox.read("out/junit.xml").contains("<error"), "{words:?}");
        assert!(sandbox.record().is_empty() && !sandbox.path("out/failures.csv").exists(), "{words:?}");
    }
    sandbox.run(&["check"]).exits(0);
    sandbox.run(&["check", "--baseline=out/failures.csv"]).exits(2);
    assert!(sandbox.path("out/failures.csv").exists());
}

#[test]
fn a_flag_is_no_pattern() {
    let sandbox = with_one_test(Sandbox::new());
    sandbox.run(&["a.cl", "--exclude", "--require-driver=NVIDIA"]).exits(2).says("the pattern is missing");
    assert_eq!(sandbox.clcheck(&["list", "a.cl", "--exclude", "--other"]).status, 0);
}

#[test]
fn a_path_or_a_filter_that_selects_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a.cl", samples::file("pass")).write("generated/notes.txt", "");
    sandbox.run(&["t", "generated"]).exits(3).says("no test files in generated");
    let listed = sandbox.clcheck(&["list", "t", "./t", "--filter", "pass", "--filter", "maht"]);
    assert!(listed.status == 0 && listed.stderr.contains("`maht` matches no case"), "{listed:?}");
}

#[test]
fn a_processors_name_does_not_name_a_driver() {
    let Some(sandbox) = device_answering(r#"case CL_DEVICE_NAME: return ANSWER_TEXT("cpu-Acme 9");"#) else {
        return;
    };
    let sandbox = beside_broken_driver(sandbox);
    sandbox.run(&["a.cl", "--device", "Acme"]).exits(3).says("libgpu.so.1");
    sandbox.run(&["a.cl", "--device", "cpu-Acme"]).exits(0);
}

#[test]
fn the_tester_passes_over_no_fault() {
    let Some(sandbox) = faulty_overall("clGetPlatformIDs", "abort", 1..=1).map(with_one_test) else { return };
    let gives = |sandbox: &Sandbox, words: &[&str], result: &str| {
        let tester = sandbox.clcheck(&[&["cl-program-tester"], words].concat());
        assert!(tester.stdout.contains(&format!(r#""result": "{result}""#)), "{tester:?}");
    };
    gives(&sandbox, &["a.cl"], "crash");
    gives(&sandbox, &["-platform", "a.cl"], "fail");
    gives(&beside_broken_driver(sandbox), &["-platform", "", "a.cl"], "fail");
}

#[test]
fn a_wrappers_variables_are_hidden() {
    let Some(sandbox) = launching(&format!(r#"if (getenv("TOKEN")) {DROP}"#)).map(with_one_test) else {
        return;
    };
    sandbox.run(&["a.cl", "--wrap", "env TOKEN=hunter2 LP_NUM_THREADS=3"]).gives("fail").says("THREADS=3");
    let files = walkdir::WalkDir::new(sandbox.path("out")).into_iter().flatten();
    assert!(files.filter_map(|it| fs::read_to_string(it.path()).ok()).all(|it| !it.contains("hunter2")));
}

#[test]
fn a_wrapper_cannot_send_oclgrinds_findings_elsewhere() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let source = "kernel void k(global int *o) { o[0] = 1; o[-9000] = 2; }";
    sandbox.write("a.cl", one_test("arg_out: 0 buffer int[1] 1", source));
    sandbox.run(&["a.cl", "--wrap", "env OCLGRIND_LOG=log"]).gives("fail");
}

#[test]
fn a_crash_after_the_verdict_under_a_debugger() {
    for call in ["clReleaseProgram", "clReleaseContext"] {
        let Some(sandbox) = faulty(call, "abort", 1..=1) else { return };
        let debugged = with_one_test(sandbox).clcheck(&["debug", "a::pass 0", "a.cl", "--debugger", "env"]);
        assert!(debugged.status == 1 && debugged.stdout.contains("after its verdict"), "{debugged:?}");
    }
}

#[test]
fn a_blank_alternative_names_no_driver() {
    let sandbox = with_one_test(Sandbox::new());
    sandbox.run(&["a.cl", "--require-driver", "NVIDIA| "]).exits(2).says("matches every driver");
    for (version, status) in [("^9|", 2), ("^(9|)", 2), ("^9(a|)", 0)] {
        sandbox.write("runner.toml", format!("[[driver]]\nversion = '{version}'\n"));
        assert_eq!(sandbox.clcheck(&["list", "a.cl"]).status, status, "{version}");
    }
}
