//! A reproducer goes to outsiders, so files from outside the suite and secret values stay out of it.

use std::fs;
use std::os::unix::fs::symlink;

use super::{COULD_NOT_RUN, exits, on, one_test, reproduce};
use crate::harness::{Driver, Sandbox};

const KERNEL: &str = "kernel void k(global int *o) { *o = V; }";

fn with_private_header() -> Option<Sandbox> {
    let sandbox = on(Driver::Oclgrind)?;
    sandbox.write("suite/runner.toml", "").write("private/v.h", "#define V 1 // SECRET\n");
    Some(sandbox)
}

fn write_test(sandbox: &Sandbox, lines: &str) {
    sandbox.write("suite/a.cl", one_test("arg_out: 0 buffer int[1] 1", &format!("{lines}\n{KERNEL}")));
}

fn tells_the_secret(sandbox: &Sandbox) -> bool {
    let mut files = walkdir::WalkDir::new(sandbox.path("bug")).into_iter().flatten();
    files.any(|file| fs::read(file.path()).is_ok_and(|it| String::from_utf8_lossy(&it).contains("SECRET")))
}

/// The program is run as on another machine, where the private files are not.
#[track_caller]
fn cannot_run_elsewhere(sandbox: &Sandbox, words: &str) {
    fs::rename(sandbox.path("private"), sandbox.path("away")).unwrap();
    exits(sandbox, COULD_NOT_RUN, words);
    fs::rename(sandbox.path("away"), sandbox.path("private")).unwrap();
}

#[test]
fn a_header_from_outside_the_suite_is_named_and_not_copied() {
    let Some(sandbox) = with_private_header() else { return };
    symlink("../private/v.h", sandbox.path("suite/link.h")).unwrap();
    symlink("../private", sandbox.path("suite/linked")).unwrap();
    for (name, options) in [("../private/v.h", ""), ("link.h", ""), ("linked/v.h", ""), ("v.h", "-Iprivate")]
    {
        write_test(&sandbox, &format!("#include \"{name}\""));
        let note = reproduce(&sandbox, &["a::t", "suite", "--build-options", options]);
        assert!(
            note.contains(&format!("{name}: outside the suite")) && !tells_the_secret(&sandbox),
            "{note}"
        );
        cannot_run_elsewhere(&sandbox, &format!("this needs the header {name}"));
    }

    write_test(&sandbox, "#include \"../private/v.h\"");
    let console = sandbox.clcheck(&["repro", "a::t", "suite", "--output", "bug"]).stdout;
    assert!(
        console.contains("../private/v.h: outside the suite; its place is include/private/v.h"),
        "{console}"
    );
    assert!(reproduce(&sandbox, &["a::t", "suite"]).contains("Unlike the case, it gave `fail`"));
    sandbox.write("bug/include/private/v.h", sandbox.read("private/v.h"));
    exits(&sandbox, 0, "PASS");
    assert!(!reproduce(&sandbox, &["a::t", "suite", "--copy-outside-files"]).contains("Missing"));
    assert!(sandbox.read("bug/test.cl").contains("SECRET"));
    exits(&sandbox, 0, "PASS");
}

#[test]
fn a_binary_from_outside_the_suite_is_copied_only_on_request() {
    let Some(sandbox) = with_private_header() else { return };
    sandbox.write("suite/b.program_test", "[config]\nprogram_binary_file: ../private/v.h\n");
    let refused = sandbox.clcheck(&["repro", "b::build", "suite", "--output", "bug"]);
    assert!(refused.status == 2 && refused.stderr.contains("private/v.h, which is outside"), "{refused:?}");
    assert!(!sandbox.path("bug").exists());
    reproduce(&sandbox, &["b::build", "suite", "--copy-outside-files"]);
    assert!(tells_the_secret(&sandbox));
}

#[test]
fn an_outside_header_that_the_build_does_not_read_is_not_missed() {
    let Some(sandbox) = with_private_header() else { return };
    let absolute = sandbox.path("private/v.h");
    write_test(
        &sandbox,
        &format!("#if 0\n#include \"../private/v.h\"\n#include {absolute:?}\n#endif\n#define V 2"),
    );
    reproduce(&sandbox, &["a::t", "suite"]);
    assert!(!tells_the_secret(&sandbox));
    exits(&sandbox, 1, "argument 0 is wrong");
    sandbox.run(&["bug/test.cl"]).says("expected 1");
}

#[test]
fn a_test_in_no_suite_has_only_its_own_folder() {
    let Some(sandbox) = with_private_header() else { return };
    for marker in ["runner.toml", "suite/runner.toml"] {
        fs::remove_file(sandbox.path(marker)).unwrap();
    }
    write_test(sandbox.write("suite/own.h", ""), "#include \"own.h\"\n#include \"../private/v.h\"");
    reproduce(&sandbox, &[sandbox.clcheck(&["list", "suite"]).stdout.trim(), "suite"]);
    assert!(!tells_the_secret(&sandbox) && sandbox.path("bug/include/inner/own.h").exists());
}

#[test]
fn an_outside_source_is_neither_copied_nor_quoted_from_a_build_log() {
    let Some(sandbox) = with_private_header() else { return };
    sandbox.write("private/k.cl", "kernel void k(void) { SECRET; }\n");
    sandbox.write("suite/b.program_test", "[config]\nprogram_source_file: ../private/k.cl\n");
    write_test(&sandbox, "#include \"../private/k.cl\"");
    for id in ["a::t", "b::build"] {
        let note = reproduce(&sandbox, &[id, "suite"]);
        assert!(note.contains("k.cl: outside the suite") && !tells_the_secret(&sandbox), "{note}");
        cannot_run_elsewhere(&sandbox, "this needs");
    }
}

#[test]
fn only_a_drivers_variables_keep_their_values() {
    let Some(sandbox) = on(Driver::Pocl) else { return };
    sandbox.write(
        "runner.toml",
        "[env]\nLICENCE = \"(hidden, digest SECRET)\"\nPOCL_WORK_GROUP_METHOD = \"loops\"\n",
    );
    let note = reproduce(sandbox.write("a.cl", "kernel void k(void) {}"), &["a::build", "a.cl"]);
    assert!(
        note.contains("LICENCE") && note.contains("\nclcheck repro ") && !tells_the_secret(&sandbox),
        "{note}"
    );
    let program = sandbox.read("bug/repro.c");
    assert!(
        program.contains(r#"setenv("POCL_WORK_GROUP_METHOD", "loops""#)
            && !program.contains(r#"setenv("LICENCE"#)
    );
    exits(&sandbox, 0, "LICENCE was set");
}
