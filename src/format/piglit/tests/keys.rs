//! What each key lowers to.

use super::*;
use crate::device::Version;
use crate::format::piglit::keys::Key;
use crate::plan::{BuildExpectation, Grid, Language, LineOrder, Polarity};

#[test]
fn ranges() {
    let grid = |lines: &str| match &case(lines).steps().unwrap().procedure.launches()[0].grid {
        Grid::Items { global, local, offset } => format!("items {global:?} {local:?} {offset:?}"),
        Grid::Groups { count, local, offset } => format!("groups {count:?} {local:?} {offset:?}"),
    };
    for (lines, wanted) in [
        ("", "items [1] Some([1]) None"),
        ("dimensions: 3", "items [1, 1, 1] Some([1, 1, 1]) None"),
        ("global_size: 8 0 0\nlocal_size: NULL", "items [8] None None"),
        ("global_size: 010 0x10\ndimensions: 2\nlocal_size: 2 4 0", "items [8, 16] Some([2, 4]) None"),
        ("global_offset: 5 6 7\ndimensions: 2", "items [1, 1] Some([1, 1]) Some([5, 6])"),
        ("global_offset: null", "items [1] Some([1]) None"),
        ("group_count: 3\nlocal_size: 4", "items [12] Some([4]) None"),
        ("group_count: 3 2\ndimensions: 2", "groups [3, 2] [None, None] None"),
    ] {
        assert_eq!(grid(lines), wanted, "{lines}");
    }
}

#[test]
fn each_test_starts_from_the_configuration() {
    let plan = plan(parse_config(
        "kernel_name: a\nglobal_size: 4\nexpect_test_fail: 1\n\
         [test]\nkernel_name: b\ngroup_count: 2\nexpect_test_fail: false\narg_out: 0 buffer int[1] 0\n\
         [test]\narg_out: 0 buffer int[1] 0",
    ));
    let [first, second] = [0, 1].map(|at| plan.cases[at].steps().unwrap().procedure.launches()[0]);
    assert_eq!([&first.kernel, &second.kernel], ["b", "a"]);
    assert!(matches!(first.grid, Grid::Groups { .. }));
    assert!(matches!(&second.grid, Grid::Items { global, .. } if global == &[4]));
    let polarities = [0, 1].map(|at| plan.cases[at].steps().unwrap().expectations[0].polarity);
    assert_eq!(polarities, [Polarity::MustMatch, Polarity::MustDiffer]);
    assert_eq!(plan.programs[0].recipe.required_kernel.as_deref(), Some("a"));
}

#[test]
fn any_name_gives_a_distinct_id() {
    let tests = "[test]\nname: a/b % c: d # no\n[test]\n[test]\nname: x\n[test]\nname: x\n[test]";
    let plan = plan(parse_config(&format!("name: title\nkernel_name: k\n{tests}")));
    assert_eq!(names(&plan), ["a/b % c: d", "#1", "x", "x #2", "#2"]);
}

#[test]
fn language_versions() {
    for (lines, min, max) in [
        ("", Version::V1_0, None),
        ("clc_version_min: 11\nclc_version_max: 20", Version::V1_1, Some(Version::V2_0)),
        ("clc_version_min: 30\nclc_version_max: 0", Version::V3_0, None),
        ("clc_version_max: 1.2", Version::V1_0, Some(Version::V1_2)),
    ] {
        assert_eq!(plan(parse_config(lines)).programs[0].language, Language::Between { min, max });
    }
}

#[test]
fn requirements() {
    for (line, wanted) in [
        ("platform_regex: ^A|B", r#"[PlatformName(Pattern("^A|B"))]"#),
        (r"device_regex: gfx[\d]*", r#"[DeviceName(Pattern("gfx[\\d]*"))]"#),
        (
            "require_platform_extensions: cl_a\u{a0}cl_B",
            r#"[PlatformExtension("cl_a"), PlatformExtension("cl_B")]"#,
        ),
        ("require_device_extensions: cles_a", r#"[DeviceExtension("cles_a")]"#),
        ("require_device_features: int64 __opencl_c_fp64", r#"[Feature("int64"), Feature("fp64")]"#),
        ("need_image_support: true", "[Images]"),
        ("need_image_support: 0", "[]"),
        ("may_hang: true", "[Killable]"),
        (
            "require_fp: half denorm fma\nrequire_fp: double inf_nan",
            "[Fp(Half, Denorm), Fp(Half, Fma), Fp(Double, InfNan)]",
        ),
    ] {
        assert_eq!(format!("{:?}", plan(parse_config(line)).requirements), wanted);
    }
}

#[test]
fn keys_of_the_build() {
    let lines = "build_options: -D A=1 \\\n -w\nexpect_build_fail: true\nkernel_name: NULL\n\
                 binary_round_trip: 1\nexpect_build_log: a+\nexpect_build_log: b";
    let program = plan(parse_config(lines)).programs.remove(0);
    assert_eq!(program.recipe.options, "-D A=1  -w");
    assert_eq!(program.expectation, BuildExpectation::Fails);
    assert!(program.recipe.round_trip && program.recipe.required_kernel.is_none());
    let patterns: Vec<_> =
        program.text_checks.iter().map(|it| format!("{} {}", it.line, it.pattern)).collect();
    assert_eq!(patterns, ["7 a+", "8 b"]);
}

#[test]
fn printed_output() {
    let printed = case("expect_printf: a \"b\"\nexpect_printf:\nexpect_printf: \"\\x23\\t\\\\\\\"\"")
        .steps()
        .unwrap()
        .printed
        .clone()
        .unwrap();
    assert_eq!((&printed.texts[0][..], printed.order), (&b"a \"b\"\n\n#\t\\\""[..], LineOrder::AsWritten));
    assert_eq!(
        case("expect_printf: a\nprintf_order: any").steps().unwrap().printed.clone().unwrap().order,
        LineOrder::Any
    );
}

#[test]
fn a_type_list_gives_a_case_for_each_and_shares_programs() {
    let tests = "[test]\nname: a\n[test]\nname: b\ntypes: half int\n[test]\nwidths: 16";
    let plan = plan(parse_config(&format!("kernel_name: k\ntypes: int\nwidths: 1 3\n{tests}")));
    assert_eq!(names(&plan), ["a int", "a int3", "b half", "b half3", "b int", "b int3", "int16"]);
    assert_eq!(plan.cases.iter().map(|case| case.programs[0].0).collect::<Vec<_>>(), [0, 1, 2, 3, 0, 1, 4]);
    assert_eq!(
        plan.programs[3].recipe.options.trim(),
        "-D gentype=half3 -D sgentype=half -D ugentype=ushort3 -D sugentype=ushort -D GENTYPE_WIDTH=3"
    );
    assert_eq!(format!("{:?}", plan.cases[3].requirements), "[Type(Half)]");
}

#[test]
fn the_reference_names_every_key() {
    let page = include_str!("../../../../docs/reference/format.md");
    for name in Key::names() {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}
