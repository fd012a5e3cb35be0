//! Several devices and configurations in one run, and settings that depend on the driver.

use std::collections::BTreeSet;
use std::fs;

use crate::harness::{Driver, Sandbox, installed, project};
use crate::samples;

pub fn pocl_and_rusticl() -> Option<Sandbox> {
    let sandbox = Sandbox::on(Driver::Rusticl).filter(|_| installed(Driver::Pocl.icd()))?;
    sandbox.write("icd/pocl.icd", fs::read(Driver::Pocl.icd()).unwrap());
    sandbox.write("icd/rusticl.icd", fs::read(Driver::Rusticl.icd()).unwrap());
    let vendors = sandbox.path("icd");
    Some(sandbox.with_env("OCL_ICD_VENDORS", vendors))
}

/// It passes unless it is built with `-DWRONG`.
const SWITCHED: &str = "/*!\n[config]\n[test]\nname: t\nkernel_name: k\narg_out: 0 buffer int[1] 1\n!*/
kernel void k(global int *out) {\n#ifdef WRONG\n*out = WRONG;\n#else\n*out = 1;\n#endif\n}\n";

fn rerun_command(text: &str) -> &str {
    text.lines().find_map(|line| line.trim().strip_prefix("rerun: ")).unwrap()
}

#[test]
fn two_drivers_disagree_on_a_real_bug() {
    let Some(sandbox) = pocl_and_rusticl() else { return };
    // Later releases of Mesa may have mended it.
    if !sandbox.clcheck(&["devices"]).stdout.contains("driver 22.3") {
        return;
    }
    sandbox.write("dir/mad.cl", fs::read(project("tests/cases/driver-bugs/mad-sat-long.cl")).unwrap());
    let run =
        sandbox.write("dir/a.cl", samples::file("pass")).run(&["dir", "--device", "pocl", "--device", "all"]);
    run.gives("pass pass pass fail")
        .exits(1)
        .says("  pocl     rusticl\n  pass     fail     dir/mad::mixed signs\n");
    run.says("pocl: gave the expected values").says("got -9223372036854775808");
    assert_eq!(sandbox.read("out/pocl/failures.csv"), "");
    assert_eq!(sandbox.read("out/rusticl/failures.csv"), "dir/mad,Fail\ndir/mad::mixed signs,Fail\n");

    let junit = sandbox.read("out/junit.xml");
    let document = roxmltree::Document::parse(&junit).unwrap();
    let values = |tag, name| -> Vec<_> {
        document
            .descendants()
            .filter(|it| it.has_tag_name(tag))
            .map(|it| it.attribute(name).unwrap())
            .collect()
    };
    assert_eq!(
        values("testsuite", "name"),
        ["pocl/dir/a", "pocl/dir/mad", "rusticl/dir/a", "rusticl/dir/mad"]
    );
    assert_eq!(BTreeSet::from_iter(values("testcase", "classname")).len(), 4);

    let again = sandbox.program("sh").args(["-c", rerun_command(&run.text)]).output().unwrap();
    assert!(String::from_utf8_lossy(&again.stdout).contains("1 case: 1 fail"), "{again:?}");

    sandbox.write(
        "runner.toml",
        "device = 'all'\n[[driver]]\nplatform = 'rusticl'\nversion = '^22'\nbaseline = 'r.txt'",
    );
    sandbox.write("r.txt", "dir/mad::mixed signs,Fail").run(&["dir"]).exits(0);
    sandbox
        .run(&["dir", "--baseline", "r.txt", "--update-baseline"])
        .exits(2)
        .says("cannot both update r.txt");
}

#[test]
fn configurations_run_in_one_go_each_with_its_own_lists() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let config =
        "[[configuration]]\nname = 'plain'\n[[configuration]]\nname = 'odd'\nbuild_options = '-DWRONG=2'\n";
    let run = sandbox.write("runner.toml", config).run_file("a.cl", SWITCHED);
    run.gives("pass fail").exits(1).says("pocl-plain  pocl-odd");
    assert!(rerun_command(&run.text).contains(" --configuration odd "), "{}", run.text);
    sandbox.unfinish().run(&["a.cl", "--resume"]).gives("pass fail").exits(1).says("resuming after 1");
    sandbox.unfinish().run(&["a.cl", "--resume", "--configuration", "odd"]).exits(2);
    sandbox.run(&["a.cl", "--configuration", "plain"]).gives("pass").exits(0);
    sandbox.run(&["a.cl", "--configuration", "even"]).exits(2).says("no configuration named `even`");

    sandbox.write("runner.toml", format!("{config}baseline = 'odd.txt'")).write("odd.txt", "a::t,Fail");
    sandbox.run(&["a.cl"]).gives("pass fail").exits(0);
}

#[test]
fn a_driver_section_applies_only_to_its_driver() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox.write("a.cl", SWITCHED).write("everything.txt", "a");
    let section = |conditions: &str| {
        let variable = "env = { POCL_EXTRA_BUILD_FLAGS = '-DWRONG=3' }";
        format!(
            "[[driver]]\nplatform = 'nvidia'\nskips = 'everything.txt'\n[[driver]]\n{conditions}\n{variable}"
        )
    };
    sandbox.write("runner.toml", section("platform = 'pocl'")).run(&["a.cl"]).gives("fail").says("got 3");
    sandbox
        .write("runner.toml", section("platform = 'pocl'\nversion = '^0\\.0$'"))
        .run(&["a.cl"])
        .gives("pass");
    sandbox
        .write("runner.toml", section("configuration = \"x\""))
        .run(&["a.cl"])
        .exits(2)
        .says("runner.toml:5");
    sandbox
        .write("runner.toml", section("verison = '1'"))
        .run(&["a.cl"])
        .exits(2)
        .says("did you mean `version`?");
}

#[test]
fn a_job_that_fell_back_to_another_driver_fails_and_leaves_nothing_green() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox.write("runner.toml", "require_driver = 'PoCL'").run_file("a.cl", samples::file("pass")).exits(0);
    let run = sandbox.write("runner.toml", "require_driver = 'rusticl'").run(&["a.cl"]);
    run.exits(3).says("the driver must match `rusticl`").says("Portable Computing Language");
    assert!(sandbox.read("out/junit.xml").contains("type=\"incomplete\""));
    assert!(!sandbox.path("out/results.csv").exists());
    assert_eq!(sandbox.clcheck(&["report", "out"]).status, 2);
}
