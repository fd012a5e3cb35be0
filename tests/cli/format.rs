//! Piglit's format, on real drivers.

use std::fs;

use crate::harness::{Driver, Run, Sandbox, project};

pub const KERNEL: &str = "kernel void one(global int *out) { *out = 1; }\n";
/// A case that passes with [`KERNEL`], and one that fails.
pub const TESTS: &str = "[test]\nkernel_name: one\narg_out: 0 buffer int[1] 1\n\
                         [test]\nkernel_name: one\narg_out: 0 buffer int[1] 2\n";

/// Runs a file of `tests/cli/files`, where each case's name starts with the outcome that it must have.
#[track_caller]
pub fn run_as_named(sandbox: &Sandbox, file: &str) -> Run {
    let run = sandbox.run_file(file, fs::read(project("tests/cli/files").join(file)).unwrap());
    assert!(!run.cases().is_empty(), "{}", run.text);
    for case in run.cases() {
        let name = case["case"].as_str().unwrap();
        assert_eq!(case["outcome"], name.split(':').next().unwrap(), "{name}\n{}", run.text);
    }
    run
}

/// A `.cl` file with these lines in `[config]`.
pub fn configured(config: &str, source: &str) -> String {
    format!("/*!\n[config]\n{config}\n!*/\n{source}")
}

#[test]
fn arguments() {
    run_as_named(&Sandbox::new(), "arguments.cl").says("CL_INVALID_KERNEL_ARGS").says("expects it not to");
}

#[test]
fn images_and_samplers() {
    for sandbox in [Driver::Pocl, Driver::Rusticl].into_iter().filter_map(Sandbox::on) {
        run_as_named(&sandbox, "images.cl")
            .says("2 of 4 uchar4 elements differ; 2 never written")
            .says("lacks the image format CL_RGx CL_UNSIGNED_INT8");
    }
}

#[test]
fn half_and_double_by_value() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let tests = "kernel_name: add\n\
                 [test]\narg_in: 1 double 0x1p-52\narg_in: 2 ushort 0\narg_out: 0 buffer double[1] 0x1.0000000000001p0\n\
                 [test]\narg_in: 1 double 0x1p-52\narg_in: 2 ushort 0\narg_out: 0 buffer double[1] 1\n\
                 [test]\narg_in: 1 double 0\narg_in: 2 half -2.5\narg_out: 0 buffer double[1] -1.5";
    let source = "kernel void add(global double *out, double d, ushort h) {\n\
                  *out = 1 + d + vload_half(0, (half *)&h);\n}";
    sandbox.run_file("a.cl", configured(tests, source)).gives("pass fail pass").says("1 ulp apart");
}

#[test]
fn every_place_for_a_source() {
    let sandbox = Sandbox::new();
    sandbox
        .write("t/file.program_test", format!("[config]\nprogram_source_file: ../src/one.txt\n{TESTS}"))
        .write("t/first.program_test", format!("[config]\n[program source]\n{KERNEL}{TESTS}"))
        .write("t/last.program_test", format!("[config]\n{TESTS}[ program source ]\n{KERNEL}"))
        .write("t/untested.program_test", format!("[config]\n[program source]\n{KERNEL}"))
        .write("src/one.txt", KERNEL);
    sandbox.run(&["t"]).gives("pass fail pass fail pass fail pass");

    sandbox.write("bare.program_test", format!("[config]\n{TESTS}")).write("one.cl", KERNEL);
    sandbox.run(&["bare.program_test", "--program", "one.cl"]).gives("pass fail");
    sandbox.run(&["bare.program_test"]).gives("invalid").says("this file has no program");
}

#[test]
fn every_place_for_a_binary() {
    // PoCL keeps each program's bitcode in its cache, and takes that as a binary.
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let cache = sandbox.path("cache");
    let sandbox = sandbox.with_env("POCL_CACHE_DIR", &cache).with_env("POCL_KERNEL_CACHE", "1");
    sandbox.run_file("one.cl", KERNEL).gives("pass");
    let mut files = walkdir::WalkDir::new(cache).into_iter().map(Result::unwrap);
    let binary = fs::read(files.find(|file| file.file_name() == "program.bc").unwrap().path()).unwrap();

    let section = format!("[config]\n{TESTS}[program binary]\n");
    sandbox
        .write("t/one.bin", &binary)
        .write("t/file.program_test", format!("[config]\nprogram_binary_file: one.bin\n{TESTS}"))
        .write("t/section.program_test", [section.as_bytes(), &binary].concat())
        .write("t/wrong.program_test", section + "no binary");
    sandbox.run(&["t"]).gives("pass fail pass fail fail fail").says("CL_INVALID_BINARY");

    sandbox.write("bare.program_test", format!("[config]\n{TESTS}"));
    sandbox.run(&["bare.program_test", "--program", "t/one.bin"]).gives("pass fail");
}

#[test]
fn files_that_only_build_or_must_not() {
    let sandbox = Sandbox::new();
    sandbox
        .write("1-builds.cl", KERNEL)
        .write("2-broken.cl", "not a program")
        .write("3-has-its-kernel.cl", configured("kernel_name: one", KERNEL))
        .write("4-lacks-its-kernel.cl", configured("kernel_name: two", KERNEL))
        .write("5-refused.cl", configured("expect_build_fail: true", "not a program"))
        .write("6-not-refused.cl", configured("expect_build_fail: true", KERNEL))
        .write(
            "7-bad-option.cl",
            configured("expect_build_fail: true\nbuild_options: -no-such-option", KERNEL),
        );
    sandbox
        .run(&["."])
        .gives("pass fail pass fail pass fail pass")
        .says("CL_INVALID_KERNEL_NAME")
        .says("the program built, and it must not");
}

