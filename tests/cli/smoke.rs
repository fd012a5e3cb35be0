//! The ladder for a young driver names the first rung that breaks.

use crate::harness::{Driver, Sandbox};
use crate::layer::{DROP, launching, layered};
use crate::supervision::faulty;

const SMOKE: [&str; 2] = ["--suite", "smoke"];

#[test]
fn a_sound_driver_climbs_every_rung() {
    for sandbox in [Driver::Pocl, Driver::Rusticl, Driver::Oclgrind].into_iter().filter_map(Sandbox::on) {
        assert!(!sandbox.run(&SMOKE).gives(&["pass"; 9].join(" ")).exits(0).text.contains("rung"));
    }
}

#[test]
fn each_fault_breaks_its_own_rung_first() {
    let in_source = |prelude| Some(faulty("none", "none", 0..=0)?.with_env("FAULT_PRELUDE", prelude));
    let zeroed = "static cl_mem create(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error) {
            return real->clCreateBuffer(context, flags, size, calloc(1, size), error);
        }
        static void install(cl_icd_dispatch *table) { table->clCreateBuffer = create; }";
    let drivers = [
        (faulty("clGetPlatformIDs", "abort", 1..=u32::MAX), "platform"),
        (faulty("clCreateContext", "error", 1..=u32::MAX), "context"),
        (layered(zeroed), "buffer"),
        (in_source("#error\n"), "empty kernel"),
        (launching(DROP), "store"),
        (in_source("#define get_group_id(d) 0\n"), "ids"),
        (in_source("#define factor factor, int extra\n"), "arguments"),
        (in_source("#define else\n"), "control flow"),
        (in_source("#define barrier(flags)\n"), "local memory"),
    ];
    for (sandbox, rung) in drivers {
        let Some(sandbox) = sandbox else { return };
        assert_ne!(sandbox.run(&SMOKE).says(&format!("The first rung to break is `{rung}`.")).status, 0);
    }
}
