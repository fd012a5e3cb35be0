//! Short regression tests on real drivers: formulas, twins, diagnostics, facts and the edit loop.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::extensions::spirv_sandbox;
use crate::harness::{Driver, Sandbox, project};
use crate::layer::launching;

/// A file in `authoring`, a sample of its cases, and an edit that spoils its kernel.
const SHORT: [(&str, &str, [&str; 2]); 7] = [
    ("rotate", "::(char3|ulong)$", ["rotate(v[i], by[i])", "v[i] << by[i]"]),
    ("softplus", ".", ["log1p(exp(x[i]))", "log(1 + exp(x[i]))"]),
    ("hash", ".", ["h >> 19", "h >> 20"]),
    ("optimised", ".", ["    out[i] = x;", "#ifndef PLAIN\nx += i == 200;\n#endif\nout[i] = x;"]),
    ("conversions", "FROM=long TO=uchar", ["##to##_sat", "##to"]),
    ("warnings", ".", ["(x = 1)", "(x == 1)"]),
    ("warnings", ".", ["((x = 2))", "(x = 2)"]),
];

fn short_tests_pass_until_spoilt(sandbox: &Sandbox) {
    for (name, sample, [sound, spoilt]) in SHORT {
        let text = fs::read_to_string(project(&format!("tests/cli/authoring/{name}.cl"))).unwrap();
        assert!(text.lines().count() <= 20 && text.contains(sound), "{name}");
        for (text, outcome) in [(text.clone(), "pass"), (text.replace(sound, spoilt), "fail")] {
            let run = sandbox.write("a.cl", text).run(&["a.cl", "--filter", sample]);
            assert!(run.outcomes().split(' ').all(|it| it == outcome), "{name}: {}", run.text);
        }
    }
}

#[test]
fn short_tests_on_pocl() {
    Sandbox::on(Driver::Pocl).iter().for_each(short_tests_pass_until_spoilt);
}

#[test]
fn short_tests_on_intels_runtime() {
    spirv_sandbox().iter().for_each(short_tests_pass_until_spoilt);
}

#[test]
fn twins_agree_only_on_what_both_wrote() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox
        .run_file("a.cl", include_str!("authoring/twins.cl"))
        .gives("pass fail pass fail fail fail fail fail fail")
        .says("out[2]: expected 5")
        .says("equal to that of variant `spoilt`")
        .says("kernel `idle`, which wrote none")
        .says("the output was never written");
}

#[test]
fn a_binary_is_searched() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let with =
        |key: &str| format!("/*!\n[config]\n{key}: quite_a_name\n!*/\nkernel void quite_a_name(void) {{}}");
    sandbox.run_file("a.cl", with("expect_binary")).gives("pass");
    sandbox
        .run_file("a.cl", with("reject_binary"))
        .gives("fail")
        .says("a.cl:3: the program's binary matches");
}

#[test]
fn a_wrong_value_is_named_as_the_kernel_names_it_and_can_be_saved() {
    let test = "/*!\n[config]\nstruct: S char float2[2]\n[test]\ndimensions: 2\nglobal_size: 2 2\nbug: https://example.org/7\n\
                arg_out: s buffer S[4] 1 0 0 0 0  1 0 0 0 0  1 0 0 0 9  1 0 0 0 0\n!*/\n\
                typedef struct { char kind; float2 place[2]; } S;\n\
                kernel void k(global S *s) { s[get_global_id(0) + 2 * get_global_id(1)] = (S){1}; }";
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.cl", test).run(&["a.cl", "--save-actual", "saved", "--slowest", "1"]);
    run.gives("fail").says("s[2].place[1].y at (0, 1): expected 9.0").says("Slowest cases");
    let saved = run.text.lines().find_map(|line| line.split_once("all of argument 0 is in ")).unwrap().1;
    let again = test.replace(
        &test[test.find("S[4]").unwrap()..test.find("\n!*/").unwrap()],
        &format!("S[] file {saved}"),
    );
    for report in ["out/junit.xml", "out/report.html"] {
        assert!(sandbox.read(report).contains("bug: https://example.org/7"), "{report}");
    }
    sandbox.run_file("b.cl", again).gives("pass");
}

const THREE: &str = "/*!\n[config]\ntags: small\n[test]\nname: one\narg_out: 0 buffer int[] 1\n\n[test]\nname: two\ntags: slow\n\
                     arg_out: 0 buffer int[] 1\n[test]\nname: a::b\narg_out: 0 buffer int[] 1\n!*/\n\
                     kernel void k(global int *out) { *out = 1; }\n";

