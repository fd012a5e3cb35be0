//! Drivers and machines that are not sound, and that must not get a green run with no option given.

use std::fs;

use crate::harness::{Driver, Finished, Sandbox, installed, project};
use crate::layer::{DROP, device_answering, launching, layered};
use crate::samples::{self, one_test};

#[test]
fn a_driver_that_drops_every_launch_but_its_first() {
    let Some(sandbox) = launching(&format!("static int launches; if (launches++) {DROP}")) else { return };
    samples::suite(&sandbox, 3, "pass");
    sandbox.run(&["suite", "-j1"]).exits(1).says("goes wrong only at times");
    sandbox.run(&["suite", "-j1", "--retries", "1"]).exits(0);
    sandbox.write("flakes.txt", "suite/").run(&["suite", "-j1", "--flakes", "flakes.txt"]).exits(0);
}

#[test]
fn a_write_past_a_buffer() {
    let Some(sandbox) = Sandbox::on(Driver::Rusticl) else { return };
    let source = "kernel void k(global int *o) { o[0] = o[1] = 1; }";
    sandbox.run_file("a.cl", one_test("arg_out: 0 buffer int[1] 1", source)).gives("fail").exits(1);
    sandbox.run(&["a.cl", "--compare", "piglit"]).gives("warn").exits(0);
}

#[test]
fn a_read_that_delivers_nothing() {
    let code =
        "static cl_int nothing(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size,
                                      void *to, cl_uint count, const cl_event *waits, cl_event *event) {
            return real->clEnqueueMarkerWithWaitList(queue, count, waits, event);
        }
        static void install(cl_icd_dispatch *table) { table->clEnqueueReadBuffer = (void *)nothing; }";
    let Some(sandbox) = layered(code) else { return };
    sandbox.run_file("a.cl", samples::file("pass").replace("int[1] 7", "int[1] 0")).gives("fail");
}

#[test]
fn a_read_of_a_batch_that_falls_short_by_one_value() {
    let code =
        "static cl_int less(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size,
                                   void *to, cl_uint count, const cl_event *waits, cl_event *event) {
            return real->clEnqueueReadBuffer(queue, buffer, blocks, at, size > 8192 ? size - 4 : size, to, count, waits, event);
        }
        static void install(cl_icd_dispatch *table) { table->clEnqueueReadBuffer = less; }";
    let Some(sandbox) = layered(code) else { return };
    sandbox.builtins(&["isnan", "--filter", "::float$"]).gives("fail");
}

#[test]
fn an_unmap_whose_event_fails() {
    let code =
        "static cl_int unmap(cl_command_queue queue, void *at, cl_uint count, const cl_event *waits, cl_event *event) {
            cl_context context;
            real->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
            real->clSetUserEventStatus(*event = real->clCreateUserEvent(context, NULL), CL_OUT_OF_RESOURCES);
            return real->clEnqueueSVMUnmap(queue, at, count, waits, NULL);
        }
        static void install(cl_icd_dispatch *table) { table->clEnqueueSVMUnmap = unmap; }";
    let Some(sandbox) = layered(code) else { return };
    let file = samples::file("pass").replace("int[1] 7", "int[1] 7 svm coarse");
    sandbox.run_file("a.cl", file).gives("fail").says("the event of clEnqueueSVMUnmap");
}

#[test]
fn a_write_past_a_buffer_before_a_launch_that_is_skipped() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let keys = "arg_in: 0 buffer int[1] 0\n[launch]\narg_out: 0 image int2 repeat 1 image_type 2d image_width 1 \
                image_height 1 image_channel_order RA image_channel_data_type SIGNED_INT32";
    let writing = |at: usize| one_test(keys, &format!("kernel void k(global int *o) {{ o[{at}] = 1; }}"));
    sandbox.run_file("a.cl", writing(0)).gives("skip");
    sandbox.run_file("a.cl", writing(1)).gives("fail");
}

#[test]
fn a_build_that_fails_for_another_reason() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let file =
        |keys: &str, source: &str| format!("/*!\n[config]\nexpect_build_fail: true\n{keys}\n!*/\n{source}\n");
    sandbox.run_file("a.cl", file("", "#error no")).gives("pass");
    sandbox.run(&["a.cl", "--build-options=-cl-no-such-option"]).gives("fail").says("even an empty kernel");
    sandbox.run_file("a.cl", file("", "#include \"gone.h\"")).gives("fail").says("a header is missing");
    sandbox.run_file("a.cl", file("expect_build_log: gone", "#include \"gone.h\"")).gives("pass");
}

