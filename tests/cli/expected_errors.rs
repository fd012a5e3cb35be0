//! `expect_error`: only the named refusal of the launch itself passes.

use crate::format::run_as_named;
use crate::harness::{Driver, Sandbox};
use crate::layer::{DROP, launching, layered};
use crate::samples::one_test;

const SOURCE: &str = "kernel void k(global int *out, local int *scratch) { *out = 1; }";

fn expecting(code: &str, keys: &str) -> String {
    one_test(&format!("expect_error: {code}\narg_in: 0 buffer int[1] 0\n{keys}"), SOURCE)
}

#[test]
fn the_named_code_passes_and_nothing_else() {
    for sandbox in [Driver::Pocl, Driver::Oclgrind].into_iter().filter_map(Sandbox::on) {
        run_as_named(&sandbox, "expected-errors.cl")
            .says(":45: kernel `put`: the launch was accepted, and the test expects CL_INVALID_WORK_GROUP_SIZE")
            .says("CL_INVALID_KERNEL_ARGS (-52), and the test expects CL_INVALID_ARG_SIZE or CL_INVALID_ARG_VALUE")
            .says("clCreateKernel returned CL_INVALID_KERNEL_NAME");
    }
}

#[test]
fn the_driver_is_asked_where_clcheck_would_skip_or_object() {
    let (Some(strict), Some(lax)) = (launching("return CL_OUT_OF_RESOURCES"), launching(DROP)) else {
        return;
    };
    let launches = [
        "arg_in: 1 local int[0x10000000]",
        "arg_in: 1 local int[1]\nlocal_size: 0x100000",
        "arg_in: 1 local int[1]\nglobal_size: 0",
        "",
    ];
    for (number, keys) in launches.iter().enumerate() {
        for sandbox in [&strict, &lax] {
            sandbox.write(&format!("{number}.cl"), expecting("CL_OUT_OF_RESOURCES", keys));
        }
    }
    strict.run(&["."]).gives("pass pass pass pass");
    let run = lax.run(&["."]);
    run.gives("fail fail fail fail");
    assert!(run.cases().iter().all(|case| case["findings"][0]["kind"] == "not_refused"), "{}", run.text);
}

#[test]
fn the_code_from_a_call_around_the_launch_fails() {
    for (call, body) in [
        ("clFinish", "static cl_int refuse() { return CL_OUT_OF_RESOURCES; }"),
        (
            "clCreateBuffer",
            "static void *refuse(cl_context c, cl_mem_flags f, size_t n, void *p, cl_int *status) {
                 *status = CL_OUT_OF_RESOURCES;
                 return NULL;
             }",
        ),
    ] {
        let layer = format!(
            "{body} static void install(cl_icd_dispatch *table) {{ table->{call} = (void *)refuse; }}"
        );
        let Some(sandbox) = layered(&layer) else { return };
        sandbox
            .run_file("a.cl", expecting("CL_OUT_OF_RESOURCES", "arg_in: 1 local int[1]"))
            .gives("fail")
            .says(&format!("{call} returned CL_OUT_OF_RESOURCES"));
    }
}

#[test]
fn a_misspelt_code_gets_the_nearest_name() {
    Sandbox::new()
        .run_file("a.cl", expecting("CL_INVALID_WORKGROUP_SIZE", ""))
        .gives("invalid")
        .says("a.cl:6:15")
        .says("did you mean `CL_INVALID_WORK_GROUP_SIZE`?");
}

#[test]
fn a_refused_kernel_that_is_enqueued_all_the_same_is_waited_for() {
    // Like a driver that starts nothing until it has to.
    let layer = r#"
        static int is_enqueued;
        static cl_int refuse() { is_enqueued = 1; return CL_INVALID_WORK_GROUP_SIZE; }
        static cl_int finish(cl_command_queue queue) {
            if (is_enqueued) write(1, "ran\n", 4), is_enqueued = 0;
            return real->clFinish(queue);
        }
        static void install(cl_icd_dispatch *table) { table->clEnqueueNDRangeKernel = (void *)refuse, table->clFinish = finish; }"#;
    let Some(sandbox) = layered(layer) else { return };
    let file =
        one_test("expect_error: CL_INVALID_WORK_GROUP_SIZE\nexpect_printf: \"\"", "kernel void k(void) {}");
    sandbox.run_file("a.cl", file).gives("fail").says("the printed output differs");
}