#[test]
fn ids_lines_and_tags_choose_cases() {
    let sandbox = Sandbox::new();
    sandbox.write("dir/t.cl", THREE).write("dir/u.cl", THREE);
    let list = |arguments: &[&str]| sandbox.clcheck(&[&["list"], arguments].concat());
    for (arguments, ids) in [
        (&["dir/t::two", "dir/u::a::b"][..], "dir/t::two dir/u::a::b"),
        (&["dir", "dir/t::one"], "dir/t::one"),
        (&["dir/t.cl:11", "dir/t.cl:4:1:"], "dir/t::one dir/t::two"),
        (&["dir/t.cl:16"], "dir/t::one dir/t::two dir/t::a::b"),
        (
            &["builtins/math/sin::float", "arithmetic/uchar::pos/pos"],
            "arithmetic/uchar::pos/pos builtins/math/sin::float",
        ),
        (&["dir", "--tag", "slow"], "dir/t::two dir/u::two"),
        (&["dir/t.cl", "--tag", "Small,!slow"], "dir/t::one dir/t::a::b"),
    ] {
        assert_eq!(Vec::from_iter(list(arguments).stdout.lines()).join(" "), ids, "{arguments:?}");
    }
    for (arguments, words) in [
        (&["dir/t::one", "dir/t::tow"][..], "did you mean `two`"),
        (&["dir", "--tag", "small", "--tag", "slwo"], "did you mean `slow`"),
        (&["dir/v::one"], "if that is an id"),
    ] {
        let finished = list(arguments);
        assert!(finished.status == 2 && finished.stderr.contains(words), "{finished:?}");
    }
    sandbox.run(&["dir/t.cl:9"]).gives("pass");
}

#[test]
fn a_tests_own_deadline_holds_both_ways_but_not_over_the_flag() {
    let Some(sandbox) = launching("sleep(2)") else { return };
    let with = |seconds| THREE.replace("tags: small", &format!("timeout: {seconds}"));
    sandbox
        .write("runner.toml", "timeout = 1\nbuild_timeout = 60")
        .write("long.cl", with(50.0))
        .write("short.cl", with(0.2));
    // Apart, since the check of the device after a hang sleeps too, and would end the other case's run.
    sandbox.run(&["long::one"]).gives("pass");
    sandbox.run(&["short::one"]).gives("timeout").says("hung for 0.2 s");
    sandbox.run(&["long::one", "--timeout", "0.3"]).gives("timeout");
}

#[test]
fn the_programs_of_one_file_go_to_several_workers() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("a.cl", THREE.replace("tags: small", "param: N 1 2 3 4").replace("= 1;", "= N > 0;"))
        .run(&["a.cl", "-j2"]);
    let starts = run.exits(0).record.iter().filter(|line| line["type"] == "start");
    assert_eq!(starts.filter_map(|line| line["lane"].as_u64()).max(), Some(1));
    assert_eq!(run.cases().len(), 12);
}

#[test]
fn init_gives_a_tree_that_passes_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.clcheck(&["init"]).status, 2);
    assert_eq!(sandbox.read("runner.toml"), "");
    assert_eq!(sandbox.clcheck(&["init", "new"]).status, 0);
    sandbox.run(&["--config", "new/runner.toml"]).gives("pass pass");
}

#[test]
fn check_prints_json() {
    let sandbox = Sandbox::new();
    let finished = sandbox
        .write("a.cl", THREE.replace("name: one", "nmae: \u{e9}"))
        .clcheck(&["check", "a.cl", "--json"]);
    let first = &serde_json::from_str::<Value>(&finished.stdout).unwrap()["diagnostics"][0];
    let wanted = serde_json::json!({ "file": "a.cl", "line": 5, "column": 1, "end_line": 5, "end_column": 5,
        "severity": "error", "message": "unknown key `nmae`", "help": "did you mean `name`?" });
    assert_eq!((finished.status, first), (1, &wanted));
}

#[test]
fn watch_runs_again_only_what_an_edit_touches() {
    let sandbox = Sandbox::new();
    let including = THREE.replace("*out = 1;", "\n#include \"body.h\"\n");
    sandbox.write("a.cl", THREE).write("b.cl", including).write("body.h", "*out = 1;");
    let mut child = sandbox.command(&["run", ".", "--watch"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut round =
        || Vec::from_iter(lines.by_ref().take_while(|line| !line.starts_with("Watching"))).join("\n");
    let first = round();
    fs::rename(sandbox.write("draft", "*out = 2;").path("draft"), sandbox.path("body.h")).unwrap();
    let second = round();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(first.contains("6 cases: 6 pass") && second.contains("3 cases: 3 fail"), "{first}\n{second}");
}
