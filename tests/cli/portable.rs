//! `check --portable` agrees with Piglit's own tester.

use crate::format::{KERNEL, configured};
use crate::harness::{Sandbox, installed};

const PIGLIT: &str = "/usr/lib/x86_64-linux-gnu/piglit";

/// `#` stands for the attributes of an image.
const ACCEPTED: &[&str] = &[
    "arg_in: 0 float4 +1e+5 0X1.8P-3 -NaN Infinity",
    "arg_in: 0 buffer int[02] REPEAT -0x1 010 \\\n 3",
    "arg_in: 0 int NULL\nlocal_size: null",
    "arg_in: 0 image float4 random #",
    "arg_out: 0 image float4 1 2 3 4 # tolerance 1 ulp",
    "arg_in: 0 sampler normalized_coords true addressing_mode NONE filter_mode linear",
];

const REFUSED: &[&str] = &[
    "name: a/b",
    "name:",
    "global_size: 1",
    "local_size: Null",
    "expect_test_fail: TRUE",
    "arg_in: 0x0 int 1",
    "arg_in: 0 int\u{a0}1",
    "arg_in: 0 int repeat 1",
    "arg_in: 0 int max",
    "arg_in: 0 float .5",
    "arg_in: 0 float 1E5",
    "arg_in: 0 float 1.0f",
    "arg_in: 0 BUFFER int[1] 1",
    "arg_in: 0 buffer int [1] 1",
    "arg_in: 0 buffer int[0x1] 1",
    "arg_in: 0 buffer int[1] Random",
    "arg_in: 0 buffer int[1] random seed 1",
    "arg_in: 0 buffer int[1] random range 1 2",
    "arg_in: 0 buffer int[1] series 1 2",
    "arg_in: 0 buffer int[1] 1 as a",
    "arg_in: 0 bytes[1] ff",
    "arg_in: 0 local int[1]",
    "arg_in: 0 sampler filter_mode linear normalized_coords 0 addressing_mode none",
    "arg_in: 0 image float4 1 2 3 4 # image_access read_write",
    "arg_out: 0 image float4 1 2 3 4 tolerance 1 ulp #",
    "arg_out: 0 buffer float[1] 1 tolerance .5",
    "arg_out: 0 buffer float[1] 1 exact",
    "arg_out: 0 buffer int[2] 1|2 _",
    "arg_in: 0 buffer int[1] 1 sub_buffer 1",
    "arg_in: 0 buffer int[1] 1 svm coarse",
    "arg_in: 0 image float4 1 2 3 4 # image_row_pitch 32",
    "arg_in: 9 buffer int[1] 1\nexpect_error: CL_INVALID_VALUE",
    "group_count: 1 1 1",
    "types: int",
    "expect_printf: a",
    "[launch]",
    "!*/\n/*!\n[test]",
];

#[test]
fn what_is_flagged_is_what_piglit_refuses() {
    // With no driver to be found, the tester skips a file that it can read.
    let sandbox = Sandbox::new().with_env("OCL_ICD_VENDORS", "none.icd").with_env("OCL_ICD_FILENAMES", "");
    let tester = format!("{PIGLIT}/bin/cl-program-tester");
    let has_tester = installed(&tester);
    let image =
        "image_type 2d image_width 1 image_height 1 image_channel_order RGBA image_channel_data_type float";
    let file = |lines: &&str| {
        let test =
            format!("kernel_name: one\n[test]\narg_out: 9 buffer int[1] 1\n{}", lines.replace('#', image));
        configured(&test, KERNEL)
    };
    let commented = |above: &str, below: &str| format!("{above}{}{below}", file(&""));

    let accepted = ACCEPTED.iter().map(file).chain([commented("/* A licence. */", "/*! Doxygen. */")]);
    let refused =
        REFUSED.iter().map(file).chain([commented("/*! Doxygen. */", ""), commented("", "/* Hi!*/")]);
    for (text, is_portable) in accepted.map(|text| (text, true)).chain(refused.map(|text| (text, false))) {
        sandbox.write("a.cl", &text);
        assert_eq!(sandbox.clcheck(&["check", "a.cl"]).status, 0, "{text}");
        let checked = sandbox.clcheck(&["check", "--portable", "a.cl"]);
        assert_eq!(checked.status == 0, is_portable, "{text}{}", checked.stdout);
        if has_tester {
            let said = sandbox.program(&tester).arg("a.cl").output().unwrap().stdout;
            let said = String::from_utf8_lossy(&said);
            assert_eq!(said.contains(r#""result": "skip""#), is_portable, "{text}{said}");
        }
    }
}

#[test]
fn piglits_own_corpus_is_portable() {
    let folders = ["tests/cl/program", "generated_tests/cl"].map(|folder| format!("{PIGLIT}/{folder}"));
    if folders.iter().all(installed) {
        let checked = Sandbox::new().clcheck(&["check", "--portable", &folders[0], &folders[1]]);
        assert_eq!(checked.status, 0, "{}", checked.stdout.lines().last().unwrap_or_default());
    }
}
