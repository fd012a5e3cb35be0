//! A reproducer from a record, what its note says, and how small its source is.

use super::{execute, exits, on, reproduce};
use crate::harness::{Driver, installed};
use crate::samples::{self, one_test};

#[test]
fn a_record_gives_the_failing_input_with_no_device_at_hand() {
    let (Some(rusticl), Some(desk)) = (on(Driver::Rusticl), on(Driver::Pocl)) else { return };
    let desk = desk.with_env("OCL_ICD_VENDORS", "/nowhere");
    rusticl.write("a.cl", samples::file("fail"));
    rusticl.run(&["a.cl", "--suite", "builtins", "--filter", "mad_sat::long|^a::", "--build-options=-DX"]);
    let record = rusticl.path("out");
    let from_record = |id| [id, "--record", record.to_str().unwrap()];

    let note = reproduce(&desk, &from_record("builtins/integer/mad_sat::long"));
    assert!(note.contains("platform: rusticl") && note.contains("has not been run alone"), "{note}");
    assert_eq!(execute(&rusticl, &desk, &[]).0, 1);

    desk.write("a.cl", samples::file("fail"));
    assert!(reproduce(&desk, &from_record("a::fail 0")).contains("options:  -DX"));
    assert!(!desk.read("bug/kernel.cl").contains("spin"));
    desk.write("a.cl", samples::file("fail pass"));
    let changed = desk.clcheck(&[&["repro", "--output", "bug"][..], &from_record("a::fail 0")].concat());
    assert!(changed.status == 2 && changed.stderr.contains("has changed since"), "{changed:?}");
}

#[test]
fn the_note_gives_the_conditions_and_other_kernels_go_only_if_the_fault_stays() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    let keys = "dimensions: 2\nglobal_size: 4 2 0\nlocal_size: 2 1 0\narg_out: 0 buffer int[1] 2";
    let with_other = |body| {
        one_test(
            keys,
            &format!("kernel void k(global int *o) {{ *o = 1; }}\nkernel void other(void) {{ {body} }}"),
        )
    };
    sandbox.write("a.cl", with_other(""));
    let note = reproduce(&sandbox, &["a::t", "a.cl", "--build-options=-cl-std=CL3.0"]);
    let conditions =
        "language: OpenCL C 3.0\noptions:  -cl-std=CL3.0\nlaunch:   k, global size 4 x 2, local size 2 x 1";
    assert!(note.contains(conditions) && !sandbox.read("bug/kernel.cl").contains("other"), "{note}");

    reproduce(sandbox.write("a.cl", with_other("error")), &["a::t", "a.cl"]);
    assert!(sandbox.read("bug/kernel.cl").contains("other"));
    exits(&sandbox, 1, "build");
}

#[test]
fn a_debugger_sees_the_programs_crash() {
    let Some(sandbox) = on(Driver::Pocl).filter(|_| installed("/usr/bin/gdb")) else { return };
    reproduce(
        sandbox.write("a.cl", "#pragma clang __debug crash\nkernel void k(void) {}"),
        &["a::build", "a.cl"],
    );
    assert_eq!(
        [execute(&sandbox, &sandbox, &[]).0, execute(&sandbox, &sandbox, &["--no-fork", "pocl"]).0],
        [1, -1]
    );
    let gdb =
        sandbox.program("gdb").args(["-batch", "-ex", "run", "-ex", "bt", "bug/a.out"]).output().unwrap();
    assert!(String::from_utf8_lossy(&gdb.stdout).contains("HandlePragma"), "{gdb:?}");
}
