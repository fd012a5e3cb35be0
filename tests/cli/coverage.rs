//! `clcheck coverage`, and that its figures are earned.

use serde_json::Value;

use crate::harness::{Driver, Sandbox, project};

const EXTENSION: &str = "cl_khr_global_int32_extended_atomics";

/// It passes if `left` is 0.
fn atomics(head: &str, calls: &str, left: i32) -> String {
    format!(
        "/*!\n{head}\n[config]\nrequire_device_extensions: {EXTENSION}\n[test]\narg_in: 0 buffer int[1] 0\n\
         arg_out: 0 buffer int[1] {left}\n!*/\nkernel void k(global int *p) {{ {calls} }}"
    )
}

fn rows(sandbox: &Sandbox) -> Vec<Value> {
    let printed: Value =
        serde_json::from_str(&sandbox.clcheck(&["coverage", "out", "--json"]).stdout).unwrap();
    printed["targets"][0]["rows"].as_array().unwrap().clone()
}

#[track_caller]
fn standings(sandbox: &Sandbox, names: &[&str]) -> String {
    let rows = rows(sandbox);
    let standing = |name: &&str| {
        rows.iter().find(|it| it["name"] == *name).map_or("absent", |it| it["standing"].as_str().unwrap())
    };
    Vec::from_iter(names.iter().map(standing)).join(" ")
}

#[test]
fn an_extension_is_covered_only_by_code_that_ran_and_has_all_of_its_names() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let (some, others) =
        ("atom_min(p, 0); atom_max(p, 0);", "atom_and(p, 0); atom_or(p, 0); atom_xor(p, 0);");
    let topics = [EXTENSION, "6.15.12", "6.15.8"];
    sandbox.write("none.cl", atomics("# OpenCL C 6.15.8 and 6.15.12", &format!("/* {some} */"), 0));
    sandbox.run(&["none.cl"]).gives("pass");
    assert_eq!(standings(&sandbox, &topics), "untested untested untested");

    sandbox.write("some.cl", atomics("# OpenCL C 6.15.12.8: a rule", some, 0));
    let with_skip = atomics("", others, 0)
        .replace("!*/", "[test]\nlocal_size: 1000000\nglobal_size: 1000000\narg_out: 0 buffer int[1] 0\n!*/");
    sandbox.write("skips.cl", with_skip).run(&["some.cl", "skips.cl"]);
    assert_eq!(standings(&sandbox, &topics), "partly passing untested");
    let table = sandbox.clcheck(&["coverage", "out"]).stdout;
    assert!(table.contains(&format!("{EXTENSION}  unused: atom_and atom_or atom_xor")), "{table}");
    assert!(
        table.find("\nuntested") < table.find("\npartly") && table.find("\npartly") < table.find("\npassing")
    );
    assert!(sandbox.read("out/report.html").contains("unused: atom_and atom_or atom_xor"));

    for (left, standing) in [(0, "passing"), (1, "failing")] {
        sandbox.write("others.cl", atomics("", others, left)).run(&["some.cl", "others.cl"]);
        assert_eq!(standings(&sandbox, &[EXTENSION]), standing);
    }
}

#[test]
fn each_suite_covers_its_own_topics() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let filter = "^images/layers::|^api/events/clWaitForEvents::|^builtins/common/sign::float$";
    sandbox.run(&["--suite", "language,api,builtins", "--filter", filter]);
    let covered = standings(&sandbox, &["clWaitForEvents", "6.15.4", "8", "CL_RGBA CL_FLOAT", "1.2"]);
    assert!(covered.split(' ').all(|it| ["passing", "failing"].contains(&it)), "{covered}");
    let others = ["clCreatePipe", "6.15.2", "CL_BGRA CL_UNORM_INT8", "3.0", "cl_khr_fp16"];
    assert_eq!(standings(&sandbox, &others), "untested untested untested untested absent");
    assert_eq!(rows(&sandbox).iter().filter(|it| it["kind"] == "entry_point").count(), 114);
}

#[test]
fn a_record_without_claims_is_not_taken_to_cover_nothing() {
    let finished =
        Sandbox::new().clcheck(&["coverage", project("tests/records/format-1.jsonl").to_str().unwrap()]);
    assert!(
        finished.status == 2 && finished.stderr.contains("no case in the record says what it covers"),
        "{finished:?}"
    );
}
