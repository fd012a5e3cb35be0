//! Suites and paths in one run.

use crate::harness::{Driver, Sandbox};
use crate::samples;

#[test]
fn suites_and_paths_share_a_record_a_baseline_and_a_report() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox
        .write("a.cl", samples::file("fail"))
        .write("fails.txt", "a::fail 0,Fail\nbuiltins/integer/popcount::int,Fail\n");
    let filter = "^arithmetic/uchar::pos/pos$|/popcount::int$|^a::";
    let run =
        sandbox.run(&["--suite", "language,builtins", "a.cl", "--filter", filter, "--baseline", "fails.txt"]);
    run.gives("pass fail pass").exits(1).says("1 known, 0 new, 0 changed, 1 fixed");
    let junit = sandbox.read("out/junit.xml");
    assert!(
        ["arithmetic.uchar", "builtins.integer.popcount", "\"a\""].iter().all(|class| junit.contains(class))
    );

    let rerun = run.text.lines().find_map(|line| line.trim().strip_prefix("rerun: ")).unwrap();
    let again = sandbox.program("sh").args(["-c", rerun]).output().unwrap();
    assert!(String::from_utf8_lossy(&again.stdout).contains("1 case: 1 pass"), "{rerun}");
    assert_eq!(
        sandbox.clcheck(&["list", "--rerun-failed", "out"]).stdout,
        "builtins/integer/popcount::int\n"
    );
}

#[test]
fn runner_toml_names_suites_and_a_flag_replaces_them() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a.cl", samples::file("pass")).write("runner.toml", "paths = ['t']\nsuite = 'builtins'");
    let listed = |flags: &[&str]| {
        sandbox.clcheck(&[&["list", "--filter", "^a::|/sin::float$|uchar::pos/pos$"], flags].concat())
    };
    assert_eq!(listed(&[]).stdout, "a::pass 0\nbuiltins/math/sin::float\n");
    assert_eq!(listed(&["t"]).stdout, "a::pass 0\n");
    assert_eq!(listed(&["--suite", "all"]).stdout, "arithmetic/uchar::pos/pos\nbuiltins/math/sin::float\n");
    sandbox.write("t/builtins/math/sin.cl", samples::file("pass"));
    assert!(listed(&[]).stderr.contains("which one of clcheck's own tests has too"));
}
