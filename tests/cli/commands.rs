//! Ids, selection, configuration, exit statuses and reports, as a user meets them.

use std::os::unix::fs::symlink;

use crate::harness::{Finished, Sandbox, installed};
use crate::samples;

fn ids(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Vec<String> {
    let listed = Finished::from(
        sandbox.command(&[&["list"], arguments].concat()).current_dir(sandbox.path(folder)).output().unwrap(),
    );
    assert_eq!(listed.status, 0, "{listed:?}");
    listed.stdout.lines().map(str::to_owned).collect()
}

fn without_driver() -> Sandbox {
    let sandbox = Sandbox::new();
    let empty = sandbox.write("no-vendors/.keep", "").path("no-vendors");
    sandbox.with_env("OCL_ICD_VENDORS", empty).with_env("OCL_ICD_FILENAMES", "")
}

#[test]
fn an_id_is_the_same_however_the_file_is_reached() {
    let sandbox = without_driver();
    sandbox.write("runner.toml", "paths = ['cl']").write("cl/group/a.b.cl", samples::file("pass"));
    for (folder, path) in [
        ("", "cl"),
        ("", "cl/group/a.b.cl"),
        ("cl/group", "a.b.cl"),
        ("cl/group", ".."),
        ("no-vendors", "../cl/group"),
    ] {
        assert_eq!(ids(&sandbox, folder, &[path]), ["group/a.b::pass 0"]);
    }
    assert_eq!(ids(&sandbox, "cl/group", &[]), ["group/a.b::pass 0"]);

    std::fs::remove_file(sandbox.path("runner.toml")).unwrap();
    assert_eq!(ids(&sandbox, "", &["."]), ids(&sandbox, "cl/group", &["a.b.cl"]));
}

#[test]
fn ids_that_would_collide_are_told_apart() {
    let sandbox = without_driver();
    for suite in ["one", "two"] {
        sandbox
            .write(&format!("{suite}/runner.toml"), "")
            .write(&format!("{suite}/a.cl"), "kernel void k(void) {}");
    }
    sandbox
        .write("one/a.program_test", "[config]\nprogram_source_file: b.cl")
        .write("one/b.cl", "kernel void k(void) {}");
    assert_eq!(ids(&sandbox, "", &["."]), ["one/a::build", "one/a.program_test::build", "two/a::build"]);
}

#[test]
fn link_loops_and_repeated_paths_give_each_file_once() {
    let sandbox = without_driver();
    sandbox
        .write("suite/inner/a.cl", "kernel void k(void) {}")
        .write("elsewhere/b.cl", "kernel void k(void) {}");
    for (target, link) in [
        ("..", "suite/inner/up"),
        ("inner", "suite/alias"),
        ("self", "suite/self"),
        ("../elsewhere", "suite/linked"),
    ] {
        symlink(target, sandbox.path(link)).unwrap();
    }
    let listed = ids(&sandbox, "", &["suite", "suite/inner/a.cl", "./suite/"]);
    assert_eq!(listed, ["suite/inner/a::build", "suite/linked/b::build"]);
}

#[test]
fn a_file_that_cannot_be_read_is_invalid() {
    let sandbox = Sandbox::new();
    sandbox.write("suite/good.cl", samples::file("pass"));
    symlink("nowhere", sandbox.path("suite/broken.cl")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, sandbox.path("suite/pipe.cl"), rustix::fs::Mode::RWXU).unwrap();
    std::fs::File::create(sandbox.path("suite/vast.cl")).unwrap().set_len(1 << 40).unwrap();
    let run = sandbox.run(&["suite"]);
    run.gives("pass invalid invalid invalid")
        .exits(1)
        .says("cannot read suite/broken.cl")
        .says("not a regular file")
        .says("limit of 64 MiB");
    assert_eq!(sandbox.clcheck(&["list", "suite"]).status, 1);
    assert_eq!(sandbox.clcheck(&["check", "suite"]).status, 1);
}

#[test]
fn filters_and_the_language_version_select_cases() {
    let sandbox = without_driver();
    sandbox
        .write("a.cl", samples::file("pass fail pass"))
        .write("b.cl", "/*!\n[config]\nclc_version_min: 20\n!*/ kernel void k(void) {}");
    assert_eq!(
        ids(&sandbox, "", &[".", "--filter", "pass", "--filter", "^b", "--exclude", "0$"]),
        ["a::pass 2", "b::build"]
    );
    assert_eq!(ids(&sandbox, "", &[".", "--clc-version", "1.2"]).len(), 3);
    sandbox.write("runner.toml", "filter = ['fail']");
    assert_eq!(ids(&sandbox, "", &["."]), ["a::fail 1"]);
    assert_eq!(ids(&sandbox, "", &[".", "--filter", "build"]), ["b::build"]);
}

#[test]
fn with_no_paths_the_bundled_suite_is_used() {
    let sandbox = without_driver();
    let cache = sandbox.path("cache");
    let sandbox = sandbox.with_env("XDG_CACHE_HOME", cache);
    let own = crate::harness::project("tests/cl");
    assert_eq!(ids(&sandbox, "", &[]), ids(&sandbox, "", &[own.to_str().unwrap()]));
}

#[test]
fn nothing_ends_green_without_a_pass() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.cl", samples::file("pass"))
        .write("skip.cl", "/*!\n[config]\ndevice_regex: ^$\n!*/ kernel void k(void) {}")
        .write("notes.txt", "");
    sandbox
        .run(&["skip.cl"])
        .gives("skip")
        .exits(3)
        .says("every case was skipped")
        .says("1  needs a device whose name");
    sandbox.run(&["a.cl", "--filter", "no such case"]).exits(3).says("no case is selected");
    sandbox.run(&["no-such-folder"]).exits(2).says("cannot find no-such-folder");
    sandbox.run(&["notes.txt"]).exits(2).says("is not a test");
    sandbox.run(&["a.cl", "--device", "no such device"]).exits(3).says("no device matches").says("device 0:");
    sandbox.run(&["a.cl", "--timeout=-1"]).exits(2);
    sandbox.run(&["a.cl", "--platform", "0"]).exits(0).says("Device  ");
    sandbox.with_env("OPENCL_DYLIB_PATH", "/no/such.so").run(&["a.cl"]).exits(3).says("OPENCL_DYLIB_PATH");
}

