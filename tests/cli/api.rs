//! `clcheck api` on PoCL, with and without seeded faults.

use std::fs;

use crate::harness::{Driver, Sandbox};
use crate::layer::{device_answering, layered};

/// A fault in `api_bugs.h`, and some cases that must find it.
const SEEDED: [(&str, &str); 7] = [
    ("fill_halves_wide_pattern", "clEnqueueFillBuffer::keeps patterns"),
    ("copy_waits_for_first_only", "clEnqueueCopyBuffer::waits for each"),
    ("copy_takes_overlap", "clEnqueueCopyBuffer::refuses an overlap of a byte"),
    ("flat_read_drops_host_z", "/buffers-box-transfers::"),
    ("offset_is_32_bits", "clGetMemObjectInfo::CL_MEM_OFFSET"),
    ("refusal_leaks_parent", "clCreateSubBuffer::refuses an odd origin"),
    ("barrier_is_a_marker", "clEnqueueBarrierWithWaitList::holds back all"),
];

fn seeded(bug: &str) -> Option<Sandbox> {
    Some(layered(include_str!("api_bugs.h"))?.with_env("SEEDED_BUG", bug))
}

/// The exit status of the program in `folder`.
fn compile_and_run(sandbox: &Sandbox, folder: &str) -> Option<i32> {
    let script = format!("cd {folder} && cc *.c -lOpenCL -lm -lpthread && ./a.out");
    let output = sandbox.program("sh").args(["-c", &script]).output().unwrap();
    assert!(sandbox.path(&format!("{folder}/a.out")).exists(), "{}", String::from_utf8_lossy(&output.stderr));
    output.status.code()
}

#[test]
fn each_seeded_fault_is_found_by_cases_that_pass_without_it() {
    let Some(mut sandbox) = seeded("none") else { return };
    let all = SEEDED.map(|(_, cases)| cases).join("|");
    sandbox.run(&["--suite", "api", "--filter", &all]).exits(0);
    for (bug, cases) in SEEDED {
        sandbox = sandbox.with_env("SEEDED_BUG", bug);
        let run = sandbox.run(&["--suite", "api", "--filter", cases, "--max-fails", "1"]);
        assert!(run.status == 1 && run.outcomes().contains("fail"), "{bug}: {}", run.text);
    }
}

#[test]
fn a_crash_costs_one_case_and_names_its_call() {
    let Some(sandbox) = seeded("fill_crashes") else { return };
    let cases = "clEnqueueFillBuffer::(repeats each width|refuses an empty pattern)";
    sandbox
        .run(&["--suite", "api", "--filter", cases])
        .gives("crash pass")
        .says("during clEnqueueFillBuffer");
}

#[test]
fn a_sequence_is_shrunk_and_its_reproducer_agrees() {
    let Some(sandbox) = seeded("flat_read_drops_host_z") else { return };
    let run = sandbox.run(&["--suite", "api", "--filter", "/buffers-box-transfers::"]);
    let failed = *run.cases().iter().find(|case| case["outcome"] == "fail").unwrap();
    let script = failed["trail"]["script"].as_str().unwrap();
    assert_eq!(script.matches("BufferRect(").count(), 1, "{script}");

    let id = format!("{}::{}", failed["file"].as_str().unwrap(), failed["case"].as_str().unwrap());
    let written = sandbox.clcheck(&["repro", &id, "--output", "bug"]);
    assert_eq!(written.status, 0, "{}", written.stderr);
    assert_eq!(compile_and_run(&sandbox, "bug"), Some(1));
    assert_eq!(compile_and_run(&sandbox.with_env("SEEDED_BUG", "none"), "bug"), Some(0));
}

#[test]
fn every_subject_is_also_a_c_program() {
    let Some(sandbox) = layered("static void install(cl_icd_dispatch *table) {}") else { return };
    assert_eq!(sandbox.clcheck(&["api", "--emit", "programs"]).status, 0);
    let paths = fs::read_dir(sandbox.path("programs")).unwrap().map(|entry| entry.unwrap().path());
    let programs = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "c")));
    let compiled = sandbox.program("cc").args(["-fsyntax-only", "-w"]).args(&programs).output().unwrap();
    assert!(
        programs.len() > 100 && compiled.status.success(),
        "{}",
        String::from_utf8_lossy(&compiled.stderr)
    );
}

#[test]
fn a_gpu_is_never_asked_to_reach_outside_an_object() {
    let gpu = device_answering("case CL_DEVICE_TYPE: return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);");
    let (Some(gpu), Some(cpu)) = (gpu, Sandbox::on(Driver::Pocl)) else { return };
    let cases =
        "clEnqueueWriteBuffer::refuses (a byte past the end|a buffer of another)|Task::refuses a kernel of";
    cpu.run(&["--suite", "api", "--filter", cases]).gives("pass pass pass");
    gpu.run(&["--suite", "api", "--filter", cases]).gives("skip skip skip");
}

#[test]
fn an_unknown_subject_is_a_mistake() {
    let finished = Sandbox::new().clcheck(&["api", "clNoSuchCall"]);
    assert!(finished.status == 2 && finished.stderr.contains("no group or subject"), "{}", finished.stderr);
}

/// Intel's runtime makes an event for the refused call, and aborts over it when the process exits.
#[test]
fn what_a_known_failure_leaves_in_the_driver_is_no_second_failure() {
    let Some(sandbox) = crate::extensions::spirv_sandbox() else { return };
    sandbox
        .run(&["--suite", "api", "--filter", "^api/transfers/clEnqueueUnmapMemObject::", "-j1"])
        .exits(0)
        .says("1 known");
}
