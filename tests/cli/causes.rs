//! Bad cases are grouped by cause in every report, and the commands that go with them work.

use crate::harness::{Driver, Sandbox};
use crate::layer::{device_answering, layered};
use crate::samples::{self, one_test};
use crate::targets::pocl_and_rusticl;

fn unbuildable(body: &str) -> String {
    one_test("arg_out: 0 buffer int[1] 1", &format!("kernel void k(global int *o) {{ {body} }}"))
}

/// Three files with one error under different names, one with another error, and one wrong value.
pub fn three_causes(sandbox: &Sandbox) {
    sandbox.write("t/a.cl", unbuildable("*o = a_long_name;")).write("t/b.cl", unbuildable("*o = b;"));
    sandbox.write("t/c.cl", unbuildable("\n*o = 7 + c;")).write("t/d.cl", unbuildable("*o = ;"));
    sandbox.write("t/e.cl", samples::file("pass fail"));
}

/// The lines of the table of causes.
fn table(text: &str) -> Vec<&str> {
    let lines = text.lines().skip_while(|line| !line.starts_with("Causes")).skip(1);
    lines.take_while(|line| !line.is_empty()).map(str::trim).collect()
}

fn shell(sandbox: &Sandbox, command: &str) -> (Option<i32>, String) {
    let output = sandbox.program("sh").args(["-c", command]).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_largest_cause_leads_with_its_simplest_case() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    three_causes(&sandbox);
    let run = sandbox.run(&["t"]);
    let lines = table(&run.text);
    assert_eq!(lines.len(), 9, "{}", run.text);
    assert_eq!(lines[..2], ["3  the build failed: use of undeclared identifier 'b'", "t/b::t"]);
    assert_eq!(
        [lines[3], lines[6]],
        ["1  the build failed: expected expression", "1  wrong values from `put` in t/e"]
    );
    let (status, text) = shell(&sandbox, lines[2]);
    assert!(status == Some(1) && text.contains("1 case: 1 fail"), "{text}");

    let junit = sandbox.read("out/junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let first = junit.descendants().find(|it| it.has_tag_name("failure")).unwrap();
    assert_eq!(
        first.attribute("message"),
        Some("cause 1 (3 cases): the build failed: use of undeclared identifier 'a_long_name'")
    );
    assert!(first.text().unwrap().contains("the simplest is t/b::t"));
}

#[test]
fn crashes_are_told_apart_by_where_they_are() {
    let code = r#"static int *volatile nowhere;
        __attribute__((noinline)) static void in_parser(void) { *nowhere = 1; }
        __attribute__((noinline)) static void in_optimiser(void) { *nowhere = 2; }
        static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, void *notify, void *data) {
            if (strstr(options, "PARSER")) in_parser();
            if (strstr(options, "OPTIMISER")) in_optimiser();
            return real->clBuildProgram(program, count, devices, options, notify, data);
        }
        static void install(cl_icd_dispatch *table) { table->clBuildProgram = (void *)build; }"#;
    let Some(sandbox) = layered(code) else { return };
    for (name, option) in [("a", "-DPARSER"), ("b", "-DPARSER"), ("c", "-DOPTIMISER")] {
        let config = format!("/*!\n[config]\nbuild_options: -w {option}\n!*/\nkernel void {name}(void) {{}}");
        sandbox.write(&format!("t/{name}.cl"), config);
    }
    let run = sandbox.run(&["t"]);
    let lines = table(&run.text);
    assert!(lines[0].starts_with("2  ") && lines[0].contains("in in_parser < build"), "{}", run.text);
    assert!(lines[3].starts_with("1  ") && lines[3].contains("in in_optimiser < build"), "{}", run.text);
}

#[test]
fn a_diff_leads_with_causes_and_with_what_changed_in_the_device() {
    let answers = r#"case CL_DEVICE_EXTENSIONS: return ANSWER_TEXT("cl_khr_fp64 cl_novel");
        case CL_DRIVER_VERSION: return ANSWER_TEXT("99");
        case CL_DEVICE_LOCAL_MEM_SIZE: return ANSWER(cl_ulong, 65537);"#;
    let (Some(old), Some(new)) = (Sandbox::on(Driver::Pocl), device_answering(answers)) else { return };
    for name in ["a", "b", "c", "d"] {
        old.write(&format!("t/{name}.cl"), unbuildable("*o = 1;"));
    }
    old.run(&["t"]).exits(0);
    three_causes(&new);
    new.run(&["t"]);
    let diff = new.clcheck(&["diff", old.path("out").to_str().unwrap(), "out"]).stdout;
    assert_eq!(table(&diff).len(), 9, "{diff}");
    for words in [
        "extensions gained: cl_novel",
        "extensions lost: cl_khr_",
        " -> 99\n",
        " -> 65537\n",
        "t/c::t  (cause 1)",
    ] {
        assert!(diff.contains(words), "`{words}` is not in:\n{diff}");
    }
}

#[test]
fn a_known_failure_gives_its_reason_and_explains_itself_when_it_is_alone() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 2, "fail");
    sandbox.write("fails.txt", "# Stores are off by one.\nsuite/00::fail 0,Fail\nsuite/01::fail 0,Fail\n");
    let both = sandbox.run(&["suite", "--baseline", "fails.txt"]);
    assert!(!both.exits(0).says("      2  suite/00: Stores are off by one.").text.contains("expected 8"));
    let alone = sandbox.run(&["suite", "--baseline", "fails.txt", "--filter", "01::"]);
    alone.exits(0).says("expects this: Stores are off by one.").says("expected 8");
}

#[test]
fn a_rerun_from_merged_runs_is_on_the_device_that_failed() {
    let (Some(both), Some(rusticl)) = (pocl_and_rusticl(), Sandbox::on(Driver::Rusticl)) else { return };
    for sandbox in [&both, &rusticl] {
        sandbox.write("a.cl", samples::file("fail"));
    }
    rusticl.run(&["a.cl"]);
    both.run(&["a.cl", "--device", "pocl"]);
    let merged = both.clcheck(&["report", "out", rusticl.path("out").to_str().unwrap()]).stdout;
    for (line, driver) in [(2, "Portable Computing Language"), (5, "rusticl")] {
        assert!(shell(&both, table(&merged)[line]).1.contains(driver), "{merged}");
    }
}

#[test]
fn a_filter_takes_piglits_names() {
    let sandbox = Sandbox::new();
    sandbox.write("p/tests/cl/program/execute/Loop.cl", samples::file("pass fail").replace("pass 0", "A, b"));
    let count = |flag, pattern| sandbox.clcheck(&["list", "p", flag, pattern]).stdout.lines().count();
    let patterns = ["^program@execute@loop$", "loop@a, b$", "loop@A- b$", "^program", "build@loop"];
    assert_eq!(patterns.map(|pattern| count("--filter", pattern)), [2, 1, 1, 0, 0]);
    assert_eq!(count("--exclude", "loop@fail"), 1);
}