#[test]
fn without_a_driver_it_says_how_to_get_one() {
    let sandbox = without_driver();
    sandbox.run_file("a.cl", samples::file("pass")).exits(3).says("pocl-opencl-icd");
    assert_eq!(sandbox.clcheck(&["devices"]).status, 3);
    assert_eq!(sandbox.clcheck(&["check", "a.cl"]).status, 0);
}

#[test]
fn runner_toml_reaches_the_driver_and_a_flag_beats_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", "kernel void k(global int *out) { *out = NEEDED; }");
    sandbox.write("runner.toml", "paths = ['a.cl']\nbuild_options = '-D NEEDED=1'\njunit = 'reports/j.xml'");
    sandbox.run(&[]).gives("pass");
    assert!(sandbox.read("reports/j.xml").contains("name=\"build\""));
    sandbox.run(&["--build-options", "-w"]).gives("fail");
    sandbox
        .write("other.toml", "[env]\nOPENCL_DYLIB_PATH = '/no/such.so'")
        .run(&["a.cl", "--config", "other.toml"])
        .exits(3);
    sandbox
        .write("runner.toml", "jobs = 1\ntimout = 5")
        .run(&["a.cl"])
        .exits(2)
        .says("runner.toml:2:1")
        .says("did you mean `timeout`?");
}

#[test]
fn a_failure_explains_itself_and_its_command_reruns_it_alone() {
    let sandbox = Sandbox::new();
    let test = "/*!\n[config]\nkernel_name: twice\n[test]\nname: it's <$(x)> ]]> a*/b\nglobal_size: 2 0 0\n\
                arg_in: 1 buffer float2[2] 1 2 3 4\narg_out: 0 buffer float2[2] 2 4 6 8.000002 tolerance 1 ulp\n\
                [test]\narg_in: 1 buffer float2[1] 1 2\narg_out: 0 buffer float2[1] 2 4\n!*/\n\
                kernel void twice(global float2 *out, global float2 *in) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }";
    let run = sandbox.run_file("my tests/é.cl", test);
    run.gives("fail pass").says(
        "FAIL my tests/é::it's <$(x)> ]]> a*/b
  my tests/é.cl:8: kernel `twice`, argument 0: 1 of 2 float2 elements differs
    out[1].y: expected 8.000002 (0x41000002), got 8.0 (0x41000000), 2 ulp apart
        from argument 1 = 4.0 (0x40800000)
    each value must be within 1 ulp",
    );
    let command = run.text.lines().find_map(|line| line.strip_prefix("  rerun: ")).unwrap();
    let again = Finished::from(sandbox.program("sh").args(["-c", command]).output().unwrap());
    assert!(again.status == 1 && again.stdout.contains("1 case: 1 fail"), "{again:?}");
}

#[test]
fn junit_has_a_suite_for_each_file_and_a_case_for_each_test() {
    let sandbox = Sandbox::new();
    sandbox
        .write("suite/a.cl", samples::file("fail pass"))
        .write("suite/bad.cl", "/*!\n[config]\nnope: \x1b]]>\n!*/ kernel void k(void) {}");
    sandbox
        .write(
            "suite/skip.cl",
            "/*!\n[config]\nrequire_device_extensions: cl_none\n!*/ kernel void k(void) {}",
        )
        .run(&["suite"])
        .exits(1);
    let xml = sandbox.read("out/junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase")).map(|case| {
        let verdict = case
            .first_element_child()
            .and_then(|it| Some(format!("{} {}", it.tag_name().name(), it.attribute("type")?)));
        format!(
            "{} {}: {}",
            case.parent().unwrap().attribute("name").unwrap(),
            case.attribute("name").unwrap(),
            verdict.unwrap_or_default()
        )
    });
    let expected = [
        "suite/a fail 0: failure fail",
        "suite/a pass 1: ",
        "suite/bad (invalid): error invalid",
        "suite/skip build: skipped skip",
    ];
    assert_eq!(cases.collect::<Vec<_>>(), expected);
}

#[test]
fn all_of_piglits_corpus_parses() {
    let root = format!("/usr/lib/{}-linux-gnu/piglit", std::env::consts::ARCH);
    if installed(format!("{root}/generated_tests/cl")) {
        let listed = ids(
            &without_driver(),
            "",
            &[&format!("{root}/tests/cl/program"), &format!("{root}/generated_tests/cl")],
        );
        assert!(
            listed.len() > 3900
                && listed.contains(&"tests/cl/program/execute/scalar-arithmetic-int::pos+pos".to_owned())
        );
    }
}
