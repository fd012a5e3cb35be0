//! `--spirv`, with the real tools and a driver that takes modules.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::extensions::spirv_sandbox;
use crate::harness::{Sandbox, installed};
use crate::samples::one_test;

const ONE: &str = "arg_out: 0 buffer int[1] 1";

fn with_tools() -> Option<Sandbox> {
    let sandbox =
        spirv_sandbox().filter(|_| installed("/usr/bin/llvm-spirv-15") && installed("/usr/bin/clang-15"))?;
    // An earlier run's modules would keep the tools from being asked.
    let cache = sandbox.path("cache");
    Some(sandbox.with_env("XDG_CACHE_HOME", cache))
}

fn storing(value: &str) -> String {
    one_test(ONE, &format!("#include \"value.h\"\nkernel void k(global int *out) {{ *out = {value}; }}"))
}

#[test]
fn the_driver_gets_a_module_of_the_present_source_and_is_not_blamed_for_the_tools() {
    let Some(sandbox) = with_tools() else { return };
    sandbox.write("value.h", "#define VALUE 1").write("a.cl", storing("VALUE"));
    // Only the offline compiler has this version, and only the device's extensions are defined.
    sandbox.write(
        "b.cl",
        storing("__clang_major__ == 15 && cl_khr_fp64\n#ifdef cl_khr_mipmap_image\n+ 1\n#endif\n"),
    );
    sandbox.write("c.cl", storing("no_such_name"));
    sandbox.write("d.cl", "/*!\n[config]\nexpect_build_fail: true\n!*/\nnonsense");
    let files = ["a.cl", "b.cl", "c.cl", "d.cl", "--spirv"];
    let run = sandbox.run(&files);
    run.gives("pass pass skip skip").says("the offline tools cannot turn it into SPIR-V");
    assert!(run.cases()[2].to_string().contains("undeclared identifier 'no_such_name'"));
    sandbox.run(&["b.cl"]).gives("fail");

    sandbox.write("value.h", "#define VALUE 2");
    sandbox.run(&["a.cl", "--spirv"]).gives("fail").says("clcheck run --spirv");
    let made = sandbox.clcheck(&["repro", "a::t", "a.cl", "--spirv", "--output", "bug"]);
    assert!(sandbox.path("bug/kernel.spv").exists(), "{made:?}");
}

#[test]
fn each_route_has_its_own_lists() {
    let Some(sandbox) = with_tools() else { return };
    sandbox
        .write("value.h", "")
        .write("a.cl", storing("1"))
        .write("b.cl", storing("1"))
        .write("skips", "^a:");
    let configurations =
        "[[configuration]]\nname = 'source'\n[[configuration]]\nname = 'module'\nspirv = true\n";
    sandbox.write("runner.toml", format!("{configurations}[[driver]]\nspirv = true\nskips = 'skips'"));
    let run = sandbox.run(&["a.cl", "b.cl"]);
    let skipped = Vec::from_iter(run.cases().into_iter().filter(|it| it["outcome"] == "skip"));
    assert!(matches!(skipped[..], [case] if case["target"] == 1 && case["file"] == "a"), "{skipped:?}");
}

#[test]
fn a_command_is_asked_once_for_each_source_and_one_that_makes_nothing_stops_the_run() {
    let Some(sandbox) = with_tools() else { return };
    let script = "#!/bin/sh\necho \"$@\" >>calls\n. \"${3#*=}\"\nclang-15 -c -emit-llvm -target spir$CL_DEVICE_ADDRESS_BITS \
                  -x cl \"${1#*=}\" -o - | llvm-spirv-15 -o \"${2#*=}\"";
    fs::set_permissions(sandbox.write("compile", script).path("compile"), fs::Permissions::from_mode(0o755))
        .unwrap();
    sandbox.write("a.cl", one_test(ONE, "kernel void k(global int *out) { *out = 1; }"));
    for _ in 0..2 {
        sandbox.run(&["a.cl", "--spirv-command", "./compile"]).gives("pass");
    }
    // The other call is for the empty kernel that tries the tools.
    assert_eq!(sandbox.read("calls").matches(" --mode=spir-v -- ").count(), 2);

    let refused = |sandbox: &Sandbox, flags: &[&str], words: &str| {
        let finished = sandbox.clcheck(&[&["run", "a.cl"], flags].concat());
        assert!(finished.status > 1 && finished.stderr.contains(words), "{finished:?}");
    };
    refused(&sandbox, &["--spirv-command", "true"], "left no SPIR-V module");
    refused(&sandbox.with_env("PATH", ""), &["--spirv"], "apt install clang-15 llvm-spirv-15");
}
