//! Each misuse gives one error, on its own line and with its cause.

use super::*;
use crate::format::piglit::keys::Key;

/// Each row's error is on its last line. `first_line` is where `parse` puts the first.
#[track_caller]
pub fn assert_errors(parse: impl Fn(&str) -> Parsed, first_line: usize, table: &[(&str, &str)]) {
    for (lines, cause) in table {
        assert_error(&parse(lines), first_line + lines.matches('\n').count(), cause);
    }
}

#[test]
fn in_the_configuration() {
    let table = [
        ("clc_version_min: 13", "expected 10, 11, 12, 20"),
        ("clc_version_min: 12\nclc_version_max: 11", "is below `clc_version_min`"),
        ("platform_regex: (", "bad regular expression"),
        ("device_regex: a{2", "bad regular expression"),
        ("expect_build_log: [", "bad regular expression"),
        ("require_platform_extensions: a, b", "not commas"),
        ("require_device_extensions: a,b", "not commas"),
        ("need_image_support: yes", "unknown boolean `yes`"),
        ("expect_build_fail: 2", "unknown boolean"),
        ("binary_round_trip:", "expected the boolean"),
        ("build_options: \u{2013}w", "typographic minus"),
        ("link_options: \u{2013}w", "typographic minus"),
        ("expect_build_fail: 1\nkernel_name: k", "there is no kernel to run"),
        ("require_fp: int denorm", "unknown floating-point type"),
        ("require_fp: float", "expected the capability"),
        ("require_fp: float denormals", "unknown capability"),
        ("header_file: missing.h", "cannot read"),
        ("unit_file: missing.cl", "cannot read"),
        ("library_file: /", "not a regular file"),
        ("program_source_file: b.cl", "exactly one program"),
        ("spec_constant: 1 int 1", "needs a SPIR-V program"),
        ("clc_version: 3.0 2.0", "or two as in"),
        ("struct: a char aligned(3)", "a power of two"),
        ("struct: a char aligned(8192)", "a power of two"),
        ("struct: int char", "the name `int` is taken"),
        ("struct: a char\nstruct: a int", "the name `a` is taken"),
        ("struct: char[2] int", "a struct starts with its name"),
        ("struct: a", "expected a type"),
        ("struct: a a", "unknown type `a`"),
        ("struct: a int[0]", "at least 1"),
        ("types: int4", "unknown scalar type"),
        ("types: int int", "in the list already"),
        ("types: int\nwidths: 5", "a width is 1, 2, 3, 4, 8 or 16"),
        ("widths: 2", "needs a `types` list"),
        ("kernel_nam: k", "unknown key"),
        ("kernel_name k", "expected `key: value`"),
        ("[tests]", "unknown section"),
        ("[config]", "comes once"),
        ("[program source]", "belong in a .program_test"),
        ("[test]", "no `kernel_name` applies"),
        ("struct: s char int\nkernel_name: k\n[test]\narg_in: 0 buffer s[2] repeat 1 2 3", "whole structs"),
        ("struct: s char int\nkernel_name: k\n[test]\narg_in: 0 s series 1 1", "values are all alike"),
        ("struct: s gentype[2]\ntypes: int\nkernel_name: k\n[test]\narg_in: 0 s 1", "2 wanted, 1 given"),
    ];
    assert_errors(parse_config, 2, &table);
    assert_error(&parse_config("[launch]\nkernel_name: k"), 2, "must follow one");
    assert_error(&parse_config("expect_build_fail: 1\n[test]\nkernel_name: k"), 3, "no kernel to run");
}

