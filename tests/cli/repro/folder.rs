//! `repro` and `builtins --emit` replace their own untouched output, and nothing else.

use std::fs;
use std::os::unix::fs::symlink;

use super::one_test;
use crate::harness::Sandbox;

const REPRO: [&str; 5] = ["repro", "a::build", "a.cl", "--output", "bug"];
const EMIT: [&str; 6] = ["builtins", "popcount", "--filter", "::u?char", "--emit", "samples"];

/// With no driver, since nothing needs to run.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new().with_env("OCL_ICD_VENDORS", "absent.icd").with_env("OCL_ICD_FILENAMES", "");
    sandbox.write("a.cl", "#include \"a.h\"\nkernel void k(void) {}\n").write("a.h", "// a\n");
    sandbox
}

#[track_caller]
fn succeeds(sandbox: &Sandbox, command: &[&str]) {
    let finished = sandbox.clcheck(command);
    assert_eq!(finished.status, 0, "{finished:?}");
}

#[track_caller]
fn is_refused(sandbox: &Sandbox, command: &[&str], words: &str) {
    let contents = || {
        let entries = walkdir::WalkDir::new(sandbox.path("")).sort_by_file_name().into_iter().flatten();
        Vec::from_iter(entries.map(|entry| (fs::read(entry.path()).ok(), entry.into_path())))
    };
    let (before, refused) = (contents(), sandbox.clcheck(command));
    assert!(refused.status == 2 && refused.stderr.contains(words), "{refused:?}");
    assert!(contents() == before, "something was written");
}

#[test]
fn a_wrong_id_or_folder_is_refused_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", "kernel void k(void) {}").write("bad.cl", one_test("arg_oot: 1", ""));
    sandbox.write("mine/README.md", "mine");
    for (id, folder, status, words) in [
        ("a::absent", "bug", 3, "no case has this id"),
        ("bad::t", "bug", 2, "arg_oot"),
        ("a::build", "mine", 2, "holds other files than a reproducer"),
    ] {
        let refused = sandbox.clcheck(&["repro", id, ".", "--output", folder]);
        assert!(refused.status == status && refused.stderr.contains(words), "{refused:?}");
    }
    assert!(!sandbox.path("bug").exists() && sandbox.read("mine/README.md") == "mine");
}

#[test]
fn a_second_reproducer_replaces_only_what_is_untouched() {
    let sandbox = sandbox();
    succeeds(&sandbox, &REPRO);
    for name in ["bug/kernel.cl", "bug/include/a.h", "bug/README.md"] {
        let written = sandbox.read(name);
        is_refused(sandbox.write(name, "edited"), &REPRO, &format!("{name} has changed"));
        sandbox.write(name, written);
    }
    sandbox
        .write("bug/include/mine.h", "mine")
        .write("bug/data.bin", "mine")
        .write("a.cl", "kernel void j(void) {}");
    succeeds(&sandbox, &REPRO);
    assert!(sandbox.read("bug/kernel.cl").contains("void j") && !sandbox.path("bug/include/a.h").exists());
    assert_eq!([sandbox.read("bug/include/mine.h"), sandbox.read("bug/data.bin")], ["mine"; 2]);

    sandbox.write("mine.h", "// other").write("a.cl", "#include \"mine.h\"\nkernel void k(void) {}");
    is_refused(&sandbox, &REPRO, "bug/include/mine.h is in the way");
    fs::rename(sandbox.path("bug/include"), sandbox.path("elsewhere")).unwrap();
    symlink("../elsewhere", sandbox.path("bug/include")).unwrap();
    is_refused(&sandbox, &REPRO, "bug/include is in the way");
}

#[test]
fn a_reproducer_does_not_replace_its_own_input() {
    let sandbox = sandbox();
    succeeds(&sandbox, &REPRO);
    is_refused(
        &sandbox,
        &["repro", "bug/test::build", "bug/test.cl", "--output", "bug"],
        "bug/test.cl is an input",
    );
    sandbox.write("a.cl", "#include \"bug/include/a.h\"\nkernel void k(void) {}");
    is_refused(&sandbox, &REPRO, "bug/include/a.h is an input");
}

#[test]
fn a_folder_without_a_sound_manifest_is_left_alone() {
    let sandbox = sandbox();
    succeeds(&sandbox, &REPRO);
    let manifest = "bug/.clcheck-repro.json";
    sandbox.write(manifest, sandbox.read(manifest).replace("include/a.h", "../a.h"));
    is_refused(&sandbox, &REPRO, "is damaged");
    fs::remove_file(sandbox.path(manifest)).unwrap();
    is_refused(&sandbox, &REPRO, "delete it or name a new folder");
}

#[test]
fn emitted_tests_replace_only_what_is_untouched() {
    let (sandbox, sample) = (sandbox(), "samples/integer/popcount-uchar.cl");
    succeeds(sandbox.write("samples/mine.cl", "mine"), &EMIT);
    succeeds(sandbox.write("samples/runner.toml", "# mine"), &EMIT);
    fs::remove_file(sandbox.path("samples/integer/popcount-char.cl")).unwrap();
    is_refused(sandbox.write(sample, "edited"), &EMIT, "popcount-uchar.cl has changed");
    succeeds(&sandbox, &["builtins", "clz", "--filter", "::char", "--emit", "samples"]);
    assert_eq!(
        ["samples/mine.cl", "samples/runner.toml", sample].map(|it| sandbox.read(it)),
        ["mine", "# mine", "edited"]
    );
    fs::remove_file(sandbox.path("samples/.clcheck-emit.json")).unwrap();
    is_refused(&sandbox, &EMIT, "popcount-uchar.cl is in the way");
}
