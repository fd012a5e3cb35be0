//! Devices that the specification allows, and that are not to blame for what they lack.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::Signal;

use crate::harness::{Driver, Run, Sandbox, installed, project};
use crate::layer::{device_answering, launching, layered};
use crate::samples::{self, eventually, one_test};

fn run_case(sandbox: &Sandbox, name: &str) -> Run {
    sandbox.run(&[project("tests/cases/devices").join(name).to_str().unwrap()])
}

/// A platform and a device of this version. `more` defines `install_more`, and `answers` are further device queries.
fn of_version(version: &str, answers: &str, more: &str) -> Option<Sandbox> {
    layered(&format!(
        r#"static cl_int info(cl_device_id device, cl_device_info name, QUERY) {{
               switch (name) {{
                   case CL_DEVICE_VERSION: return ANSWER_TEXT("OpenCL {version} old");
                   {answers}
               }}
               return real->clGetDeviceInfo(device, name, room, value, size);
           }}
           static cl_int platform_info(cl_platform_id platform, cl_platform_info name, QUERY) {{
               if (name == CL_PLATFORM_VERSION) return ANSWER_TEXT("OpenCL {version} old");
               return real->clGetPlatformInfo(platform, name, room, value, size);
           }}
           {more}
           static void install(cl_icd_dispatch *table) {{
               table->clGetDeviceInfo = info;
               table->clGetPlatformInfo = platform_info;
               install_more(table);
           }}"#
    ))
}

#[test]
fn opencl_3_1() {
    let Some(vendors) = std::env::var_os("CLCHECK_TEST_SPIRV_VENDORS").filter(|it| installed(it)) else {
        return;
    };
    let sandbox = Sandbox::new().with_env("OCL_ICD_VENDORS", vendors);
    run_case(&sandbox, "clc31-minimum.cl").gives("pass");
    run_case(&sandbox, "clc31-default.cl").gives("pass");
    run_case(&Sandbox::new(), "clc31-minimum.cl").gives("skip").says("needs OpenCL C 3.1");
}

#[test]
fn a_kernel_that_allows_smaller_groups_than_its_device() {
    let code =
        "static cl_int info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, QUERY) {
            if (name == CL_KERNEL_WORK_GROUP_SIZE) return ANSWER(size_t, 64);
            return real->clGetKernelWorkGroupInfo(kernel, device, name, room, value, size);
        }
        static cl_int refuse(void) { return CL_INVALID_WORK_GROUP_SIZE; }
        static void install(cl_icd_dispatch *table) {
            table->clGetKernelWorkGroupInfo = info;
            table->clEnqueueNDRangeKernel = (void *)refuse;
        }";
    let Some(sandbox) = layered(code) else { return };
    run_case(&sandbox, "kernel-group-limit.cl").gives("skip").says("CL_KERNEL_WORK_GROUP_SIZE of 64");
    sandbox.run_file("a.cl", samples::file("pass")).gives("fail");
}

#[test]
fn a_device_with_no_compiler_or_the_other_byte_order() {
    let Some(sandbox) = device_answering(
        r#"case CL_DEVICE_COMPILER_AVAILABLE: return ANSWER(cl_bool, 0);
           case CL_DEVICE_PROFILE: return ANSWER_TEXT("EMBEDDED_PROFILE");"#,
    ) else {
        return;
    };
    sandbox.run_file("a.cl", samples::file("pass")).gives("skip").says("CL_DEVICE_COMPILER_AVAILABLE");
    sandbox.run(&["--suite", "smoke"]).gives("pass pass pass skip skip skip skip skip skip").exits(3);
    let Some(sandbox) = device_answering("case CL_DEVICE_ENDIAN_LITTLE: return ANSWER(cl_bool, 0);") else {
        return;
    };
    sandbox.run_file("a.cl", samples::file("pass")).exits(3).says("big-endian");
}

