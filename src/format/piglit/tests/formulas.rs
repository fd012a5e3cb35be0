//! Values that nobody types: formulas, files, twins and blanks; and the tolerances that go with them.

use std::fs;

use super::*;
use crate::device::FpCapability;
use crate::format::fill_blanks;
use crate::plan::{Check, Expected, Requirement, Rule};
use crate::value::FloatFormat;

const KERNEL: &str = "kernel void k(global int *out, global int *in, int step) {}";

/// Its `lines` start on line 3.
fn file(lines: &str) -> String {
    format!("/*! [config]\n[test]\n{lines}\n!*/ {KERNEL}")
}

fn expected(plan: &Plan) -> &Expected {
    let Check::Values(expected) = &plan.cases[0].steps().unwrap().expectations[0].check else { panic!() };
    expected
}

fn values(plan: &Plan) -> Vec<u64> {
    expected(plan).data.iter().map(|(_, bits)| bits).collect()
}

#[test]
fn a_formula_reads_inputs_by_name_and_number_in_any_order() {
    let lines = "arg_out: out buffer int[] =in*arg2 + i\narg_in: in buffer int[] 1 2 3\narg_in: step int 1<<2\nglobal_size: 3";
    assert_eq!(values(&plan(parse_cl(&file(lines)))), [4, 9, 14]);
}

#[test]
fn empty_brackets_count_the_list_then_the_input_then_the_range() {
    let count = |lines| expected(&plan(parse_cl(&file(&format!("global_size: 5\n{lines}"))))).data.count;
    assert_eq!(count("arg_out: 0 buffer int2[] 1 2 3 4"), 2);
    assert_eq!(count("arg_in: 0 buffer long[] 1 2 3\narg_out: 0 buffer int[] repeat 7"), 6);
    assert_eq!(count("arg_out: 0 buffer int[] = i"), 5);
    assert_error(&parse_cl(&file("arg_out: 0 buffer int[] = i")), 3, "needs a `global_size`");
    assert_error(&parse_cl(&file("arg_out: 0 buffer int2[] 1 2 3")), 3, "4 wanted, 3 given");
}

#[test]
fn a_fraction_of_a_ulp_counts_from_the_unrounded_value() {
    // A third lies a third of a ULP below its nearest float.
    let accepts = |tolerance: &str, steps: i32| {
        let plan =
            plan(parse_cl(&file(&format!("arg_out: 0 buffer float[1] = 1.0/3 tolerance {tolerance}"))));
        let nearest = values(&plan)[0];
        expected(&plan).accepts(
            0,
            crate::value::Scalar::Float,
            nearest,
            nearest.wrapping_add_signed(steps.into()),
        )
    };
    assert_eq!([-3, -2, 2, 3].map(|steps| accepts("2.5 ulp", steps)), [false, true, true, false]);
    assert_eq!([-1, 0, 1].map(|steps| accepts("0.7 ulp", steps)), [true, true, false]);
    assert_eq!([100, 120].map(|steps| accepts("0.001%", steps)), [true, false]);
    assert_eq!([100, 120].map(|steps| accepts("1e-5 relative", steps)), [true, false]);
    assert_eq!(
        expected(&plan(parse_cl(&file("arg_out: 0 buffer int[1] 50 tolerance 2 %")))).rule,
        Rule::Percent(2.0)
    );
}

#[test]
fn subnormals_need_a_device_that_has_them() {
    let plan = plan(parse_cl(&file("arg_out: 0 buffer float[1] = exp(-100)")));
    assert!(matches!(
        plan.cases[0].requirements[..],
        [Requirement::Fp(FloatFormat::Float, FpCapability::Denorm)]
    ));
}

#[test]
fn mistakes_have_their_line_and_a_suggestion() {
    let table = [
        ("arg_out: outt buffer int[1] 1", "unknown parameter `outt`", "did you mean `out`"),
        ("arg_out: 0 buffer float[1] = sqr(2)", "unknown function `sqr`", "did you mean `sqrt`"),
        (
            "arg_out: 0 buffer int[1] = inn\narg_in: in buffer int[] 1",
            "unknown name `inn`",
            "did you mean `in`",
        ),
        ("arg_out: 0 buffer int[1] ?", "still `?`", "clcheck bless"),
        ("arg_out: 0 buffer int[2] 1 ?", "still `?`", "clcheck bless"),
        ("arg_out: 0 buffer int[1] same_as variant plain", "unknown variant", "build_variant: plain"),
        ("arg_out: 0 buffer int[1] same_as plain", "unknown way to compare", "kernel, variant"),
        ("arg_out: 0 buffer int[1] same_as kernel k\nkernel_name: k", "agree with itself", ""),
        ("arg_out: 0 buffer uchar[1] same_as kernel other tolerance 255", "checks no result", ""),
        ("arg_out: 0 buffer int[1000000000] = i", "past its limit of 256 MiB", ""),
        ("arg_out: 0 buffer int[1] file nowhere.bin", "cannot read", ""),
    ];
    for (lines, cause, help) in table {
        let parsed = parse_cl(&file(lines));
        assert_error(&parsed, 3, cause);
        assert!(parsed.diagnostics[0].help.as_deref().unwrap_or_default().contains(help), "{lines}");
    }
}

