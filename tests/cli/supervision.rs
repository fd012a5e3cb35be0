//! Whatever a driver does, and at whichever moment, it is named and it costs as little as possible.

use std::ops::RangeInclusive;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use crate::harness::{Driver, Sandbox, project};
use crate::samples::{self, eventually, is_alive};

const ALWAYS: RangeInclusive<u32> = 1..=u32::MAX;

/// PoCL behind `faulty_loader.c`. Each process counts its own calls.
pub fn faulty(call: &str, action: &str, calls: RangeInclusive<u32>) -> Option<Sandbox> {
    let sandbox = Sandbox::on(Driver::Pocl)?;
    let library = sandbox.path("faulty.so");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o"]).arg(&library).arg(project("tests/cli/faulty_loader.c"));
    assert!(compiler.args(["-Wl,--no-as-needed", "-l:libOpenCL.so.1", "-ldl"]).status().unwrap().success());
    let sandbox = sandbox
        .with_env("OPENCL_DYLIB_PATH", library)
        .with_env("FAULT_CALL", call)
        .with_env("FAULT_ACTION", action);
    Some(
        sandbox
            .with_env("FAULT_FROM", calls.start().to_string())
            .with_env("FAULT_TO", calls.end().to_string()),
    )
}

/// The same, but the calls of all processes are counted together.
pub fn faulty_overall(call: &str, action: &str, calls: RangeInclusive<u32>) -> Option<Sandbox> {
    Some(faulty(call, action, calls)?.with_env("FAULT_TALLY", "tally"))
}

fn hung_processes(sandbox: &Sandbox) -> Vec<i32> {
    let listed = std::fs::read_to_string(sandbox.path("hung")).unwrap_or_default();
    listed.split_whitespace().map(|id| id.parse().unwrap()).collect()
}

fn workers_started(log: &str) -> usize {
    log.matches("started worker").count()
}

#[test]
fn a_crash_or_hang_in_discovery_is_named() {
    let Some(sandbox) = faulty("clGetPlatformIDs", "abort", ALWAYS) else { return };
    let run = sandbox.run_file("a.cl", samples::file("pass"));
    run.exits(3)
        .says("SIGABRT (signal 6) during device discovery")
        .says(r"\x1b[31mlast words of clGetPlatformIDs");
    assert!(sandbox.read("out/junit.xml").contains("type=\"incomplete\""));

    let sandbox = sandbox.with_env("FAULT_ACTION", "hang");
    sandbox
        .write("runner.toml", "start_timeout = 3")
        .run(&["a.cl"])
        .exits(3)
        .says("hung for 3 s during device discovery");
}

#[test]
fn one_crash_in_discovery_fails_the_run_and_costs_no_case() {
    let Some(sandbox) = faulty_overall("clGetPlatformIDs", "abort", 1..=1) else { return };
    sandbox.run_file("a.cl", samples::file("pass")).gives("pass").exits(1).says("trying once more");
}

#[test]
fn one_crash_in_context_creation_is_not_blamed_on_a_case() {
    let Some(sandbox) = faulty_overall("clCreateContext", "abort", 1..=1) else { return };
    let run = sandbox.run_file("a.cl", samples::file("pass pass"));
    run.gives("warn pass").exits(1).says("outside any case").says("during context creation");
}

#[test]
fn a_crash_in_the_read_back_costs_one_case() {
    let Some(sandbox) = faulty_overall("clEnqueueReadBuffer", "abort", 1..=1) else { return };
    let run = sandbox.run_file("a.cl", samples::file("pass pass"));
    run.gives("crash pass")
        .exits(1)
        .says("SIGABRT (signal 6) during the read-back")
        .says("last words of clEnqueueReadBuffer");
    assert!(!run.text.contains('\x1b'));
}

#[test]
fn a_wrong_answer_from_a_used_worker_is_flaky_and_not_a_pass() {
    let Some(sandbox) = faulty("clEnqueueReadBuffer", "garble", 2..=2) else { return };
    sandbox
        .run_file("a.cl", samples::file("pass pass pass"))
        .gives("pass fail pass")
        .exits(1)
        .says("FLAKY")
        .says("expected 7 (0x00000007), got 6");
    sandbox.run(&["a.cl", "--retries", "1"]).gives("pass warn pass").exits(0);
    sandbox.run(&["a.cl", "--retries", "1", "--deny-warnings"]).exits(1);
}

#[test]
fn each_retry_has_a_worker_of_its_own() {
    let Some(sandbox) = faulty("clEnqueueReadBuffer", "garble", 2..=u32::MAX) else { return };
    sandbox
        .write("a.cl", samples::file("pass fail pass"))
        .run(&["a.cl", "--retries", "1"])
        .gives("pass fail warn");
}

#[test]
fn a_build_crash_left_by_an_earlier_file_is_marked_flaky() {
    let Some(sandbox) = faulty("clBuildProgram", "abort", 2..=2) else { return };
    samples::suite(&sandbox, 2, "pass pass");
    sandbox.run(&["suite", "-j1"]).gives("pass pass crash crash").says("FLAKY");
    sandbox.run(&["suite", "-j1", "--isolate"]).gives("pass pass pass pass");
}

#[test]
fn a_binary_round_trip_runs_a_second_program() {
    let Some(sandbox) = faulty("clBuildProgram", "error", 2..=2) else { return };
    let plain = samples::file("pass");
    sandbox.run_file("a.cl", &plain).gives("pass");
    let round_trip = plain.replace("[config]", "[config]\nbinary_round_trip: true");
    sandbox.run_file("a.cl", round_trip).gives("fail").says("clBuildProgram returned CL_OUT_OF_RESOURCES");
}

