//! Files as people save them give the same outcomes, and what is ambiguous is named.

use crate::format::{KERNEL, configured};
use crate::harness::Sandbox;

const CONFIG: &str = "name: café\nkernel_name: one\n\n# Déjà vu.\n[test]\nname: à point\n\
                      arg_out: 0 buffer int[1] \\\n 1\n[test]\nname: trop\narg_out: 0 buffer int[1] 2\n";

/// `text`, saved in each way.
fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let units = || "\u{feff}".encode_utf16().chain(windows.encode_utf16());
    vec![
        ("plain", text.into()),
        ("crlf", windows.clone().into()),
        ("bom", format!("\u{feff}{text}").into()),
        ("utf-16le", units().flat_map(u16::to_le_bytes).collect()),
        ("utf-16be", units().flat_map(u16::to_be_bytes).collect()),
        ("latin-1-comments", text.split_inclusive('\n').flat_map(comment_in_latin_1).collect()),
        ("tabs", text.replace(": ", ":\t").replace(" = ", "\t=\t").replace('\n', "\n\t").into()),
        ("trailing-spaces", text.replace('\n', " \t \n").into()),
        ("no-final-newline", text.trim_end().into()),
        ("mes essais/à côté", text.into()),
    ]
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn comment_in_latin_1(line: &str) -> Vec<u8> {
    if line.starts_with(['#', '/']) { latin_1(line) } else { line.into() }
}

#[test]
fn an_accent_that_is_not_utf_8_changes_a_name_and_no_outcome() {
    Sandbox::new().run_file("a.cl", latin_1(&configured(CONFIG, KERNEL))).gives("pass fail").says("a::trop");
    let listed = Sandbox::new().write("a.cl", latin_1(&configured(CONFIG, KERNEL))).clcheck(&["list", "."]);
    assert_eq!(listed.stdout, "a::\u{fffd} point\na::trop\n");
}

/// Every file must have the two cases of [`CONFIG`], with their names intact.
fn run_all(extension: &str, files: &[(&str, Vec<u8>)]) {
    let sandbox = Sandbox::new();
    for (name, bytes) in files {
        sandbox.write(&format!("{name}.{extension}"), bytes);
    }
    let run = sandbox.run(&["."]);
    run.gives(&vec!["pass fail"; files.len()].join(" ")).says("mes essais/à côté::trop");
    assert!(run.cases().chunks(2).all(|pair| pair[0]["case"] == "à point"), "{}", run.text);
    assert_eq!(sandbox.clcheck(&["check", ".", "--deny-warnings"]).status, 0);
}

#[test]
fn cl_files() {
    let text = configured(CONFIG, &format!("// Écrit à la main.\n{KERNEL}"));
    let mut files = variants(&text);
    for (name, comment) in [
        ("licence", "/*\n * Copyright © Somebody!\n */\n// SPDX-License-Identifier: MIT\n"),
        ("doxygen", "/*! \\file\n * \\param\n [in]\n */\n//! One line.\n/*!< A member. */\n"),
        ("mention", "// The block starts with /*! as usual.\n"),
    ] {
        files.push((name, format!("{comment}{text}{comment}").into()));
    }
    run_all("cl", &files);
}

#[test]
fn program_test_files() {
    run_all(
        "program_test",
        &variants(&format!("# © Somebody\n[config]\n{CONFIG}[program source]\n{KERNEL}")),
    );
}

#[test]
fn sources_that_a_test_names() {
    let sandbox = Sandbox::new();
    let sources = variants(&format!("// Écrit à la main.\n{KERNEL}"));
    for (index, (name, bytes)) in sources.iter().enumerate() {
        let test = format!("[config]\nkernel_name: one\nprogram_source_file: {name}.txt\n");
        sandbox.write(&format!("{name}.txt"), bytes).write(&format!("{index}.program_test"), test);
    }
    sandbox.run(&["."]).gives(&vec!["pass"; sources.len()].join(" "));
}

#[test]
fn runner_toml() {
    let sandbox = Sandbox::new();
    sandbox.write("mes essais/a.cl", configured(CONFIG, KERNEL)).write("elsewhere.cl", KERNEL);
    for (name, bytes) in variants("# Réglages\npaths = [\"mes essais\"]\nfilter = [\"à point\"]\n") {
        let listed = sandbox.write("runner.toml", bytes).clcheck(&["list"]);
        assert_eq!(listed.stdout, "a::à point\n", "{name}: {}", listed.stderr);
    }
}

#[test]
fn what_is_ambiguous_names_its_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("arg_in: 0 float 1,5", "a comma is neither a separator nor a decimal point"),
        ("arg_out: 0 buffer float[1] 1 tolerance 0,5", "a comma is neither"),
        ("global_size: 1, 1, 1", "a comma is neither"),
        ("arg_in: 0 int \u{2212}1", "typographic minus"),
        ("arg_in: 0 float 1e\u{2013}5", "typographic minus"),
        ("kernel_name: “one”", "typographic quotes"),
        ("expect_test_fail: ‘true’", r"unknown boolean `\u{2018}true\u{2019}`"),
        ("expect_printf: “one”", "typographic quotes"),
    ] {
        sandbox.write("a.cl", configured(&format!("kernel_name: one\n[test]\n{line}"), KERNEL));
        let checked = sandbox.clcheck(&["check", "a.cl"]);
        assert!(checked.stdout.contains(cause) && checked.stdout.contains("a.cl:5:"), "{}", checked.stdout);
        assert_eq!(checked.status, 1);
    }
    for (line, cause) in [
        ("timeout = 1,5", "decimal comma"),
        ("compare = “strict”", "typographic quotes"),
        ("build_options = \"-DA\u{a0}-DB\"", r"invisible character `\u{a0}`"),
        ("build_options = \"\u{2013}w\"", "typographic minus"),
    ] {
        let listed = sandbox.write("runner.toml", line).clcheck(&["list", "."]);
        assert!(listed.status == 2 && listed.stderr.contains(cause), "{}", listed.stderr);
    }
}
