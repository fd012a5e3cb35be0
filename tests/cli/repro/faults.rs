//! What a reproducer's program counts as the fault, besides a plainly wrong value.

use super::{agrees, copy_in, exits, on, one_test, reproduce};
use crate::harness::Driver;
use crate::layer::layered;
use crate::memory_kinds::{CLEAR_PADDING, IGNORES_ORIGIN, reading_images};

#[test]
fn a_crash_a_hang_and_an_unwritten_output() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    let faults = [
        ("o[1L << 44] = 1;", "crashes this driver", "FAIL: a crash (Segmentation fault) during the run"),
        ("\n#pragma clang __debug crash\n", "crashes this driver", "during the build"),
        (
            "while (*(volatile global int *)o) {}",
            "hangs on this driver",
            "FAIL: a hang of 2 s during the run",
        ),
        ("", "the output was never written", "FAIL: argument 0 was never written"),
    ];
    for (body, in_note, printed) in faults {
        let source = format!("kernel void k(global int *o) {{ {body} }}");
        sandbox.write("a.cl", one_test("arg_out: 0 buffer int[1] 0", &source));
        // PoCL finishes compiling at the launch, so only the hang can do with little time.
        let timeout = if body.starts_with("while") { "2" } else { "60" };
        let note = reproduce(&sandbox, &["a::t", "a.cl", "--timeout", timeout, "--build-timeout", "60"]);
        assert!(note.contains(in_note), "{note}");
        exits(&sandbox, 1, printed);
    }
}

#[test]
fn a_write_past_a_buffer_is_the_fault_except_under_piglits_comparison() {
    let Some(sandbox) = on(Driver::Rusticl) else { return };
    let source = "kernel void k(global int *o) { o[0] = o[1] = 1; }";
    sandbox.write("a.cl", one_test("arg_out: 0 buffer int[1] 1", source));
    reproduce(&sandbox, &["a::t", "a.cl"]);
    exits(&sandbox, 1, "FAIL: the kernel wrote past the end of argument 0");
    assert!(
        reproduce(&sandbox, &["a::t", "a.cl", "--compare", "piglit"])
            .contains("writes past the end of a buffer")
    );
    exits(&sandbox, 0, "PASS");
    reproduce(&sandbox, &["a::t", "a.cl", "--compare", "piglit", "--deny-warnings"]);
    exits(&sandbox, 1, "FAIL: the kernel wrote past the end of argument 0");
}

#[test]
fn an_output_that_is_as_it_went_in_is_not_the_expected_failure() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    let keys = "expect_test_fail: true\narg_in: 0 buffer int[1] 0\narg_out: 0 buffer int[1] 5";
    for (body, status, printed) in [("", 1, "argument 0 was never written"), ("*o = 1;", 0, "PASS")] {
        sandbox.write("a.cl", one_test(keys, &format!("kernel void k(global int *o) {{ {body} }}")));
        sandbox.run(&["a.cl"]).exits(status);
        reproduce(&sandbox, &["a::t", "a.cl"]);
        exits(&sandbox, status, printed);
    }
}

#[test]
fn a_read_that_delivers_nothing_is_a_fault() {
    let layer = "static cl_int nothing() { return CL_SUCCESS; }
        static void install(cl_icd_dispatch *table) {
            table->clEnqueueReadBuffer = (void *)nothing, table->clEnqueueReadImage = (void *)nothing;
        }";
    let Some(sandbox) = layered(layer) else { return };
    let image = "image int4 0 0 0 0 image_type 2d image_width 1 image_height 1 image_channel_order RGBA \
                 image_channel_data_type SIGNED_INT32";
    for (lines, parameter) in [
        ("arg_in: 0 buffer int[1] 7\narg_out: 0 buffer int[1] 7".to_owned(), "global int *o"),
        (format!("arg_out: 0 {image}"), "write_only image2d_t o"),
    ] {
        sandbox.write("a.cl", one_test(&lines, &format!("kernel void k({parameter}) {{}}")));
        reproduce(&sandbox, &["a::t", "a.cl", "--compare", "piglit"]);
        exits(&sandbox, 1, "FAIL: reading argument 0 delivered nothing");
    }
}