#[test]
fn failures_are_confirmed_in_one_fresh_worker_for_the_file() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.cl", samples::file("pass fail fail fail pass fail")).run(&["a.cl", "-vv"]);
    run.gives("pass fail fail fail pass fail");
    assert_eq!(workers_started(&run.text), 2);
    assert_eq!(run.cases()[1]["other_attempts"].as_array().unwrap().len(), 1);
}

#[test]
fn a_hang_is_not_waited_out_twice_and_takes_its_children_along() {
    let Some(sandbox) = faulty_overall("clFinish", "hang", 2..=u32::MAX) else { return };
    let run = sandbox.write("a.cl", samples::file("pass pass")).run(&[
        "a.cl",
        "--timeout",
        "6",
        "--build-timeout",
        "60",
    ]);
    run.gives("pass timeout").says("hung for 6 s during the launch");
    assert_eq!(run.cases()[1]["other_attempts"][0]["findings"][0]["loss"]["deadline"]["milliseconds"], 1200);
    let hung = hung_processes(&sandbox);
    assert!(hung.len() >= 2);
    eventually(|| !hung.iter().any(|&process| is_alive(process)));
}

#[test]
fn no_worker_outlives_a_killed_supervisor() {
    let Some(sandbox) = faulty("clFinish", "hang", ALWAYS) else { return };
    samples::suite(&sandbox, 2, "pass");
    let mut supervisor = sandbox.command(&["run", "suite", "-j2"]).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| hung_processes(&sandbox).len() == 4);
    let hung = hung_processes(&sandbox);
    samples::signal(hung[0], Signal::STOP);
    supervisor.kill().unwrap();
    supervisor.wait().unwrap();
    eventually(|| !hung.iter().any(|&process| is_alive(process)));
}

#[test]
fn a_worker_that_dies_after_its_last_verdict_fails_the_run() {
    for (call, action, words) in [
        (
            "clReleaseContext",
            "abort",
            "SIGABRT (signal 6) during the worker's exit, after its last verdict in a",
        ),
        ("clReleaseContext", "hang", "hung for 8 s during the worker's exit"),
        ("clReleaseProgram", "abort", "during the release of objects"),
    ] {
        let Some(sandbox) = faulty(call, action, ALWAYS) else { return };
        sandbox.write("runner.toml", "start_timeout = 8");
        sandbox.run_file("a.cl", samples::file("pass")).gives("pass").exits(1).says(words);
        assert!(sandbox.read("out/junit.xml").contains("lost worker 1"));
    }
}

#[test]
fn a_dead_device_stops_the_run_and_keeps_what_finished() {
    for (call, action, from) in
        [("clFinish", "error", 3), ("clFinish", "abort", 3), ("clCreateContext", "error", 2)]
    {
        let Some(sandbox) = faulty_overall(call, action, from..=u32::MAX) else { return };
        samples::suite(&sandbox, 30, "pass pass");
        let run = sandbox.run(&["suite", "-j1", "--isolate"]);
        run.exits(1).says("the device stopped working");
        assert!(run.outcomes().starts_with("pass pass ") && run.cases().len() <= 6, "{}", run.text);
    }
}

#[test]
fn many_crashes_on_a_live_device_do_not_stop_the_run() {
    let Some(sandbox) = faulty_overall("clFinish", "abort", 1..=3) else { return };
    sandbox.run_file("a.cl", samples::file("pass pass pass pass")).gives("crash crash crash pass");
}

#[test]
fn a_leaking_worker_is_replaced() {
    let Some(sandbox) = faulty("clBuildProgram", "leak", ALWAYS) else { return };
    samples::suite(&sandbox, 4, "pass");
    let run = sandbox.run(&["suite", "-j1", "-vv"]);
    run.gives("pass pass pass pass");
    assert_eq!(workers_started(&run.text), 2);
}

#[test]
fn options_for_warnings_do_not_reach_a_later_program_that_they_could_sway() {
    let sandbox = Sandbox::new();
    for (name, options) in [("a.cl", "-Werror"), ("b.cl", "-w"), ("c.cl", ""), ("d.cl", "-Werror")] {
        sandbox
            .write(name, format!("/*!\n[config]\nbuild_options: {options}\n!*/\nkernel void k(void) {{}}"));
    }
    for (first, second, workers) in
        [("a.cl", "d.cl", 1), ("b.cl", "c.cl", 1), ("b.cl", "d.cl", 2), ("a.cl", "c.cl", 2)]
    {
        assert_eq!(workers_started(&sandbox.run(&[first, second, "-j1", "-vv"]).exits(0).text), workers);
    }
}

#[test]
fn max_fails_stops_the_run() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 20, "fail");
    let run = sandbox.run(&["suite", "-j1", "--max-fails", "2"]);
    run.exits(1).says("it reached --max-fails");
    assert!((2..20).contains(&run.cases().len()));
}

#[test]
fn a_buffer_too_big_for_the_device_is_a_skip() {
    let huge = samples::file("pass pass").replacen("buffer int[1] 7", "buffer int[68719476736] repeat 7", 1);
    Sandbox::new().run_file("a.cl", huge).gives("skip pass").says("too big for the device");
}

#[test]
fn oclgrinds_findings_are_failures() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let wild = project("tests/cases/faults/wild-write.cl");
    let run = sandbox.with_env("OCLGRIND_LOG", "log").run(&[wild.to_str().unwrap()]);
    run.gives("pass fail pass").exits(1).says("Invalid write");
}
