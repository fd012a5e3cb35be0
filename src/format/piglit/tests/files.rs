//! Blocks, lines, sections, and the places that a program can come from.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::plan::Code;

fn code(parsed: Parsed) -> Code {
    plan(parsed).programs.remove(0).recipe.code
}

fn sources(code: &Code) -> Vec<(&str, usize)> {
    code.sources().iter().map(|source| (&*source.text, source.lines_before)).collect()
}

#[test]
fn the_block_is_found_among_other_comments() {
    let block = "/*!\n[config]\nkernel_name: k\n[ test ] # the one\nname: a\n!*/";
    for comment in ["", "/* plain */", "/*! \\brief Doxygen\n[in]\n*/", "/*!*/", "// /*!\n", "/* Hi!*/"] {
        let text = format!("{comment}{block}{comment} int code;");
        let plan = plan(parse_cl(&text));
        assert_eq!(names(&plan), ["a"], "{comment}");
        assert_eq!(sources(&plan.programs[0].recipe.code), [(text.as_str(), 0)]);
    }
}

#[test]
fn a_file_without_tests_is_one_build() {
    for text in ["kernel void k(void) {}", "/*! Doxygen */ #define A", "/*! [config] !*/ int code;"] {
        let plan = plan(parse_cl(text));
        assert_eq!((names(&plan), plan.cases[0].steps().is_none()), (vec!["build"], true));
    }
}

#[test]
fn comment_marks_in_a_block_do_not_reach_the_compiler() {
    assert_eq!(sources(&code(parse_cl("/*! [config]\nname: a*/b\n!*/ int x;"))), [("/*!\n\n!*/ int x;", 0)]);
}

#[test]
fn continued_lines() {
    for (lines, name) in [
        ("name : a \\\nb", "a b"),
        ("name:a\\ # why\n\tb\\  \nc", "a bc"),
        ("name: a \\\n\ndimensions: 1", "a"),
        ("name: a \\\n# the end\ndimensions: 1", "a"),
        ("name: a # not continued \\\ndimensions: 1", "a"),
    ] {
        assert_eq!(case(lines).name.as_str(), name, "{lines}");
    }
}

#[test]
fn doubtful_files_get_a_warning() {
    let output = "arg_out: 0 buffer int[1] 0";
    for (parsed, cause) in [
        (parse_test("arg_out: 0 buffer char[3] 256 -129 999"), "does not fit char, and wraps to 0"),
        (parse_test(&format!("name: a\nname: b\n{output}")), "given twice"),
        (parse_test(""), "checks no result"),
        (parse_cl("/*! Mind this!*/ int code;"), "no section line"),
    ] {
        assert!(parsed.plan.is_ok());
        assert!(matches!(warnings(&parsed)[..], [only] if only.contains(cause)), "{:?}", warnings(&parsed));
    }
    assert!(parse_test("arg_out: 0 buffer char[2] 255 -128").diagnostics.is_empty());
}

#[test]
fn a_source_section_runs_to_the_next_one_untouched() {
    let text = "[config]\n[program source]\n#define A \\\n[i]\n[test]\nkernel_name: k";
    assert_eq!(sources(&code(parse_program_test(text))), [("#define A \\\n[i]\n", 2)]);
}

#[test]
fn a_binary_section_keeps_every_byte_and_the_line_numbers() {
    let plan =
        plan(parse_program_test(b"[config]\n[program binary] # raw\n\0\xff\r\n#\n[test]\nkernel_name: k"));
    assert!(matches!(&plan.programs[0].recipe.code, Code::Binary(bytes) if **bytes == *b"\0\xff\r\n#\n"));
    assert_eq!(plan.cases[0].line.0, 5);
}

#[test]
fn linked_sections() {
    let code = code(parse_program_test(
        "[config]\nlink_options: -x\n[program library]\nl\n[program header a/b.h]\nh\n[program unit]\nu\n[program source]\nm",
    ));
    assert_eq!(sources(&code), [("m", 9), ("u\n", 7), ("l\n", 3), ("h\n", 5)]);
    let Code::Linked(linkage) = code else { panic!("not linked") };
    assert_eq!((&*linkage.options, &*linkage.headers[0].name, linkage.libraries.len()), ("-x", "a/b.h", 1));
}

#[test]
fn spirv_words_and_constants() {
    let text = "[config]\nspec_constant: 3 short -2\nspec_constant: 4 float 1\n[program spirv]\n0x07230203 # magic\n1f";
    let Code::Spirv { module, constants } = code(parse_program_test(text)) else { panic!("not SPIR-V") };
    assert_eq!(*module, [3, 2, 0x23, 7, 0x1f, 0, 0, 0]);
    let constants: Vec<_> = constants.into_iter().map(|it| (it.id, it.value)).collect();
    assert_eq!(constants, [(3, vec![254, 255]), (4, vec![0, 0, 0x80, 0x3f])]);
}

#[test]
fn named_files_are_read_from_the_tests_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    fs::write(path("sub/s"), "s\r\n").unwrap();
    fs::write(path("m"), [3, 2, 0x23, 7]).unwrap();
    let parse = |lines: &str| {
        parse_at(&path("a.program_test"), format!("[config]\n{lines}").as_bytes(), Strictness::Normal)
    };

    assert!(matches!(code(parse("program_binary_file: sub/s")), Code::Binary(bytes) if *bytes == *b"s\r\n"));
    assert!(matches!(code(parse("program_spirv_file: m")), Code::Spirv { .. }));
    let linked =
        code(parse("program_source_file: sub/s\nunit_file: sub/s\nlibrary_file: sub/s\nheader_file: sub/s"));
    assert_eq!(sources(&linked), [("s\n", 0); 4]);

    let before = parse("program_source_file: sub/s");
    fs::write(path("sub/s"), "changed").unwrap();
    assert_ne!(before.digest, parse("program_source_file: sub/s").digest);
    let folders = plan(before).programs.remove(0).recipe.include_folders;
    assert_eq!(folders, [path("sub"), path(""), PathBuf::from("/suite")]);
}
