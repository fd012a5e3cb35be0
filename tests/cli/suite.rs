//! How the bundled suite reaches its users: from the binary, unpacked, and with its baselines.
//! `scripts/check-suite` runs all of it.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::{Driver, Sandbox, project};
use crate::samples;

/// A case that is in PoCL 3.1's baseline, and one that is on its skips list.
const KNOWN_FAULTS: [&str; 2] =
    ["--filter", "^optimiser/(barrier-in-uneven-loop|endless-loop-after-printf)::"];

/// A folder with no `runner.toml`, and a cache of its own for the suite.
fn installed_on_pocl() -> Option<Sandbox> {
    let sandbox = Sandbox::on(Driver::Pocl)?;
    fs::remove_file(sandbox.path("runner.toml")).unwrap();
    let has_baseline = sandbox.clcheck(&["devices"]).stdout.contains("driver 3.1");
    assert!(has_baseline || std::env::var_os("CLCHECK_TEST_EVERYTHING").is_none(), "CI needs PoCL 3.1");
    let cache = sandbox.path("cache");
    has_baseline.then(|| sandbox.with_env("XDG_CACHE_HOME", cache))
}

#[test]
fn it_has_no_mistakes() {
    let checked =
        Sandbox::new().clcheck(&["check", "--deny-warnings", project("tests/cl").to_str().unwrap()]);
    assert_eq!(checked.status, 0, "{}", checked.stdout);
}

#[test]
fn each_program_that_must_not_build_has_one_fault_only() {
    let Some(sandbox) = crate::extensions::spirv_sandbox() else { return };
    let run =
        sandbox.run(&[project("tests/cl/must-not-build").to_str().unwrap(), "--build-options=-DREPAIRED"]);
    let built = run.exits(1).text.matches("the program built, and it must not\n  rerun").count();
    assert_eq!(built, run.cases().len(), "{}", run.text);
}

#[test]
fn every_list_is_in_use_and_gives_its_reasons() {
    let config = fs::read_to_string(project("runner.toml")).unwrap();
    let ids = Sandbox::new()
        .clcheck(&["list", "--suite", "builtins,generated,api,fuzz", project("tests/cl").to_str().unwrap()])
        .stdout
        .replace(',', "-");
    for entry in fs::read_dir(project("tests/baselines")).unwrap().map(Result::unwrap) {
        let (name, text) =
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
        assert!(config.contains(&format!("\"tests/baselines/{name}\"")), "runner.toml does not name {name}");
        for paragraph in text.split("\n\n") {
            assert!(paragraph.starts_with('#'), "{name} gives no reason for:\n{paragraph}");
        }
        let rows = text.lines().filter(|it| !it.starts_with('#') && name.ends_with("fails.txt"));
        for (row, rest) in rows.filter_map(|it| it.split_once(',')) {
            assert!(rest == "Skip" || rest.contains(",sig="), "{name} has no signature for {row}");
            let is_named =
                |id: &str| id.strip_prefix(row).is_some_and(|it| it.is_empty() || it.starts_with("::"));
            assert!(ids.lines().any(is_named), "{name} has a stale row: {row}");
        }
    }
}

#[test]
fn an_installed_binary_knows_the_faults_of_its_driver() {
    let Some(sandbox) = installed_on_pocl() else { return };
    sandbox.run(&KNOWN_FAULTS).gives("fail skip").exits(0).says("pocl-3.1-fails.txt: 1 known, 0 new");
    let update = sandbox.run(&[&KNOWN_FAULTS[..], &["--update-baseline"]].concat());
    update.exits(2).says("a bundled baseline cannot be updated");

    sandbox.write("runner.toml", "timeout = 50").run(&KNOWN_FAULTS).gives("fail skip").exits(0);
    sandbox.write("runner.toml", "baseline = 'own.txt'").write("own.txt", "");
    sandbox.run(&KNOWN_FAULTS).gives("fail skip").exits(1).says("own.txt: 0 known, 1 new");
}

#[test]
fn an_unpacked_suite_is_ready_to_run_and_keeps_its_lists_to_itself() {
    let Some(sandbox) = installed_on_pocl() else { return };
    assert_eq!(sandbox.clcheck(&["unpack", "."]).status, 0);
    sandbox
        .run(&KNOWN_FAULTS)
        .gives("fail skip")
        .exits(0)
        .says("Baseline tests/baselines/pocl-3.1-fails.txt");

    let one_file = sandbox.run(&["tests/cl/optimiser/barrier-in-uneven-loop.cl"]);
    assert!(!one_file.exits(0).says("1 known").text.contains("Stale"), "{}", one_file.text);
    let other = sandbox.run_file("other.cl", samples::file("pass"));
    assert!(!other.exits(0).text.to_lowercase().contains("baseline"), "{}", other.text);
}

#[test]
fn a_shipped_skip_leaves_a_users_case_of_that_name_alone() {
    let Some(sandbox) = installed_on_pocl() else { return };
    let name = "refuses to block on an event that has failed";
    let test = format!("/*!\n[config]\n[test]\nname: {name}\narg_out: 0 buffer int[1] 1\n!*/\n");
    sandbox
        .write("runner.toml", "")
        .write("api/own.cl", test + "kernel void k(global int *out) { *out = 2; }");
    let filter = format!("/(own|clEnqueueReadBuffer)::{name}$");
    let run = sandbox.run(&["--suite", "api", "api/own.cl", "--filter", &filter]);
    let outcome = |file: &str| &run.cases().into_iter().find(|it| it["file"] == file).unwrap()["outcome"];
    assert_eq!([outcome("api/own"), outcome("api/transfers/clEnqueueReadBuffer")], ["fail", "skip"]);
    run.exits(1);
}

#[test]
fn unpacking_replaces_nothing() {
    let sandbox = Sandbox::new();
    let unpack = |folder: &str| sandbox.clcheck(&["unpack", folder]);
    let (edited, removed) = ("new/copy/tests/cl/work-items/ids.cl", "new/copy/runner.toml");
    assert!(unpack("new/copy").stdout.starts_with("Unpacked"));
    assert!(unpack("new/copy").stdout.contains("already"));

    let original = sandbox.read(edited);
    fs::remove_file(sandbox.write(edited, "mine").path(removed)).unwrap();
    let refused = unpack("new/copy");
    assert!(refused.status == 2 && refused.stderr.contains(edited), "{refused:?}");
    assert!(sandbox.read(edited) == "mine" && !sandbox.path(removed).exists());

    fs::remove_file(sandbox.path(edited)).unwrap();
    assert_eq!(unpack("new/copy").status, 0);
    assert_eq!(sandbox.read(edited), original);

    fs::create_dir(sandbox.path("linked")).unwrap();
    symlink("../elsewhere", sandbox.path("linked/runner.toml")).unwrap();
    assert_eq!([unpack("linked").status, unpack("runner.toml").status], [2, 2]);
    assert!(!sandbox.path("elsewhere").exists());
}

#[test]
fn endless_loops_are_kept_off_gpus() {
    let endless = regex::Regex::new(r"for *\( *; *; *\)|while *\((1|true)\)").unwrap();
    let files = walkdir::WalkDir::new(project("tests/cl")).into_iter().map(Result::unwrap);
    let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
    let looping: Vec<String> = texts.filter(|text| endless.is_match(text)).collect();
    assert!(!looping.is_empty());
    for text in looping {
        assert!(text.contains("\nmay_hang: true\n"), "{text}");
    }
}
