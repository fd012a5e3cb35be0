//! A row, a line or a pattern excuses what it names and no more.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::{Driver, Sandbox, installed};
use crate::layer::layered;
use crate::samples::{file, one_test};

/// A test that expects 1 from a kernel with this body.
fn writing(before: &str, body: &str) -> String {
    one_test("arg_out: 0 buffer int[1] 1", &format!("{before}\nkernel void k(global int *o) {{ {body}; }}"))
}

/// While the file `ice` exists, builds for `int` crash. While `exit` does, so does the release of a context.
fn crashing() -> Option<Sandbox> {
    layered(
        r#"static cl_int build(cl_program p, cl_uint n, const cl_device_id *d, const char *options, void *f, void *u) {
               if (!access("ice", F_OK) && strstr(options, "gentype=int ")) abort();
               return real->clBuildProgram(p, n, d, options, f, u);
           }
           static cl_int release(cl_context c) { if (!access("exit", F_OK)) abort(); return real->clReleaseContext(c); }
           static void install(cl_icd_dispatch *t) { t->clBuildProgram = (void *)build; t->clReleaseContext = release; }"#,
    )
}

#[test]
fn a_heading_is_no_line_of_a_list() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", file("fail"));
    for (line, status) in [("[rusticl]", 2), ("::", 2), ("^.*::.*", 2), ("a", 2), ("^a$", 0), (".*", 0)] {
        sandbox.write("list", line).run(&["a.cl", "--flakes", "list"]).exits(status);
    }
}

#[test]
fn a_pasted_id_means_its_case_wherever_that_is() {
    let sandbox = Sandbox::new();
    sandbox.write("logic.cl", file("pass").replace("pass 0", "(a) | b"));
    sandbox.write("mul.cl", file("fail").replace("fail 0", "times b")).write("list", "logic::(a) | b");
    sandbox.run(&[".", "--filter", "^mul", "--flakes", "list"]).exits(1);
    sandbox.run(&["mul.cl", "--flakes", "list"]).exits(1);
    sandbox.write("list", "logic::(a)|mul::times").run(&[".", "--flakes", "list"]).exits(0);
}

#[test]
fn a_slip_in_a_signature_is_no_note() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", file("fail"));
    let with =
        |cell: &str| sandbox.write("b", format!("a::fail 0,Fail,{cell}")).run(&["a.cl", "--baseline", "b"]);
    for start in ["", "sig:", "sig = ", "signature=", "bug 12 sig=", "or="] {
        with(&format!("{start}value/0123abcd")).exits(2).says("damaged");
    }
    with("https://example.org/commit/0123abcd,sig: 11,or=pass").exits(0);
}

#[test]
fn a_compressed_copy_must_agree_with_its_file() {
    let sandbox = Sandbox::new();
    let (row, level) = ("a::fail 0,Fail\n", ruzstd::encoding::CompressionLevel::Fastest);
    sandbox
        .write("a.cl", file("fail"))
        .write("b.zst", ruzstd::encoding::compress_to_vec(row.as_bytes(), level));
    sandbox.write("b", row).run(&["a.cl", "--baseline", "b"]).exits(0);
    sandbox.write("b", "").run(&["a.cl", "--baseline", "b"]).exits(2).says("differs");
}

#[test]
fn a_files_signed_row_covers_only_its_own_crash() {
    let Some(sandbox) = crashing() else { return };
    let typed = |types| file("fail").replace("[config]", &format!("[config]\ntypes: {types}"));
    sandbox.write("ice", "").write("a.cl", typed("int"));
    sandbox.run(&["a.cl", "--baseline", "b", "--update-baseline"]).exits(0);
    assert!(sandbox.read("b").contains("a,Crash,sig="));
    sandbox.write("a.cl", typed("int uint")).run(&["a.cl", "--baseline", "b"]).gives("crash fail").exits(1);

    sandbox
        .write("unsigned", "a,Crash")
        .run(&["a.cl", "--baseline", "unsigned", "--update-baseline"])
        .exits(0);

    fs::remove_file(sandbox.path("ice")).unwrap();
    sandbox.write("exit", "").write("a.cl", file("pass")).run(&["a.cl", "--baseline", "b"]).exits(1);
}

#[test]
fn a_crash_at_exit_is_no_flake_of_the_last_file() {
    let Some(sandbox) = crashing() else { return };
    sandbox.write("exit", "").write("a.cl", file("pass")).write("list", "^a$");
    sandbox.run(&["a.cl", "--flakes", "list"]).exits(1);
    sandbox.run(&["a.cl", "--flakes", "list", "--isolate"]).exits(0);
}

#[test]
fn diff_sees_other_values_hidden_cases_and_a_new_targets_lost_worker() {
    let Some(sandbox) = crashing() else { return };
    let diff = |more: &[&str]| {
        sandbox.run(&[&["."], more].concat());
        sandbox.clcheck(&["diff", "old", "out"]).status
    };
    sandbox.write("a.cl", writing("", "*o = 2")).write("b.cl", file("pass"));
    sandbox.write("runner.toml", "[[configuration]]\nname = 'x'\n").clcheck(&["run", ".", "--output", "old"]);
    sandbox.write("a.cl", writing("", "*o = 3")).write("garbage", "a::t,Fail,sig=value");
    assert_eq!([diff(&[]), diff(&["--baseline", "garbage"])], [1, 0]);

    sandbox.write("a.cl", writing("", "*o = 1")).write("b.cl", "").write("list", "^b$");
    assert_eq!(diff(&["--skips", "list"]), 1);

    sandbox.write("b.cl", file("pass"));
    sandbox.write("runner.toml", "[[configuration]]\nname = 'x'\n[[configuration]]\nname = 'y'\n");
    sandbox.write("exit", "").run(&[".", "-j1"]);
    assert!(sandbox.clcheck(&["diff", "old", "out"]).stdout.contains("outside any case (2)"));
}

