//! `--suite generated` and relaxed maths on real drivers, with and without seeded bugs.

use crate::extensions::spirv_sandbox;
use crate::harness::Sandbox;
use crate::layer::add_layer;

/// A case, and a macro that it must catch.
const SEEDED: [(&str, &str); 7] = [
    ("generated/images/2d/read::sRGBA UNORM_INT8", "read_imagef(...) (read_imagef(__VA_ARGS__) * 0.995f)"),
    (
        "generated/images/1d_array/linear::RG FLOAT",
        "read_imagef(i, s, at) read_imagef(i, s, (float2)(at.x, floor(at.y)))",
    ),
    (
        "generated/images/3d/write::RGBA SIGNED_INT8",
        "write_imagei(i, at, c) write_imagei(i, at, convert_int4(convert_char4(c)))",
    ),
    (
        "generated/work-group/core::long",
        "work_group_scan_exclusive_min(x) min(work_group_scan_exclusive_min(x), LONG_MAX - 1)",
    ),
    ("generated/sub-group/core::uint", "sub_group_reduce_max(x) (uint)sub_group_reduce_max((int)(x))"),
    (
        "generated/litmus/work-group/fences::plain-message",
        "atomic_work_item_fence(...) if (thread == 0) PLAIN = 0",
    ),
    ("builtins/relaxed/cospi_relaxed::float", "cospi(x) (cospi(x) * 1.001f)"),
];

fn seeded() -> Option<Sandbox> {
    add_layer(spirv_sandbox()?, include_str!("../seeded/extensions.c"))
}

#[test]
fn each_seeded_bug_is_caught_by_a_case_that_passes_without_it() {
    let Some(mut sandbox) = seeded() else { return };
    let run =
        |sandbox: &Sandbox, case: &str| sandbox.run(&["--suite", "generated,builtins", "--filter", case]);
    run(&sandbox, &SEEDED.map(|it| it.0).join("|")).gives(&["pass"; SEEDED.len()].join(" "));
    for (case, bug) in SEEDED {
        sandbox = sandbox.with_env("SEEDED_PRELUDE", format!("#define {bug}\n"));
        let failed = run(&sandbox, case);
        let kind = failed.gives("fail").cases()[0]["findings"][0]["kind"].clone();
        assert!(kind == "mismatch" || kind == "wrong_results", "{}", failed.text);
    }
}

#[test]
fn a_function_of_an_extension_that_does_nothing_is_caught() {
    let Some(sandbox) = seeded() else { return };
    let arguments = ["--suite", "api", "--filter", "clCommandCopyImageKHR::does its work"];
    sandbox.run(&arguments).gives("pass");
    sandbox.with_env("SEEDED_FUNCTION", "clCommandCopyImageKHR").run(&arguments).gives("fail");
}