#[test]
fn at_a_power_of_two_the_ulp_is_the_gap_on_the_values_side() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    for (steps, mode, status) in [
        ("- 3", "strict", 0),
        ("- 4", "strict", 1),
        ("+ 3", "strict", 0),
        ("+ 4", "strict", 1),
        ("- 6", "piglit", 0),
        ("+ 4", "piglit", 1),
    ] {
        let source = format!("kernel void k(global int *o) {{ *o = as_int(2.0f) {steps}; }}");
        sandbox.write("a.cl", one_test("arg_out: 0 buffer float[1] 2.0 tolerance 3 ulp", &source));
        reproduce(&sandbox, &["a::t", "a.cl", "--compare", mode]);
        exits(&sandbox, status, "");
    }
}

#[test]
fn a_refused_option_is_a_failed_build_only_if_it_is_the_tests_own() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    let test = |keys: &str| {
        format!("/*!\n[config]\nexpect_build_fail: true\n{keys}\n!*/\nkernel void k(void) {{}}\n")
    };
    reproduce(sandbox.write("a.cl", test("build_options: -cl-no-such")), &["a::build", "a.cl"]);
    exits(&sandbox, 0, "PASS");
    reproduce(sandbox.write("a.cl", test("")), &["a::build", "a.cl", "--build-options=-cl-no-such"]);
    exits(&sandbox, 1, "which is no refusal");
    // The file could not tell the user's options from its own, and would pass.
    assert!(!sandbox.path("bug/test.cl").exists());
}

#[test]
fn builds_and_their_logs() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    let files = [
        ("", "#error no", "fail"),
        ("expect_build_fail: true", "kernel void k(void) {}", "fail"),
        (
            "expect_build_fail: true\nexpect_build_log: (?i):6:\\d+.*[^x]SUCH\\b",
            "#error no such luck",
            "pass",
        ),
        ("expect_build_fail: true\nexpect_build_log: ^such", "#error no such luck", "fail"),
        ("require_device_extensions: cl_absent", "never built", "skip"),
    ];
    for (keys, source, outcome) in files {
        sandbox.write("a.cl", format!("/*!\n[config]\n{keys}\n!*/\n{source}\n"));
        assert_eq!(agrees(&sandbox, "a.cl", &[]), outcome, "{keys}");
    }
    let linked = "[config]\nclc_version_min: 12\nbinary_round_trip: true\n\
        [test]\nkernel_name: run\narg_out: 0 buffer int[1] 49\n\
        [program header square.h]\nint square(int x);\n[program library]\nint square(int x) { return x * x; }\n\
        [program source]\n#include \"square.h\"\nkernel void run(global int *out) { *out = square(7); }\n";
    assert_eq!(agrees(sandbox.write("b.program_test", linked), "b.program_test", &[]), "pass");
}

#[test]
fn expected_errors_and_kinds_of_memory() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    for name in ["expected-errors.cl", "sub-buffers.cl", "svm.cl", "image-pitches.cl"] {
        copy_in(&sandbox, &format!("tests/cli/files/{name}"));
        agrees(&sandbox, name, &[]);
    }
    agrees(&sandbox, "sub-buffers.cl", &["--compare", "piglit"]);
}

#[test]
fn a_changed_margin_is_a_fault() {
    for (sandbox, id, words) in [
        (
            layered(IGNORES_ORIGIN),
            "sub-buffers::pass: from one to another, which is passed again",
            "the parent buffer changed",
        ),
        (
            reading_images(CLEAR_PADDING),
            "image-pitches::pass: rows and slices coming out",
            "changed the padding",
        ),
    ] {
        let (Some(sandbox), Some((stem, _))) = (sandbox, id.split_once("::")) else { return };
        copy_in(&sandbox, &format!("tests/cli/files/{stem}.cl"));
        reproduce(&sandbox, &[id, "."]);
        exits(&sandbox, 1, words);
        sandbox.run(&["bug/test.cl"]).gives("fail");
    }
}