#[test]
fn spirv_of_another_version_or_width_and_through_the_extension() {
    let more = r#"static cl_program create(cl_context context, const void *module, size_t length, cl_int *error) {
            const char *source = "kernel void k(global uint *o) { *o = 7; }";
            return real->clCreateProgramWithSource(context, 1, &source, NULL, error);
        }
        static void *address(cl_platform_id platform, const char *name) {
            return strcmp(name, "clCreateProgramWithILKHR") ? NULL : create;
        }
        static void install_more(cl_icd_dispatch *table) {
            table->clGetExtensionFunctionAddressForPlatform = address;
            table->clCreateProgramWithIL = (void *)abort;
        }"#;
    let answers = r#"case CL_DEVICE_EXTENSIONS: return ANSWER_TEXT("cl_khr_il_program cl_khr_fp64");
        case CL_DEVICE_IL_VERSION: return ANSWER_TEXT(getenv("IL"));
        case CL_DEVICE_ADDRESS_BITS: return ANSWER(cl_uint, atoi(getenv("BITS")));"#;
    let Some(mut sandbox) = of_version("1.2", answers, more) else { return };
    let devices = [
        ("SPIR-V_1.0", "64", "skip", "SPIR-V 1.4"),
        ("SPIR-V_1.0 SPIR-V_1.4", "32", "skip", "CL_DEVICE_ADDRESS_BITS is 32"),
        ("SPIR-V_1.0 SPIR-V_1.4", "64", "pass", "1 pass"),
    ];
    for (versions, bits, outcome, text) in devices {
        sandbox = sandbox.with_env("IL", versions).with_env("BITS", bits);
        run_case(&sandbox, "spirv-newer-than-device.program_test").gives(outcome).says(text);
    }
}

#[test]
fn a_platform_of_1_1_gets_no_later_call() {
    let more = "static void install_more(cl_icd_dispatch *table) {
        table->clCreateImage = (void *)abort;
        table->clGetKernelArgInfo = (void *)abort;
    }";
    let answers = r#"case CL_DEVICE_OPENCL_C_VERSION: return ANSWER_TEXT("OpenCL C 1.1 old");"#;
    let Some(sandbox) = of_version("1.1", answers, more) else { return };
    let image = "arg_out: 0 image int4 5 5 5 5 image_type 2d image_width 1 image_height 1 \
                 image_channel_order RGBA image_channel_data_type SIGNED_INT32";
    let source = "kernel void k(write_only image2d_t o) { write_imagei(o, (int2)(0), (int4)(5)); }";
    sandbox.run_file("a.cl", one_test(image, source)).gives("pass");
    sandbox.run_file("a.cl", samples::file("fail")).gives("fail");
    let script = "#!amber\nSHADER compute s OPENCL-C\nkernel void k(global int *o) { *o = 1; }\nEND\n\
        BUFFER b DATA_TYPE int32 SIZE 1 FILL 0\nPIPELINE compute p\nATTACH s ENTRY_POINT k\n\
        BIND BUFFER b KERNEL ARG_NAME o\nEND\nRUN p 1 1 1\nEXPECT b IDX 0 EQ 1\n";
    sandbox.run_file("a.amber", script).gives("skip").says("needs OpenCL 1.2");
}

#[test]
fn a_suspended_run_has_not_hung() {
    let Some(sandbox) =
        launching(r#"fclose(fopen("waiting", "w")); while (access("go", F_OK)) usleep(1000)"#)
    else {
        return;
    };
    sandbox.write("go", "").run_file("a.cl", samples::file("pass"));
    ["go", "waiting"].iter().for_each(|name| std::fs::remove_file(sandbox.path(name)).unwrap());
    let mut command = sandbox.command(&["run", "a.cl", "--timeout", "4", "--build-timeout", "60"]);
    let mut run = command.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.path("waiting").exists());
    samples::signal(run.id().cast_signed(), Signal::STOP);
    std::thread::sleep(Duration::from_secs(5));
    samples::signal(run.id().cast_signed(), Signal::CONT);
    std::thread::sleep(Duration::from_millis(100));
    sandbox.write("go", "");
    assert_eq!(run.wait().unwrap().code(), Some(0));
}

#[test]
fn a_simulators_own_failure_is_not_the_kernels() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let source = "int absent(int); kernel void k(global int *o) { *o = absent(*o); }";
    sandbox
        .run_file("a.cl", one_test("arg_out: 0 buffer int[1] 1", source))
        .says("the simulator itself failed");
}

#[test]
fn a_file_that_is_only_another_tests_program_is_no_case() {
    run_case(&Sandbox::new(), "helper-source").gives("pass").exits(0);
}