#[test]
fn in_a_test() {
    let table = [
        ("or_printf: a", "needs an `expect_printf`"),
        ("arg_out: 0 buffer float[1] range 1 2", "an `arg_out` of integers"),
        ("arg_out: 0 buffer int[1] range 0 2000000000", "such a range has at most"),
        ("kernel_name: two words", "unexpected `words`"),
        ("kernel_name:", "expected a kernel's name"),
        ("dimensions: 4", "must be from 1 to 3"),
        ("dimensions: 2\nglobal_size: 4", "2 dimensions need 2 numbers"),
        ("global_size: 1 1 1 1", "at most three"),
        ("global_size: NULL", "expected an integer"),
        ("local_size: -1 0 0", "minus sign"),
        ("global_offset: 99999999999999999999", "too large"),
        ("global_size: 1\ngroup_count: 1", "not both"),
        ("local_size: 2\ngroup_count: 0x8000000000000000", "overflows"),
        ("expect_test_fail: no", "unknown boolean"),
        ("types: float int long\narg_in: 0 gentype 1.5", "not a valid int"),
        ("expect_error:", "expected the error code"),
        ("expect_error: -54", "unknown error code `-54`"),
        ("global_size: 0\nexpect_error: CL_INVALID_VALUE CL_NO", "unknown error code `CL_NO`"),
        ("expect_error: CL_SUCCESS", "is no error"),
        ("expect_error: CL_INVALID_VALUE\narg_out: 0 buffer int[1] 1", "refused writes no output"),
        (
            "expect_error: CL_INVALID_VALUE\narg_out: 0 buffer int[1] 1\narg_in: 0 buffer int[1] x",
            "valid int",
        ),
        ("expect_error: CL_INVALID_VALUE\n[launch]\nglobal_size: 0", "no work-item would run"),
        ("launch_count: 0", "must be from 1"),
        ("[launch]\nname: a", "belongs in [config] or [test]"),
        ("expect_printf: \"a\" b", "not one quoted string"),
        ("expect_printf: \"\\q\"", "not one quoted string"),
        ("printf_order: any", "needs an `expect_printf`"),
        ("expect_printf: a\nprintf_order: sorted", "unknown order"),
    ];
    assert_errors(parse_test, 4, &table);
}

#[test]
fn in_an_input() {
    let table = [
        ("", "expected a type"),
        ("int5 1", "unknown type `int5`"),
        ("pipe int[]", "needs its count of packets"),
        ("buffer int[1] range 1 2", "an `arg_out` of integers"),
        ("int", "expected values"),
        ("int2 1", "2 wanted, 1 given"),
        ("buffer int3[1] 1 2 \\\n 3 x", "`x` is not a valid int"),
        ("int 1.5", "expected an integer"),
        ("int 09", "octal"),
        ("uint -1", "minus sign"),
        ("float one", "expected a number"),
        ("int[2] 1 2", "a value has no count"),
        ("buffer int 1", "expected a count in brackets"),
        ("buffer int[0] repeat 1", "at least 1"),
        ("buffer int[n] 1", "is not a count"),
        ("buffer int[1] repeat", "expected values"),
        ("buffer int[1] 1 tolerance 1", "only `arg_out` is compared"),
        ("buffer int[1] 1 exact", "only `arg_out` is compared"),
        ("buffer int[1] _", "one definite value"),
        ("buffer int[1] 1|2", "one definite value"),
        ("buffer int[1] series 1", "expected the step"),
        ("buffer int[1] series 1 0.5", "is not a step"),
        ("buffer int[1] random seed", "expected a seed"),
        ("buffer int[1] random range 2 1", "from a lower to a higher"),
        ("buffer float[1] random range 0 inf", "finite"),
        ("buffer int[1] 1 as", "expected a name"),
        ("buffer int[1] 1 as a\narg_in: 1 buffer int[1] 1 as a", "another object named `a`"),
        ("buffer int[1] 1 sub_buffer", "expected a sub-buffer's origin"),
        ("buffer int[1] 1 sub_buffer -1", "is not a sub-buffer's origin"),
        ("buffer int[1] 1 svm system", "unknown SVM grain `system`"),
        ("buffer int[1] 1 svm fine sub_buffer 1", "not both"),
        ("buffer int[1] 1\narg_out: 0 buffer int[1] 1 svm fine", "can only repeat it"),
        ("buffer int[1] 1 sub_buffer 1\narg_out: 0 buffer int[1] 1 sub_buffer 2", "can only repeat it"),
        ("image int4 repeat 1 image_row_pitch 32 image_row_pitch 16", "given twice"),
        ("shared a", "nothing is named `a` yet"),
        ("local int", "expected a count in brackets"),
        ("local int[2] 1 2", "unexpected `1`"),
        ("bytes 00", "write `bytes[COUNT]`"),
        ("bytes[1] 0x00", "pairs of hex digits"),
        ("bytes[2] 123", "pairs of hex digits"),
        ("gentype 1", "needs a `types` list"),
        ("sampler normalized_coords 0", "a sampler needs all of"),
        ("sampler filter linear", "unknown sampler attribute"),
        ("sampler addressing_mode wrap", "unknown addressing mode"),
        ("int 1\narg_in: 0 int 1", "a second `arg_in`"),
        ("int 1\narg_in: x int 1", "not an argument index"),
        ("int 1\narg_out: 0 buffer int[1] 1", "must be a buffer or an image with data"),
        ("buffer int[1] 1\narg_out: 0 buffer int[2] 1 2", "4 bytes going in, but 8 coming out"),
    ];
    assert_errors(|text| parse_test(&format!("arg_in: 0 {text}")), 4, &table);
}

