//! Backtraces, what the driver says, wrappers and debuggers, and the recipe for bisecting.

use std::fs;

use crate::harness::{Driver, Sandbox, installed, project};
use crate::layer::{DROP, launching, layered};
use crate::samples::{self, one_test};
use crate::supervision::faulty;

const STORE: &str = "kernel void k(global int *o) { *o = 1; }";

fn crashing_compiler(pragma: &str) -> Option<Sandbox> {
    let sandbox = Sandbox::on(Driver::Pocl)?;
    sandbox.write(
        "a.cl",
        one_test("arg_out: 0 buffer int[1] 1", &format!("#pragma clang __debug {pragma}\n{STORE}")),
    );
    Some(sandbox)
}

#[test]
fn a_crash_in_the_compiler_names_its_frames_in_the_record_and_the_reports() {
    let Some(sandbox) = crashing_compiler("crash") else { return };
    let run = sandbox.run(&["a.cl"]);
    run.gives("crash").says("clang::Preprocessor::HandlePragmaDirective in libclang-cpp");
    let frames = run.cases()[0]["backtrace"].as_array().unwrap();
    assert!(
        frames.iter().any(|frame| frame["library"].as_str().unwrap().starts_with("libpocl")),
        "{frames:?}"
    );
    assert!(frames.iter().all(|frame| frame["library"] != "clcheck"), "{frames:?}");
    assert!(
        ["junit.xml", "report.html"]
            .iter()
            .all(|it| sandbox.read(&format!("out/{it}")).contains("HandlePragma"))
    );
}

#[test]
fn an_abort_a_spin_and_a_deadlock_show_where_the_driver_was() {
    for (statement, words) in
        [("abort()", "SIGABRT"), ("for (;;)", "of --timeout"), ("for (;;) pause()", "of --timeout")]
    {
        let Some(sandbox) = launching(&format!("if (items[0] == 3) {statement}")) else { return };
        sandbox.write("a.cl", one_test("global_size: 3 0 0\narg_out: 0 buffer int[1] 1", STORE));
        let limit = if words == "SIGABRT" { "60" } else { "2" };
        let run =
            sandbox.run(&["a.cl", "--timeout", limit, "--build-timeout", "60", "--start-timeout", "60"]);
        run.says(words).says(" launch in .layer.so");
    }
}

#[test]
fn a_worker_that_leaves_no_backtrace_is_said_to() {
    let Some(sandbox) = launching("system(\"kill -KILL $PPID\")") else { return };
    sandbox.run_file("a.cl", samples::file("pass")).gives("crash").says("left no backtrace");
}

#[test]
fn what_a_build_prints_is_kept_for_bad_cases_and_whole_on_request() {
    let code = r#"static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, void *notify, void *data) {
            for (int line = 0; line < 20000; line++) fprintf(stderr, "ir %d\n", line);
            return real->clBuildProgram(program, count, devices, options, notify, data);
        }
        static void install(cl_icd_dispatch *table) { table->clBuildProgram = (void *)build; }"#;
    let Some(sandbox) = layered(code).map(|it| it.with_env("POCL_KERNEL_CACHE", "0")) else { return };
    sandbox.write("a.cl", samples::file("pass fail") + "#warning careful\n");
    let run = sandbox.run(&["a.cl", "--show-output", "--keep-output"]);
    run.gives("pass fail").says("ir 10000\n");
    let (passed, build) = (run.cases()[0], &run.cases()[1]["builds"][0]);
    assert!(passed["builds"].is_null() && passed["stderr"].is_null());
    assert!(
        build["stderr"].as_str().unwrap().contains("ir 19999")
            && build["log"].as_str().unwrap().contains("careful")
    );

    let files = fs::read_dir(sandbox.path("out/driver-output/pocl/a")).unwrap().map(|it| it.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    let dumps = files.iter().map(|it| fs::read_to_string(it).unwrap().matches("ir 10000\n").count());
    assert_eq!(Vec::from_iter(dumps), [2, 1], "the failure was tried twice");

    fs::write(&files[1], "mine").unwrap();
    sandbox.run(&["a.cl", "--filter", "pass", "--keep-output"]).exits(1).says("is in the way");
    assert_eq!(fs::read_to_string(&files[1]).unwrap(), "mine");
}

