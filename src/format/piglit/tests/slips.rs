//! Slips that would turn a check off, skip a file everywhere or get the driver blamed. Each is an
//! error, and the lawful spelling nearest to it is not.

use super::errors::assert_errors;
use super::*;

const TEST: &str = "[test]\narg_out: 0 buffer int[1] 1\n";

#[test]
fn tests_outside_a_block() {
    let good = format!("int code;\n/*!\n[config]\nkernel_name: k\n{TEST}!*/\n");
    for (stray, line) in [
        ("/*\n[test]\n!*/", 2),
        ("/**\n * [ Test ] # two\n */", 2),
        ("/*!\n[Config]\n[Test]\n*/", 2),
        ("/* !\n[CONFIG]\n!*/", 2),
        ("/*! \u{200b}[config]\n*/", 1),
        ("int more; /* [test] name: a */", 1),
        ("// [launch]", 1),
        ("/*\ntest:\narg_out: 0 buffer int[1] 2\n*/", 3),
        ("//! expect_build_fail: true", 1),
    ] {
        assert_error(&parse_cl(&format!("{stray}\nint code;")), line, "outside any `/*!` block");
        assert_error(&parse_cl(&format!("{good}{stray}")), 7 + line, "outside any `/*!` block");
    }
    assert_error(&parse_cl("/*! [config] kernel_name: k !*/ int code;"), 1, "its keys would be passed over");
    for prose in
        ["// The [test] above checks it.", "int a = b[test];", "/*\n# [test]\n*/", "// arg_out: the sum"]
    {
        assert_eq!(plan(parse_cl(&format!("{good}{prose}"))).cases.len(), 1, "{prose}");
    }
}

#[test]
fn tests_inside_a_program_section() {
    for stray in ["[Test]", "arg_out: 1 buffer int[1] 2", "/* [test] */"] {
        let text = format!("[config]\n[program source]\nint code;\n[program header a.h]\n{stray}\n");
        assert_error(&parse_program_test(text), 5, "inside a program's section");
    }
}

#[test]
fn empty_programs() {
    for text in ["", " \n\t", "\u{feff}\u{feff}\u{1a}", "// a\n/* b\n*/ //", "/*! [config] !*/"] {
        assert_error(&parse_cl(text), 1, "the program is empty");
    }
    assert_error(&parse_program_test("# nothing\n"), 1, "this file is empty");
    assert_error(&parse_program_test("[config]\n[program source]\n// a\n"), 2, "the program is empty");
}

#[test]
fn tests_that_check_nothing() {
    for output in [
        "int[4] repeat _",
        "int2[1] _ _",
        "int[1] repeat _ 1",
        "bytes[2] ____",
        "uchar[2] 1 2 tolerance 255",
        "char[999] series 0 1 tolerance 255",
        "float[1] 1 tolerance inf",
        "float[1] 1 tolerance 1e39",
        "float[1] 1 tolerance 99999999 ulp",
        "float[1] _ tolerance 16777216 ulp",
        "float[1] 1 tolerance 16777216 ulp\narg_in: 0 buffer float[1] 1",
    ] {
        assert_error(&parse_test(&format!("arg_out: 0 buffer {output}")), 4, "accepts any value");
    }
    assert_error(&parse_test("arg_in: 0 buffer int[1] 1"), 3, "has no `arg_out`");
    assert_error(&parse_test("expect_test_fail: true\nexpect_printf: a"), 4, "needs an `arg_out`");
    for output in [
        "int[2] repeat _ 1",
        "int[1] min|max",
        "uchar[1] 0 tolerance 254",
        "float[1] 1 tolerance 16777216 ulp",
        "int[1] _\nexpect_printf: \"\"",
        "int[1] _\n[launch]\narg_out: 0 buffer int[1] 1",
    ] {
        assert_eq!(parse_test(&format!("arg_out: 0 buffer {output}")).diagnostics, [], "{output}");
    }
}

#[test]
fn ranges_with_numbers_that_would_not_count() {
    let table = [
        ("global_size: 4 2", "has 2 dimensions, but `dimensions` is 1"),
        ("dimensions: 1\nglobal_size: 4 2 1", "has 2 dimensions"),
        ("dimensions: 2\nlocal_size: 1 1 2", "has 3 dimensions"),
        ("group_count: 1 0 2", "has 3 dimensions"),
        ("global_offset: 0 1 0", "has 2 dimensions"),
        ("dimensions: 1\nglobal_offset: 0 1", "has 2 dimensions"),
        ("dimensions: 2\nglobal_size: 4 0 0", "is 0 in dimension 2"),
        ("group_count: 0", "no work-item would run"),
    ];
    assert_errors(parse_test, 4, &table);
    let inherited =
        |config: &str, test: &str| parse_config(&format!("{config}\nkernel_name: k\n{TEST}{test}"));
    assert_error(&inherited("global_size: 4 2", ""), 2, "has 2 dimensions");
    assert_error(&inherited("dimensions: 1", "global_size: 4 2"), 6, "has 2 dimensions");
    for (config, test) in [
        ("global_size: 4 1 1\nlocal_size: 4 0 0", ""),
        ("global_size: 4 2", "dimensions: 2"),
        ("dimensions: 2\nglobal_size: 4 2", "dimensions: 1"),
        ("", "dimensions: 1\nglobal_offset: 9 8 7"),
    ] {
        assert_eq!(inherited(config, test).diagnostics, [], "{config} {test}");
    }
}