#[test]
fn in_an_output() {
    let table = [
        ("int 1", "nothing else can be an output"),
        ("local int[1]", "nothing else can be an output"),
        ("buffer int[1] NULL", "can be NULL"),
        ("buffer int[1] random", "cannot be just `random`"),
        ("buffer int[1] 1|", "not a valid int"),
        ("buffer int[1] 1 tolerance 1 ulp", "`ulp` is for floating-point types"),
        ("buffer int[1] 1 tolerance 0.5", "expected an integer"),
        ("buffer float[1] 1 tolerance", "expected a tolerance"),
        ("buffer float[1] 1 tolerance 2,5 ulp", "a comma is neither"),
        ("buffer float[1] 1 tolerance -1", "negative or NaN"),
        ("buffer float[1] 1 exact tolerance 1", "unexpected `tolerance`"),
    ];
    assert_errors(|text| parse_test(&format!("arg_out: 0 {text}")), 4, &table);
}

#[test]
fn in_an_image() {
    let good = "image int 1 image_type 1d image_width 1 image_channel_order R image_channel_data_type FLOAT";
    for (from, to, cause) in [
        ("int 1", "int 1 2", "1 wanted, 2 given"),
        ("int 1", "int NULL", "can be NULL"),
        ("int 1", "short 1", "takes 4 bytes, but short takes 2"),
        ("image_type 1d", "", "needs `image_type`"),
        ("1d", "4d", "unknown image type"),
        ("1d", "2d", "needs `image_height`"),
        ("1d", "1d image_depth 1", "a 1d image has no `image_depth`"),
        ("image_width 1", "image_width 0", "must be from 1"),
        ("image_width", "image_wide", "unknown image attribute"),
        ("order R", "order RGB", "not an OpenCL image format"),
        ("order R", "order Q", "unknown channel order"),
        ("int 1", "int 1 svm fine", "only a buffer can be"),
        ("1d", "1d image_row_pitch 0", "must be from 1"),
        ("1d", "1d image_row_pitch 2", "needs at least 4"),
        ("1d", "1d image_row_pitch 6", "a multiple of a pixel's size, which is 4 bytes"),
        ("1d", "1d_buffer image_row_pitch 8", "a 1d_buffer image has no `image_row_pitch`"),
        ("1d", "2d image_height 1 image_slice_pitch 8", "a 2d image has no `image_slice_pitch`"),
        ("1d", "3d image_height 2 image_depth 2 image_slice_pitch 8 image_row_pitch 8", "needs at least 16"),
        ("1d", "1d_array image_array_size 2 image_row_pitch 8 image_slice_pitch 12", "of the row pitch"),
        ("1d", "2d image_height 2 image_row_pitch 0x4000000000", "larger than the limit"),
        ("FLOAT", "DOUBLE", "unknown channel data type"),
        ("FLOAT", "FLOAT image_access write", "unknown image access"),
    ] {
        assert_error(&parse_test(&format!("arg_in: 0 {}", good.replace(from, to))), 4, cause);
    }
    let pitched = format!("arg_in: 0 {good} image_access read_write\narg_out: 0 {good} image_row_pitch 8");
    assert_error(&parse_test(&pitched), 5, "can only repeat them");
    for (input, cause) in [
        (good.to_owned(), "is in or out unless"),
        (good.replace("1d", "1d_buffer") + " image_access read_write", "one image type, size and format"),
        ("buffer int[1] 1".to_owned(), "both a buffer and an image"),
    ] {
        assert_error(&parse_test(&format!("arg_in: 0 {input}\narg_out: 0 {good}")), 5, cause);
    }
}

