//! What the console says, word for word.

use regex::Regex;

use crate::harness::{Sandbox, project};
use crate::samples;

#[test]
fn a_stored_run() {
    let record = project("tests/records/format-1.jsonl");
    insta::assert_snapshot!(Sandbox::new().clcheck(&["report", record.to_str().unwrap()]).stdout);
}

#[test]
fn a_run_as_it_goes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("fail pass fail pass")).write("b.cl", "/*!\n[config]\nnmae: x\n!*/");
    sandbox
        .write("fails.txt", "a::pass 1,Fail\na::fail 2,Fail\ngone::x,Fail\n")
        .write("skips.txt", "a::pass 3\n");
    let run =
        sandbox.clcheck(&["run", "a.cl", "b.cl", "-j1", "--baseline", "fails.txt", "--skips", "skips.txt"]);
    let varying = [
        (r" *\d+\.\d\d s", " TIME"),
        (r"(?m)(^Device  | on )[^\n]*driver [^\n]*\)", "${1}DEVICE"),
        (r"\S*clcheck run( --device \S+)?", "clcheck run"),
    ];
    let steady =
        |text: String, (pattern, word)| Regex::new(pattern).unwrap().replace_all(&text, word).into_owned();
    insta::assert_snapshot!(varying.into_iter().fold(run.stdout, steady));
}
