//! A baseline that clcheck wrote excuses one failure of a case, and the skips that it lists.

use crate::builtins::{in_function, spoilt};
use crate::harness::{Driver, Sandbox};
use crate::samples::{self, one_test};

const JUDGE: [&str; 3] = [".", "--baseline", "fails.txt"];
const UPDATE: [&str; 4] = [".", "--baseline", "fails.txt", "--update-baseline"];

#[test]
fn another_failure_or_more_of_it_is_changed() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let writing = |body: &str| {
        let source = format!("kernel void k(global int *o) {{ {body} }}");
        sandbox.write("a.cl", one_test("arg_out: 0 buffer int[2] 1 2", &source))
    };
    writing("o[0] = 1; o[1] = 9;").run(&UPDATE).exits(0);
    assert!(sandbox.read("fails.txt").contains("a::t,Fail,sig=value/"));
    writing("\no[1] = 9;\no[0] = 1;").run(&JUDGE).exits(0).says("1 known");
    for body in ["o[0] = o[1] = 9;", "o[0] = 9; o[1] = 2;", "o[0] = 1; o[1] = 8;", "no build"] {
        writing(body).run(&JUDGE).exits(1).says("1 changed");
    }
    sandbox.write("fails.txt", "a::t,Fail\n").run(&JUDGE).exits(0);
}

#[test]
fn a_bug_in_a_function_with_a_known_failure_is_red() {
    let arguments = ["math/tanh", "--filter", "::float"];
    let (Some(sound), Some(seeded)) =
        (Sandbox::on(Driver::Pocl), spoilt(&in_function("tanh", "x == 3", "r = 0")))
    else {
        return;
    };
    sound.builtins(&arguments).gives("fail").exits(0).says("1 known");
    seeded.builtins(&arguments).gives("fail").exits(1).says("1 changed");
}

#[test]
fn the_rules_of_the_cts_fail_only_what_it_checks_and_need_no_other_baseline() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let under_cts =
        |more: &[&str]| sandbox.builtins(&[more, &["--filter", "::float", "--rules", "cts"]].concat());
    under_cts(&["math/mad", "sinpi", "fract"]).gives("warn skip fail").exits(0).says("2 known");
    under_cts(&["fract", "--baseline", "/dev/null"]).exits(0).says("[spec:");
    under_cts(&["sinpi", "--baseline", "/dev/null"]).exits(1).says("[cts:").says("--rules cts");
    sandbox
        .builtins(&["sinpi", "--filter", "::float", "--build-options=-cl-no-signed-zeros"])
        .gives("pass")
        .exits(0);
}

#[test]
fn a_new_skip_is_unexpected_and_keeps_the_row_that_it_had() {
    let sandbox = Sandbox::new();
    let skipped =
        |cases| samples::file(cases).replace("[config]", "[config]\nrequire_device_extensions: cl_absent");
    sandbox
        .write("a.cl", samples::file("pass"))
        .write("b.cl", samples::file("pass fail"))
        .write("c.cl", skipped("pass"));
    sandbox.run(&UPDATE).exits(0);
    assert!(sandbox.read("fails.txt").contains("c::pass 0,Skip\n"));
    sandbox.write("b.cl", skipped("pass fail")).run(&JUDGE).exits(1).says("has a row for every skip");
    sandbox.run(&UPDATE).exits(0);
    sandbox
        .write("b.cl", samples::file("pass fail"))
        .run(&[&JUDGE[..], &["--filter", "fail"]].concat())
        .exits(0);
}

#[test]
fn a_comment_goes_with_its_row_and_into_junit() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail"));
    sandbox.write("fails.txt", "# mended since\na::pass 0,Fail\n# bug 12\na::fail 1,Fail\n").run(&UPDATE);
    assert!(
        sandbox.read("fails.txt").contains("# bug 12\na::fail 1")
            && !sandbox.read("fails.txt").contains("mended")
    );
    let junit = sandbox.read("out/junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let skipped = junit.descendants().find(|it| it.has_tag_name("skipped")).unwrap();
    assert!(skipped.attribute("message").unwrap().contains("bug 12"));
}

#[test]
fn a_row_may_allow_what_another_machine_does() {
    let sandbox = Sandbox::new();
    let giving = |value: &str| {
        sandbox.write("a.cl", samples::file("pass").replace("1 int 7", &format!("1 int {value}")))
    };
    let row_of = |value| {
        giving(value).write("fails.txt", "").run(&UPDATE).exits(0);
        sandbox.read("fails.txt").trim_end().to_owned()
    };
    let (row, other) = (row_of("1"), row_of("2"));
    let both = format!("{row},or=pass,or={}\n", other.rsplit_once("sig=").unwrap().1);
    for value in ["1", "2", "7"] {
        giving(value).write("fails.txt", &both).run(&UPDATE).exits(0);
        assert_eq!(sandbox.read("fails.txt"), both);
    }
    giving("3").run(&JUDGE).exits(1).says("1 changed");
    sandbox.write("fails.txt", format!("{row},or=maybe")).run(&JUDGE).exits(2).says("damaged");
}