#[test]
fn a_wrapper_goes_before_each_worker_and_deadlines_allow_for_it() {
    let Some(sandbox) = launching("sleep(1)") else { return };
    sandbox.write("runner.toml", "timeout = 0.5").write("a.cl", samples::file("fail"));
    let wrapper = r#"sh -c 'echo "before $#" >&2; "$@"' sh"#;
    sandbox.run(&["a.cl", "--wrap", wrapper]).gives("fail").says("before 2\n").says("--wrap ");
    sandbox.run(&["a.cl", "--timeout", "0"]).gives("fail").says("--timeout 0 ");
    sandbox.run(&["a.cl", "--wrap", "absent-tool"]).exits(3).says("absent-tool: No such file");
}

#[test]
#[ignore = "PoCL takes two minutes under valgrind"]
fn valgrind_shows_a_kernels_wild_read() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).filter(|_| installed("/usr/bin/valgrind")) else { return };
    let source = "kernel void k(global int *o, volatile global int *in) { *o = in[40] * 0 + 1; }";
    sandbox
        .run_file("a.cl", one_test("arg_out: 0 buffer int[1] 1\narg_in: 1 buffer int[2] 1 2", source))
        .gives("pass");
    let run = sandbox.run(&["a.cl", "--wrap", "valgrind -q"]);
    run.gives("fail").says("Invalid read of size 4").says("_pocl_kernel_k");
}

#[test]
fn a_debugger_stops_at_the_fault_and_can_run_the_case_again() {
    let Some(sandbox) = crashing_compiler("crash").filter(|_| installed("/usr/bin/gdb")) else { return };
    let debug = |id, debugger| sandbox.clcheck(&["debug", id, "a.cl", "b.cl", "--debugger", debugger]);
    sandbox.write("b.cl", samples::file("pass fail"));
    let crash = debug("a::t", "gdb -batch");
    assert!(crash.status == 1 && crash.stdout.contains("in clang::Preprocessor::HandlePragma"), "{crash:?}");

    let twice = debug("b::fail 1", r#"sh -c '"$@"; "$@"' sh"#);
    assert_eq!((twice.status, twice.stdout.matches("expected 8").count()), (1, 2), "{twice:?}");
    assert_eq!([debug("b::pass 0", "env").status, debug("b::pass 0", "absent-tool").status], [0, 2]);
}

#[test]
fn a_crash_in_discovery_is_debugged_too() {
    let Some(sandbox) = faulty("clGetPlatformIDs", "abort", 1..=u32::MAX) else { return };
    let debugged = sandbox.clcheck(&[
        "debug",
        "smoke/ladder::platform",
        "--debugger",
        r#"sh -c '"$@"; echo ended $?' sh"#,
    ]);
    assert!(debugged.status == 1 && debugged.stdout.contains("ended 134"), "{debugged:?}");
}

/// The driver's history is that of a file which a layer reads.
#[test]
fn the_recipe_for_bisecting_finds_the_commit() {
    let Some(sandbox) = launching(&format!(r#"if (access("bug", F_OK) == 0) {DROP}"#)) else { return };
    let guide = fs::read_to_string(project("docs/reference/debugging.md")).unwrap();
    let recipe = &guide[guide.find("#!/bin/sh").unwrap()..];
    let lines = recipe.lines().take_while(|line| *line != "```").map(|line| match line {
        _ if line.starts_with("ninja") => "test ! -e unbuildable || exit 125".to_owned(),
        _ if line.starts_with("export OCL_ICD") => String::new(),
        _ => line.replace("clcheck ", concat!(env!("CARGO_BIN_EXE_clcheck"), " ")),
    });
    sandbox.write("step.sh", lines.collect::<Vec<_>>().join("\n")).write("a.cl", samples::file("pass"));
    let history = "git init -q . && commit() { git -c user.name=a -c user.email=a@example.org commit -q --allow-empty -m $1; }
        commit 1; commit 2; touch unbuildable; git add unbuildable; commit 3; git rm -q unbuildable; commit 4
        touch bug; git add bug; commit guilty; commit 6
        git bisect start HEAD HEAD~5 && git bisect run sh step.sh a.cl >log; git log -1 --format=%s bisect/bad";
    let output = sandbox.program("sh").args(["-c", history]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).ends_with("guilty\n"), "{output:?}");
    assert!(sandbox.read("log").contains("is the first bad commit"));
}