#[test]
fn a_compiler_that_is_told_no_version() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let source = "kernel void k(global int *o) { *o = __OPENCL_C_VERSION__; }";
    sandbox.write("a.cl", one_test("arg_out: 0 buffer int[1] 110", source));
    sandbox.run(&["a.cl", "--clc-version", "1.0"]).gives("pass");
}

#[test]
fn a_registered_driver_that_does_not_load() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox
        .write("icd/pocl.icd", fs::read(Driver::Pocl.icd()).unwrap())
        .write("icd/vendor.icd", "libvendor.so.1\n");
    let sandbox = sandbox.with_env("OCL_ICD_VENDORS", "icd");
    sandbox.run_file("a.cl", samples::file("pass")).exits(3).says("libvendor.so.1").says("--platform NAME");
    sandbox.run(&["a.cl", "--platform", "pocl"]).gives("pass").exits(0);
    let tester = sandbox.clcheck(&["cl-program-tester", "a.cl"]);
    assert!(tester.status == 1 && tester.stdout.contains(r#""result": "fail""#), "{tester:?}");

    let script = format!(
        ". {}; install_packages() {{ echo installing; }}; ensure_device \"$0\" --config /dev/null",
        project("scripts/common.sh").display()
    );
    fs::remove_file(sandbox.path("icd/pocl.icd")).unwrap();
    let shell = sandbox.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_clcheck")]).output().unwrap();
    assert_eq!(Finished::from(shell).stdout, "");
}

#[test]
fn a_device_whose_answers_are_absurd_or_missing() {
    let answers = [
        ("case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return ANSWER(cl_ulong, 0);", "CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
        ("case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return ANSWER(cl_uint, 0);", "CL_DEVICE_MEM_BASE_ADDR_ALIGN"),
        ("case CL_DEVICE_IMAGE_SUPPORT: return ANSWER(cl_bool, 0);", "__opencl_c_images"),
        ("case CL_DEVICE_EXTENSIONS: return CL_OUT_OF_RESOURCES;", "CL_OUT_OF_RESOURCES"),
    ];
    for (answer, named) in answers {
        let Some(sandbox) = device_answering(answer) else { return };
        sandbox.run_file("a.cl", samples::file("pass")).exits(3).says(named);
    }
}

#[test]
fn a_host_that_is_out_of_memory() {
    let Some(sandbox) =
        device_answering("case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return ANSWER(cl_ulong, 1ul << 32);")
    else {
        return;
    };
    sandbox.write("a.cl", samples::file("pass").replace("int[1] 7", "int[500000000] repeat 7"));
    let script = ["-c", "ulimit -v 1800000; exec \"$0\" run -j1 a.cl", env!("CARGO_BIN_EXE_clcheck")];
    let run = Finished::from(sandbox.program("sh").args(script).output().unwrap());
    assert!(run.status == 1 && run.stdout.contains("could not judge"), "{run:?}");
}

#[test]
fn a_device_that_is_dead_after_the_last_case() {
    let Some(sandbox) = launching("abort()") else { return };
    sandbox.write("a.cl", samples::file("pass")).write("fails.txt", "a,Crash\n");
    let run = sandbox.run(&["a.cl", "--baseline", "fails.txt", "--update-baseline"]);
    assert_eq!(run.exits(3).record.last().unwrap()["reason"], "device_lost");
    assert_eq!(sandbox.read("fails.txt"), "a,Crash\n");
}

#[test]
fn a_target_on_which_nothing_ran() {
    let Some(sandbox) =
        device_answering(r#"case CL_DEVICE_NAME: if (getenv("OTHER")) return ANSWER_TEXT("other");"#)
    else {
        return;
    };
    let config = "[[configuration]]\nname = 'one'\n[[configuration]]\nname = 'two'\nenv = { OTHER = '1' }\n";
    let file = samples::file("pass").replace("[config]", "[config]\ndevice_regex: ^(pthread|cpu)");
    sandbox.write("runner.toml", config).run_file("a.cl", file).gives("pass skip").exits(3);
}

#[test]
fn a_finished_or_stale_record_is_not_resumed() {
    let Some(sandbox) = launching(&format!(r#"if (access("broken", F_OK) == 0) {DROP}"#)) else { return };
    let unfinish = || sandbox.unfinish().write("broken", "");
    let passes = || {
        let _ = fs::remove_file(sandbox.path("broken"));
        sandbox.run(&["a.cl"]).gives("pass pass");
    };
    let starts_afresh = |why: &str| {
        sandbox.run(&["a.cl", "--resume"]).gives("fail fail").says(why);
        assert!(sandbox.read("out/record.jsonl.old").contains(r#""outcome":"pass""#));
    };
    sandbox.write("a.cl", format!("{}#include \"v.h\"\n", samples::file("pass pass"))).write("v.h", "");
    passes();
    sandbox.write("broken", "");
    starts_afresh("that run is finished");

    passes();
    unfinish();
    sandbox.run(&["a.cl", "--resume"]).gives("pass fail");
    unfinish();
    sandbox.write("v.h", "\n");
    starts_afresh("a header has changed");

    passes();
    unfinish();
    sandbox.write(".layer.so", [fs::read(sandbox.path(".layer.so")).unwrap(), vec![0]].concat());
    starts_afresh("has been rebuilt");

    passes();
    unfinish();
    fs::remove_file(sandbox.path(".layer.so")).unwrap();
    sandbox.run(&["a.cl", "--resume"]).says("loads other libraries");
}

#[test]
fn a_header_that_an_option_includes_is_watched() {
    let Some(sandbox) = Sandbox::on(Driver::Rusticl) else { return };
    let file = one_test("arg_out: 0 buffer int[1] 1", "kernel void k(global int *o) { *o = V; }");
    sandbox.write("v.h", "#define V 1\n");
    let digest = || {
        let run = sandbox.run_file("a.cl", file.replace("[config]", "[config]\nbuild_options: -include v.h"));
        run.record[0]["files"][0]["digest"].clone()
    };
    let before = digest();
    sandbox.write("v.h", "#define V 2\n");
    assert_ne!(digest(), before);
}

#[test]
fn a_rerun_takes_the_records_device_and_misses_a_case_that_has_gone() {
    let Some(sandbox) = Sandbox::on(Driver::Rusticl).filter(|_| installed(Driver::Pocl.icd())) else {
        return;
    };
    for driver in [Driver::Pocl, Driver::Rusticl] {
        sandbox.write(&format!("icd/{driver:?}.icd"), fs::read(driver.icd()).unwrap());
    }
    let sandbox = sandbox.with_env("OCL_ICD_VENDORS", "icd");
    for platform in ["rusticl", "Portable"] {
        sandbox.write("a.cl", samples::file("fail fail"));
        sandbox.clcheck(&["run", "a.cl", "--platform", platform, "--output", "red"]);
        sandbox.run(&["--rerun-failed", "red"]).gives("fail fail").says(platform);
    }
    sandbox.write("a.cl", samples::file("fail").replace("int[1] 8", "int[1] 7"));
    sandbox
        .run(&["--rerun-failed", "red"])
        .gives("pass")
        .exits(1)
        .says("did not run again, such as a::fail 1");
}

#[test]
fn diff_objects_to_a_new_skip_a_vanished_case_and_a_new_bad_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass")).write("b.cl", samples::file("pass"));
    sandbox.clcheck(&["run", ".", "--output", "old"]);
    let skipped = samples::file("pass").replace("[config]", "[config]\nrequire_device_extensions: cl_absent");
    let versions = [
        (samples::file("pass pass"), 0),
        (skipped, 1),
        (samples::file("pass").replace("pass 0", "renamed"), 1),
        (samples::file("pass fail"), 1),
    ];
    for (file, status) in versions {
        sandbox.write("b.cl", file).run(&["."]);
        let diff = sandbox.clcheck(&["diff", "old", "out"]);
        assert_eq!(diff.status, status, "{diff:?}");
    }
}

#[test]
fn a_link_to_a_folder_that_is_not_there() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a.cl", samples::file("pass"));
    std::os::unix::fs::symlink("not-mounted", sandbox.path("t/generated")).unwrap();
    assert_ne!(sandbox.run(&["t"]).says("generated").status, 0);
}
