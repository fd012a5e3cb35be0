//! Tests of the Piglit front end, by feature, and the helpers that they share.

mod arguments;
mod errors;
mod files;
mod formulas;
mod keys;
mod parameters;
mod robustness;
mod slips;

use std::path::Path;

use crate::format::{Format, Parsed, Severity, Strictness, TestLocation, load, render};
use crate::plan::{Case, Plan};

fn parse_at(path: &Path, bytes: &[u8], strictness: Strictness) -> Parsed {
    let origin = TestLocation {
        path,
        suite_root: Path::new("/suite"),
        paired_program: None,
        calculator: crate::source::calculate,
    };
    load::parse(Format::of(path).unwrap(), bytes.to_vec(), origin, strictness)
}

fn parse_cl(text: &str) -> Parsed {
    parse_at(Path::new("/suite/folder/a.cl"), text.as_bytes(), Strictness::Normal)
}

fn parse_program_test(text: impl AsRef<[u8]>) -> Parsed {
    parse_at(Path::new("/suite/folder/a.program_test"), text.as_ref(), Strictness::Normal)
}

/// A `.cl` file whose `lines` follow `[config]`, from line 2.
fn parse_config(lines: &str) -> Parsed {
    parse_cl(&format!("/*! [config]\n{lines}\n!*/ int code;"))
}

/// A `.cl` file whose `lines` are in a test, from line 4.
fn parse_test(lines: &str) -> Parsed {
    parse_config(&format!("kernel_name: k\n[test]\n{lines}"))
}

#[track_caller]
fn plan(parsed: Parsed) -> Plan {
    let Parsed { plan, text, diagnostics, .. } = parsed;
    plan.unwrap_or_else(|_| panic!("{}", render("a", &text, &diagnostics)))
}

/// The case of a test with these `lines`, which need not check a result.
#[track_caller]
fn case(lines: &str) -> Case {
    let check = if lines.contains("expect_printf") || lines.contains("arg_out") {
        ""
    } else {
        "expect_printf: \"\"\n"
    };
    plan(parse_test(&format!("{check}{lines}"))).cases.remove(0)
}

fn names(plan: &Plan) -> Vec<&str> {
    plan.cases.iter().map(|case| case.name.as_str()).collect()
}

fn warnings(parsed: &Parsed) -> Vec<&str> {
    let warnings = parsed.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning);
    warnings.map(|warning| warning.message.as_str()).collect()
}

/// Asserts that there is just one error, and that it is on `line` and names `cause`.
#[track_caller]
fn assert_error(parsed: &Parsed, line: usize, cause: &str) {
    let found = parsed.first_error().filter(|_| parsed.errors().count() == 1 && parsed.plan.is_err());
    assert!(
        found.is_some_and(|(at, message)| at.0 == line && message.contains(cause)),
        "expected `{cause}` on line {line}, and no other error:\n{}",
        render("a", &parsed.text, parsed.errors().take(3))
    );
}