#[test]
fn values_that_would_be_lost() {
    let table = [
        ("expect_build_log: #pragma x", "`#` starts a comment"),
        ("expect_build_log: warning: #warning", "`#` starts a comment"),
        ("build_options: -DA=a#b", "`#` starts a comment"),
        ("device_regex: # gfx", "`#` starts a comment"),
        ("require_device_extensions: #cl_khr_fp64", "`#` starts a comment"),
        ("kernel_name: k\n[test]\nexpect_printf: item #1", "`#` starts a comment"),
        ("expect_build_log:", "matches the empty text"),
        ("expect_build_log: error|", "matches the empty text"),
        ("expect_build_log: (error)?.*", "matches the empty text"),
        ("build_options: -DA\nbuild_options: -DB", "the first value would be lost"),
    ];
    assert_errors(parse_config, 2, &table);
    for next in ["arg_out: 0 buffer int[1] 1", "[test]"] {
        assert_error(&parse_test(&format!("name: a \\\n{next}")), 4, "next line part of this value");
    }
    let lawful =
        "expect_build_log: ^$\nexpect_build_log: \\x23pragma # why\nbuild_options: -w #why\nname: C# too";
    assert_eq!(parse_config(lawful).diagnostics, []);
}

#[test]
fn requirements_that_no_device_meets() {
    let table = [
        ("require_device_extensions: \"cl_khr_fp64\"", "no quotes or punctuation"),
        ("require_device_extensions: cl_khr_fp64;", "no quotes or punctuation"),
        ("require_device_extensions: cl_khr_fp64 // doubles", "no quotes or punctuation"),
        ("require_device_extensions: cl_khr_fp64\u{200b}", r"`cl_khr_fp64\u{200b}`"),
        ("require_platform_extensions: \u{441}l_khr_icd", r"`\u{441}l_khr_icd`"),
        ("require_device_extensions: cl_khr_fp64 and cl_khr_fp16", "starts with `cl_`"),
        ("require_device_extensions: CL_KHR_FP64", "starts with `cl_`"),
        ("require_device_extensions: cl_khr_FP64", "in lower case"),
        ("require_device_extensions: __opencl_c_fp64", "a feature belongs in"),
        ("require_device_features: “int64”", r"`\u{201c}int64\u{201d}`"),
        ("require_device_features: cl_khr_fp64", "an extension belongs in"),
        ("require_device_features: opencl_c_fp64", "is written as"),
        ("require_device_features: FP64", "in lower case"),
        ("platform_regex: \"Portable\"", "no quotes or slashes"),
        ("platform_regex: /Portable/", "no quotes or slashes"),
        ("platform_regex: “Portable”", "typographic quotes"),
        ("platform_regex: Portable;", "no `;`"),
        ("platform_regex: Portable\u{a0}Computing", r"invisible character `\u{a0}`"),
        ("platform_regex: Intel(R) OpenCL", r"write `\(R\)`"),
        ("device_regex: gfx^9", "no text can match"),
    ];
    assert_errors(parse_config, 2, &table);
}

#[test]
fn text_that_the_driver_would_misread() {
    let table = [
        ("build_options: -DA=1\u{a0}-DB=1", r"invisible character `\u{a0}`"),
        ("build_options: \"-DA -DB\"", "no quotes around them"),
        ("link_options: -\u{441}l-denorms-are-zero", r"`\u{441}`, which is not ASCII"),
        ("build_options: -I caf\u{fffd}", "not UTF-8"),
        ("kernel_name: k\u{200b}", "invisible character"),
        ("kernel_name: k;", "no quotes or punctuation"),
        ("expect_build_log: no\u{a0}luck", "invisible character"),
    ];
    assert_errors(parse_config, 2, &table);
}

#[test]
fn an_expected_error_in_the_program_is_a_slip_and_a_label_is_not() {
    let stray = |code: &str| parse_cl(&format!("/*! [config]\n!*/ void f(void) {{\n{code}\n}}"));
    assert_eq!(
        ["// expect_error: CL_INVALID_VALUE", "expect_error: return;"].map(|it| stray(it).plan.is_ok()),
        [false, true]
    );
}