#[test]
fn a_file_that_would_pass_without_a_check_is_invalid() {
    let sandbox = Sandbox::new();
    let test = |lines: &str| configured(&format!("kernel_name: one\n[test]\n{lines}"), KERNEL);
    sandbox
        .write("1-empty.cl", "")
        .write("2-plain-comment.cl", configured(TESTS, KERNEL).replace("/*!", "/*"))
        .write("3-anything.cl", test("arg_out: 0 buffer int[1] repeat _"))
        .write("4-flat.cl", test("global_size: 1 2\narg_out: 0 buffer int[1] 1"))
        .write("5-any-log.cl", configured("expect_build_log: #pragma x", KERNEL));
    let run = sandbox.run(&["."]);
    run.gives("invalid invalid invalid invalid invalid").exits(1);
    for place in
        ["1-empty.cl:1:", "2-plain-comment.cl:2:", "3-anything.cl:5:", "4-flat.cl:5:", "5-any-log.cl:3:"]
    {
        run.says(place);
    }
}

#[test]
fn includes_are_found_from_any_working_directory() {
    let source = "#include \"beside.h\"\n#include \"shared/root.h\"\n#include <named.h>\n\
                  #if BESIDE + ROOT + NAMED != 6\n#error wrong headers\n#endif\n";
    for sandbox in [Driver::Pocl, Driver::Rusticl].into_iter().filter_map(Sandbox::on) {
        for root in ["plain", "mes tests/déjà vu"] {
            let write = |name: &str, text: &str| sandbox.write(&format!("{root}/{name}"), text);
            write("runner.toml", "");
            write("shared/root.h", "#define ROOT 1\n");
            write("include/named.h", "#define NAMED 2\n");
            write("t/beside.h", "#define BESIDE 3\n");
            write("t/a.cl", &configured("build_options: -I include", source));
            write("u/b.program_test", "[config]\nbuild_options: -Iinclude\nprogram_source_file: ../t/a.cl");
            for (folder, path) in
                [("/".into(), sandbox.path(root)), (sandbox.path(root).join("t"), "..".into())]
            {
                let output = sandbox.command(&["run"]).arg(path).current_dir(folder).output().unwrap();
                let text = String::from_utf8_lossy(&output.stdout);
                assert!(output.status.success() && text.contains("2 cases: 2 pass"), "{text}");
            }
        }
    }
}

#[test]
fn a_build_log_has_the_files_own_names_and_lines() {
    let broken = "\nkernel void one(void) { missing = 1; }\n";
    for sandbox in [Driver::Pocl, Driver::Rusticl, Driver::Oclgrind].into_iter().filter_map(Sandbox::on) {
        sandbox
            .write("a.cl", configured("name: a */ b\n\n", broken))
            .write("b.program_test", format!("[config]\n\n\n[program source]\n{broken}"))
            .write("c.program_test", "[config]\nprogram_source_file: c.txt\n")
            .write("c.txt", broken)
            .write("d é/d.cl", "#include \"d.h\"\n")
            .write("d é/d.h", broken);
        let run = sandbox.run(&["."]);
        run.gives("fail fail fail fail");
        for place in ["a.cl:8:25", "b.program_test:6:25", "c.txt:2:25", "d é/d.h:2:25"] {
            run.says(place);
        }
    }
}

#[test]
fn requirements() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let met = "platform_regex: ^Portable|nothing\ndevice_regex: [[:alpha:]]+\nneed_image_support: 1\n\
               require_platform_extensions: cl_khr_icd\nrequire_device_features: int64\n\
               require_device_extensions: cl_khr_fp64 cl_khr_byte_addressable_store";
    let unmet = [
        ("platform_regex: ^Computing", "needs a platform whose name matches `^Computing`"),
        (r"device_regex: gfx[\d]*", r"needs a device whose name matches `gfx[\d]*`"),
        ("require_platform_extensions: cl_khr_icd cl_no_such", "needs cl_no_such"),
        ("require_device_extensions: cl_khr_fp6", "needs cl_khr_fp6"),
        ("require_device_features: teleport", "needs __opencl_c_teleport"),
        ("clc_version_min: 20", "needs OpenCL C 2.0"),
    ];
    sandbox.write("met.cl", configured(met, KERNEL));
    for (index, (config, _)) in unmet.iter().enumerate() {
        sandbox.write(&format!("unmet-{index}.cl"), configured(config, "never built"));
    }
    let run = sandbox.run(&["."]);
    run.gives("pass skip skip skip skip skip skip").exits(0);
    for (_, reason) in unmet {
        run.says(reason);
    }
}

#[test]
fn language_versions() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let is = |version| format!("#if __OPENCL_C_VERSION__ != {version}\n#error another version\n#endif\n");
    sandbox
        .write("1-usual.cl", is(120))
        .write("2-at-most.cl", configured("clc_version_max: 11", &is(110)))
        .write("3-own-option.cl", configured("build_options: -cl-std=CL1.1", &is(110)))
        .write("4-at-least.cl", configured("clc_version_min: 30", &is(300)));
    sandbox.run(&["."]).gives("pass pass pass pass");
    sandbox.run(&[".", "--clc-version", "1.1"]).gives("fail pass pass skip").says("needs OpenCL C 3.0");
    let listed = sandbox.clcheck(&["list", ".", "--clc-version", "2.0"]).stdout;
    assert_eq!(listed, "1-usual::build\n2-at-most::build\n3-own-option::build\n");
}