#[test]
fn shards_from_two_builds_of_a_driver_merge_with_a_warning() {
    let Some(sandbox) = crashing() else { return };
    sandbox.write("a.cl", file("pass")).write("b.cl", file("pass"));
    sandbox.clcheck(&["run", ".", "--shard", "1/2", "--output", "first"]);
    let warns = || {
        sandbox.run(&[".", "--shard", "2/2"]);
        let merged = sandbox.clcheck(&["report", "first", "out"]);
        assert_eq!(merged.status, 0, "{merged:?}");
        merged.stderr.contains("different builds")
    };
    assert!(!warns());
    sandbox.write(".layer.so", [fs::read(sandbox.path(".layer.so")).unwrap(), vec![0]].concat());
    assert!(warns());
}

#[test]
fn oclgrind_sees_an_access_just_past_a_buffer() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let read = "*o = 1; volatile int v = ((volatile global int *)o)[1]";
    sandbox.run_file("a.cl", writing("", read)).gives("fail").says("Invalid read");
    sandbox.run_file("a.cl", writing("", "o[0] = o[1] = 1")).gives("fail").says("Invalid write");
}

#[test]
fn a_log_pattern_does_not_match_the_tests_path() {
    let sandbox = Sandbox::new();
    let refused =
        |source| format!("/*!\n[config]\nexpect_build_fail: true\nexpect_build_log: tea\n!*/\n{source}\n");
    sandbox.write("tea pot/tea.h", "#error no");
    for (source, outcome) in [("#error no", "fail"), ("#include \"tea.h\"", "fail"), ("#error tea", "pass")] {
        sandbox.run_file("tea pot/tea cup.cl", refused(source)).gives(outcome);
    }
}

#[test]
fn a_build_whose_status_is_an_error_has_not_succeeded() {
    let code =
        "static cl_int info(cl_program program, cl_device_id device, cl_program_build_info name, QUERY) {
            if (name == CL_PROGRAM_BUILD_STATUS) return ANSWER(cl_build_status, CL_BUILD_ERROR);
            return real->clGetProgramBuildInfo(program, device, name, room, value, size);
        }
        static void install(cl_icd_dispatch *table) { table->clGetProgramBuildInfo = info; }";
    let Some(sandbox) = layered(code) else { return };
    sandbox.run_file("a.cl", "kernel void k(void) {}").gives("fail").says("CL_BUILD_ERROR");
}

#[test]
fn a_link_to_a_test_is_a_test_with_its_own_headers() {
    let sandbox = Sandbox::new();
    sandbox.write("a/t.cl", writing("#include \"v.h\"", "*o = V"));
    sandbox.write("a/v.h", "#define V 1").write("b/v.h", "#define V 2");
    symlink("../a/t.cl", sandbox.path("b/t.cl")).unwrap();
    sandbox.run(&[".", "b/t.cl"]).gives("pass fail");
}

#[test]
fn a_name_does_not_swallow_a_check() {
    let sandbox = Sandbox::new();
    let named =
        |name| sandbox.write("a.cl", file("pass").replace("pass 0", name)).clcheck(&["check", "a.cl"]);
    assert_eq!([named("n arg_out: 1 buffer int[1] 5").status, named("vector types: int").status], [1, 0]);
}

#[test]
fn a_note_quotes_no_header_that_an_outside_one_includes() {
    let sandbox = Sandbox::new();
    sandbox.write("private/top.h", "#include \"deep.h\"").write("private/deep.h", "#error SECRET");
    sandbox.write("s/runner.toml", "").write("s/a.cl", writing("#include \"../private/top.h\"", "*o = 1"));
    sandbox.clcheck(&["repro", "a::t", "s", "--output", "bug"]);
    assert!(!sandbox.read("bug/README.md").contains("SECRET"));
}

#[test]
fn a_record_is_no_reproducer_once_a_header_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", writing("#include \"v.h\"", "*o = V")).write("inc/v.h", "#define V 2");
    sandbox.run(&["a.cl", "--build-options=-Iinc"]).gives("fail");
    let repro = || sandbox.clcheck(&["repro", "a::t", "--record", "out", "--output", "bug"]).status;
    assert_eq!(repro(), 0);
    sandbox.write("inc/v.h", "#define V 1");
    assert_eq!(repro(), 2);
}

#[test]
fn a_reproducer_takes_no_other_platform_unasked() {
    let has_all = installed("/usr/include/CL/cl.h") && installed(Driver::Oclgrind.icd());
    let Some(sandbox) = Sandbox::on(Driver::Pocl).filter(|_| has_all) else { return };
    sandbox.write("a.cl", file("pass")).clcheck(&["repro", "a::pass 0", "a.cl", "--output", "bug"]);
    let sandbox = sandbox.with_env("OCL_ICD_VENDORS", Driver::Oclgrind.icd());
    let status = |command| sandbox.program("sh").args(["-c", command]).output().unwrap().status.code();
    assert_eq!(
        ["cc bug/*.c -o bug/a.out -lOpenCL -lm && bug/a.out", "bug/a.out 0"].map(status),
        [Some(125), Some(0)]
    );
}