#[test]
fn in_the_shape_of_a_file() {
    assert_error(&parse_cl("\n/*!\n[config]\n*/"), 2, "never closed");
    assert_error(&parse_cl("/*!\n[test]\nkernel_name: k\n!*/"), 2, "first section must be `[config]`");
    assert_error(&parse_cl("/*!\nname: a\n[config]\n!*/"), 2, "before the first key");
    assert_error(&parse_cl("\n\0"), 2, "NUL byte");
    for (lines, line, cause) in [
        ("", 1, "has no program"),
        ("program_source_file: missing.cl", 2, "cannot read"),
        ("program_binary_file: missing.bin", 2, "cannot read"),
        ("program_spirv_file: missing.spv", 2, "cannot read"),
        ("[program source]\n[program source]", 3, "exactly one program"),
        ("[program binary]\n", 2, "the binary is empty"),
        ("[program spirv]\n12345678", 2, "not a SPIR-V module"),
        ("[program spirv]\n07230203\nOpCapability", 4, "32-bit word in hex"),
        ("[program spirv]\n07230203\n[program unit]", 4, "only a program in OpenCL C"),
        ("spec_constant: 1 int2 1 2\n[program spirv]\n07230203", 2, "is a scalar"),
    ] {
        assert_error(&parse_program_test(format!("[config]\n{lines}")), line, cause);
    }
}

#[test]
fn every_key_in_the_wrong_section() {
    let anywhere = ["kernel_name", "dimensions", "global_size", "local_size", "global_offset", "group_count"];
    for name in Key::names().filter(|name| !anywhere.contains(name)) {
        if ["arg_in", "arg_out", "launch_count", "expect_error"].contains(&name) {
            assert_error(&parse_config(&format!("{name}: 1")), 2, "belongs in [test] or [launch]");
        } else {
            assert_error(&parse_test(&format!("[launch]\n{name}: 1")), 5, &format!("`{name}` belongs in ["));
        }
    }
}

#[test]
fn all_of_a_files_errors_are_rendered() {
    let parsed = parse_config(
        "clc_version_min: 20\nclc_version_max: 12\nkernel_name: k\n\n[test]\nname: première\n\
         arg_ouf: 0 buffer int[1] 1\narg_in: 1 buffer flaot[1] 1\n\
         arg_in: 2 buffer float[3] 1 2 \\\n\t3,5\narg_in: 3 char 300\n\
         arg_in: 4 buffer int[2] 1 2\narg_out: 4 buffer int[3] repeat 0\n[tset]\nanything",
    );
    insta::assert_snapshot!(render("folder/a.cl", &parsed.text, &parsed.diagnostics));
}
