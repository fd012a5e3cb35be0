//! Parameters, sets of types, variants, a test's facts and expected diagnostics.

use std::time::Duration;

use super::*;
use crate::plan::{BuildExpectation, BuildText, OwnDeadline, Requirement};
use crate::value::Scalar;

#[test]
fn parameters_multiply_cases_and_become_macros() {
    let plan = plan(parse_config(
        "param: OP=add,sub\nkernel_name: ${OP}_$gentype\n[test]\nname: t\ntypes: char\nwidths: 2\nparam: T int double\n\
         arg_out: 0 buffer $T$n[1] 1 2",
    ));
    assert_eq!(names(&plan)[..2], ["t char2 OP=add T=int", "t char2 OP=add T=double"]);
    let (last, options) = (&plan.cases[3], &plan.programs[3].recipe.options);
    assert!(
        options.contains("-D ugentype=uchar2") && options.ends_with("-D OP=sub -D T=double"),
        "{options}"
    );
    assert_eq!(last.steps().unwrap().procedure.launches()[0].kernel, "sub_char2");
    assert_eq!(last.steps().unwrap().procedure.objects[0].byte_size(), 16);
    assert!(last.requirements.iter().any(|it| matches!(it, Requirement::Type(Scalar::Double))));
}

#[test]
fn sets_stand_for_their_members() {
    assert_eq!(plan(parse_config("types: integers\nwidths: all")).cases.len(), 48);
    assert_eq!(names(&plan(parse_config("types: signed, float")))[3..], ["build long", "build float"]);
    assert_error(&parse_config("types: integer"), 2, "unknown scalar type");
    assert_error(&parse_config("types: floats float"), 2, "in the list already");
}

#[test]
fn an_error_behind_a_replaced_name_keeps_its_place() {
    let parsed = parse_test("param: LONGER_NAME int\narg_out: 0 buffer $LONGER_NAME[1] \\\n oops");
    assert_eq!(&parsed.text[parsed.diagnostics[0].span.clone()], "oops");
    let parsed = parse_test("param: T no_such_type_at_all\narg_out: 0 buffer $T[1] 1");
    assert_eq!(&parsed.text[parsed.diagnostics[0].span.clone()], "$T");
}

#[test]
fn too_many_combinations_are_refused_at_once() {
    let lines: String =
        (0..16).map(|at| format!("param: P{at} 0 1 2 3 4 5 6 7 8 9 a b c d e f g\n")).collect();
    assert_error(&parse_config(&lines), 1, "limit of 10000 combinations");
}

#[test]
fn a_sole_kernel_needs_no_name() {
    let with =
        |code: &str| parse_cl(&format!("/*! [config]\n[test]\narg_out: 0 buffer int[1] 1\n!*/ {code}"));
    let one =
        "// kernel void no(void);\nint f(void);\n__kernel __attribute__((x(1))) void one(global int *a) {}";
    assert_eq!(plan(with(one)).cases[0].steps().unwrap().procedure.launches()[0].kernel, "one");
    assert_error(&with(&format!("{one} kernel void two(MACRO(1)) {{}}")), 2, "no `kernel_name`");
    let hidden = parse_cl(
        "/*! [config]\n[test]\narg_out: b buffer int[1] 1\n!*/ kernel void k(MORE, global int *b) {}",
    );
    assert_error(&hidden, 3, "does not spell out");
}

#[test]
fn a_test_adds_to_the_facts_of_its_file() {
    let lines = "tags: a\ntimeout: 9\nkernel_name: k\n[test]\ntags: b, c\ntimeout: 0.5 s\nbug: https://example.org/1#note # why\nexpect_printf: x";
    let case = plan(parse_config(lines)).cases.remove(0);
    assert_eq!(
        (case.tags.join(" "), case.bugs.concat()),
        ("a b c".into(), "https://example.org/1#note".into())
    );
    assert_eq!(case.timeout, Some(OwnDeadline::Instead(Duration::from_millis(500))));
    assert_error(&parse_config("timeout: 0"), 2, "number of seconds");
    assert_error(&parse_config("tags: !slow"), 2, "a tag starts");
}

/// The lines of the checks that `log` fails. It has lost its paths.
fn failed(text: &str, log: &str) -> Vec<usize> {
    let plan = plan(parse_cl(text));
    BuildText::Log.failed(&plan.programs[0].text_checks, log).iter().map(|check| check.line.0).collect()
}

#[test]
fn a_diagnostic_counts_on_its_line_in_either_form_and_any_order() {
    let text = "int a; // expected-warning {{a (b)}}\n// expected-error-re@+1 {{no {{[0-9]{2}}} x}}\nint b; /* expected-no-warning {{}} */";
    assert_eq!(plan(parse_cl(text)).programs[0].expectation, BuildExpectation::Fails);
    assert!(failed(text, ":3:1: error: no 12 x\n:1:3: warning: is a (b)!").is_empty());
    assert!(failed(text, "warning: :1:3: a (b)\nerror: :3:1 <Spelling=:9:9>: no 12 x").is_empty());
    assert_eq!(
        failed(text, ":11:1: warning: a (b)\n:3:1: warning: no 12 x\n:2:1: warning: a (b)"),
        [1, 2, 3]
    );
    assert_eq!(failed("int a; // expected-no-diagnostics", "warning: :7:1: x"), [1]);
}

#[test]
fn a_slip_in_a_diagnostic_is_an_error_and_prose_is_not() {
    for (comment, cause) in [
        ("expected-warnign {{x}}", "unknown kind"),
        ("expected-warning {x}", "double braces"),
        ("expected-error", "double braces"),
        ("expected-error@-5 {{x}}", "after `@`"),
        ("expected-warning 2 {{x}}", "count"),
    ] {
        assert_error(&parse_cl(&format!("int a;\n// {comment}")), 2, cause);
    }
    assert!(
        plan(parse_cl("int a; // the expected-error path, and an expected-value")).programs[0]
            .text_checks
            .is_empty()
    );
}

#[test]
fn patterns_go_in_order_or_must_be_absent() {
    let text =
        "/*! [config]\nexpect_build_log: one\nexpect_build_log_next: t.o\nreject_build_log: bad\n!*/ int a;";
    assert!(failed(text, "two one two").is_empty());
    assert_eq!(failed(text, "two one bad"), [3, 4]);
    assert_error(&parse_config("expect_binary_next: x"), 2, "there is none above it");
}
