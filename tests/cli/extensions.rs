//! Our extensions to Piglit's format, each with a case that passes and one that fails.

use std::path::PathBuf;
use std::{env, fs};

use crate::format::{KERNEL, TESTS, configured, run_as_named};
use crate::harness::{Driver, Sandbox, installed, project};

/// A sandbox on a driver that has SPIR-V and `cl_khr_fp16`, such as Intel's CPU runtime. An
/// environment variable names its ICD folder.
pub fn spirv_sandbox() -> Option<Sandbox> {
    const VARIABLE: &str = "CLCHECK_TEST_SPIRV_VENDORS";
    let folder = env::var_os(VARIABLE).map_or_else(|| format!("${VARIABLE}").into(), PathBuf::from);
    installed(&folder)
        .then(|| Sandbox::new().with_env("OCL_ICD_VENDORS", folder).with_env("OCL_ICD_FILENAMES", ""))
}

#[test]
fn data_comparison_and_launches() {
    run_as_named(&Sandbox::new(), "data.cl")
        .says("needs more local memory")
        .says("1 of 2 mixed elements differs")
        .says("each value must be equal to the bit")
        .says(" or 0.0 (0x00000000), got ");
}

#[test]
fn image_types() {
    for sandbox in [Driver::Pocl, Driver::Rusticl].into_iter().filter_map(Sandbox::on) {
        run_as_named(&sandbox, "image-types.cl").says("lacks the image format");
    }
}

#[test]
fn read_write_images() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    run_as_named(&sandbox, "read-write-image.cl");
    sandbox.run(&["read-write-image.cl", "--clc-version", "1.2"]).gives("skip skip");
}

#[test]
fn printed_output() {
    for sandbox in [Driver::Pocl, Driver::Oclgrind].into_iter().filter_map(Sandbox::on) {
        run_as_named(&sandbox, "printf.cl").says(r#"expected "half 0.6\n""#).says("expected no more lines");
    }
}

#[test]
fn choices_of_the_device() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    run_as_named(&sandbox, "choices.cl").says("size = 6").says(r#"expected "two\n""#);
    sandbox.write("pipes.cl", include_str!("files/pipes.cl")).run(&["pipes.cl"]).gives("skip skip");
}

#[test]
fn type_lists() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let run = run_as_named(&sandbox, "type-list.cl");
    run.says("7 cases: 6 pass, 1 fail").says("type-list::fail: a wrong answer ulong3");

    let source = "kernel void one(global gentype *out) { *out = 1; }";
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    sandbox
        .run_file("a.cl", configured("types: short half", source))
        .gives("pass skip")
        .says("needs cl_khr_fp16");
}

#[test]
fn build_logs() {
    let sandbox = Sandbox::new();
    let refused =
        |patterns| configured(&format!("expect_build_fail: true\n{patterns}"), "#error out of tea\n");
    sandbox
        .write("1.cl", refused("expect_build_log: out of (tea|milk)\nexpect_build_log: error"))
        .write("2.cl", refused("expect_build_log: error\nexpect_build_log: out of coffee"))
        .write("3.cl", configured("expect_build_log: low on tea", "#warning low on tea\n"))
        .write("4.cl", configured("expect_build_log: low on tea", KERNEL));
    sandbox
        .run(&["."])
        .gives("pass fail pass fail")
        .says("2.cl:5: the build log does not match `out of coffee`");
}

#[test]
fn separate_compiling_and_linking() {
    let main =
        "#include \"parts/sum.h\"\nkernel void one(global int *out) { *out = two() - three() + TWO; }\n";
    let header = "#define TWO 2\nint two(void);\nint three(void);\n";
    let [unit, library] = ["int two(void) { return 2; }\n", "int three(void) { return 3; }\n"];
    let sections =
        format!("[program source]\n{main}[program header parts/sum.h]\n{header}[program unit]\n{unit}");
    let files = "header_file: parts/sum.h\nunit_file: parts/two.txt\nlibrary_file: parts/three.txt";
    // rusticl 22.3 cannot link a library, and Oclgrind links whatever it is given.
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox
        .write("a/1.program_test", format!("[config]\n{TESTS}{sections}[program library]\n{library}"))
        .write("a/2.program_test", format!("[config]\n{sections}[program unit]\nbroken\n"))
        .write("a/3.program_test", format!("[config]\nexpect_build_fail: true\n{sections}"))
        .write("b/1.cl", configured(&format!("{files}\n{TESTS}"), main))
        .write("b/2.cl", configured(&format!("{files}\nlink_options: -no-such-option"), main))
        .write("b/parts/sum.h", header)
        .write("b/parts/two.txt", unit)
        .write("b/parts/three.txt", library);
    sandbox.run(&["."]).gives("pass fail fail pass pass fail fail").says("a/2.program_test:12:1");
}

#[test]
fn a_round_trip_through_the_binary() {
    let file = configured(&format!("binary_round_trip: true\n{TESTS}"), KERNEL);
    for sandbox in [Driver::Pocl, Driver::Rusticl, Driver::Oclgrind].into_iter().filter_map(Sandbox::on) {
        sandbox.run_file("a.cl", &file).gives("pass fail");
    }
}

#[test]
fn floating_point_capabilities() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox
        .write(
            "1.cl",
            configured(&format!("require_fp: float denorm inf_nan\nrequire_fp: double fma\n{TESTS}"), KERNEL),
        )
        .write("2.cl", configured("require_fp: half denorm", KERNEL));
    sandbox.run(&["."]).gives("pass fail skip").says("needs denorm for half");
}

#[test]
fn spirv_with_specialisation_constants() {
    let Some(sandbox) = spirv_sandbox() else { return };
    let file = fs::read_to_string(project("tests/cli/files/spirv.program_test")).unwrap();
    let with = |key: &str, text: &str| text.replace("[config]", &format!("[config]\n{key}"));
    let (tests, words) = file.split_once("[program spirv]").unwrap();
    let words = words.lines().flat_map(|line| line.split('#').next().unwrap().split_whitespace());
    let module: Vec<u8> =
        words.flat_map(|word| u32::from_str_radix(word, 16).unwrap().to_le_bytes()).collect();
    sandbox
        .write("1.program_test", &file)
        .write("2.program_test", with("spec_constant: 7 uint 1000", &file))
        .write("3.program_test", with("spec_constant: 8 uint 1000", &file))
        .write("4.program_test", with("program_spirv_file: answer.spv", tests))
        .write("answer.spv", module);
    sandbox.run(&["."]).gives("pass fail fail pass fail fail pass fail").says("CL_INVALID_SPEC_ID");
}

#[test]
fn spirv_is_skipped_where_the_driver_takes_none() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let file = fs::read(project("tests/cli/files/spirv.program_test")).unwrap();
    sandbox.run_file("a.program_test", file).gives("skip skip").says("needs SPIR-V");
}