#[test]
fn a_data_file_is_read_as_people_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str, contents: &[u8]| {
        fs::write(folder.path().join(name), contents).unwrap();
        let test = file(&format!("arg_out: 0 buffer short[] file \"{name}\""));
        parse_at(&folder.path().join("a.cl"), test.as_bytes(), Strictness::Normal)
    };
    let clean: [(&str, &[u8]); 5] = [
        ("a b.bin", &[1, 0, 2, 0, 3, 0, 4, 0]),
        ("a.txt", b"# made by a script\n1 2\n\n3\t4"),
        ("a.CSV", b"\xef\xbb\xbfx,y\r\n1,2\r\n,\r\n\"3\",\"4\"\r\n"),
        ("a.csv", b"x;y\n1;2\n3;4;\n"),
        ("a.txt", b"1, 2, 3,\n0x4"),
    ];
    for (name, contents) in clean {
        assert_eq!(values(&plan(read(name, contents))), [1, 2, 3, 4], "{name}");
    }
    let unclear: [(&str, &[u8], &str); 7] = [
        ("a.csv", b"1,5;2,5", "line 1 has commas beside"),
        ("a.csv", b"1\n\"2,5\"", "line 2 has commas beside"),
        ("a.txt", b"1\nx", "on line 2, `x` is not a valid short"),
        ("a.txt", b"010", "octal"),
        ("a.txt", b"70000", "does not fit"),
        ("a.txt", b"header", "no numbers"),
        ("a.bin", b"123", "takes 4 bytes, and this file gives 3"),
    ];
    for (name, contents, cause) in unclear {
        assert_error(&read(name, contents), 3, cause);
    }
}

#[test]
fn filling_blanks_leaves_every_other_byte() {
    let text = file("name: why?\narg_out: 0 buffer int[2] 1 ? # \u{e9}?\narg_out: 1 buffer bytes[2] ?")
        .replace('\n', "\r\n");
    let original = [b"\xef\xbb\xbf// \xff?\r\n", text.as_bytes()].concat();
    let parsed = parse_at(Path::new("/a.cl"), &original, Strictness::Blessing);
    let results =
        [(&parsed.blanks[0], &[1, 0, 0, 0, 254, 255, 255, 255][..]), (&parsed.blanks[1], &[10, 11][..])];
    let note = "# blessed on a  / b\r\n";
    let filled = text
        .replace("1 ? #", "1 -2 #")
        .replace("[2] ?", "[2] 0a 0b")
        .replace("arg_out", &format!("{note}arg_out"));
    let test = fill_blanks(&original, &results, "a */ b").unwrap().test;
    assert_eq!(test, [b"\xef\xbb\xbf// \xff?\r\n", filled.as_bytes()].concat());
}

#[test]
fn empty_brackets_take_in_every_input_that_a_formula_names() {
    let lines = "global_size: 2\narg_in: in buffer int[] 1 2 3\narg_out: out buffer int[] =";
    assert_eq!(values(&plan(parse_cl(&file(&format!("{lines} in + 1"))))), [2, 3, 4]);
    assert_eq!(values(&plan(parse_cl(&file(&format!("{lines} in[i + 1]"))))), [2, 3]);
}

#[test]
fn what_would_check_less_than_it_says_is_an_error() {
    for (lines, cause) in [
        ("arg_out: 0 buffer int[] i*2", "it has no `i`"),
        ("arg_out: 0 buffer float[1] = inf - inf exact", "whose bits are the device's choice"),
        ("arg_out: 0 buffer int[1] same_as kernel other\nexpect_test_fail: true", "needs listed values"),
        ("param: WIDHT 1 2\narg_out: 0 buffer int[1] 1", "uses this parameter"),
    ] {
        assert_error(&parse_cl(&file(lines)), 3, cause);
    }
    assert_error(&parse_config("build_variant: v -DBAD"), 2, "no test uses the variant");
    assert_error(&parse_config("reject_build_log: \"bad\""), 2, "the quotes would be part");
    for (source, cause) in [
        ("int a; // expected error {{x}}", "would check nothing"),
        ("int a; // expect-warning {{x}}", "would check nothing"),
        ("int a; // expected-warning {{x}} {{y}}", "a second text"),
        ("int a; // expected-no-warning@+20 {{x}}", "a line of the source"),
        ("int a; // expected-no-warning {{x}}\n#line 100", "has `#line`"),
    ] {
        assert_error(&parse_cl(source), 1, cause);
    }
    plan(parse_cl("int a; // we expect warning free code, and the expected error is 0"));
}
