//! A baseline that clcheck wrote excuses one failure of a case, and the skips that it lists.

use crate::builtins::{in_function, spoilt};
use crate::harness::{Driver, Sandbox};
use crate::layer::{DROP, launching, layered};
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
    under_cts(&["math/mad", "sinpi", "fract"]).gives("fail warn skip").exits(0).says("2 known");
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
    sandbox.write("fails.txt", format!("{row},or=may/be")).run(&JUDGE).exits(2).says("damaged");
}

/// Makes a baseline, which must stop excusing the case once the layer finds the file `worse`.
#[track_caller]
fn is_changed_when_worse(sandbox: &Sandbox, selection: &[&str]) {
    let judge = [selection, &JUDGE[1..]].concat();
    sandbox.run(&[selection, &UPDATE[1..]].concat()).exits(0);
    sandbox.run(&judge).exits(0).says("1 known");
    sandbox.write("worse", "").run(&judge).exits(1).says("1 changed");
}

#[test]
fn a_crash_in_another_call_of_the_host_api_is_changed() {
    let layer = r#"
        static cl_mem buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
            if (size > 65536 || access("worse", F_OK) == 0) abort();
            return real->clCreateBuffer(context, flags, size, host, status);
        }
        static void install(cl_icd_dispatch *table) { table->clCreateBuffer = buffer; }"#;
    let Some(sandbox) = layered(layer) else { return };
    is_changed_when_worse(&sandbox, &["--suite", "api", "--filter", "clCreateBuffer::takes any size"]);
}

#[test]
fn another_launch_that_is_not_refused_is_changed() {
    let statement = format!(
        r#"if (*items == 3 || access("worse", F_OK) == 0) {DROP}; return CL_INVALID_WORK_GROUP_SIZE"#
    );
    let Some(sandbox) = launching(&statement) else { return };
    let refused = "expect_error: CL_INVALID_WORK_GROUP_SIZE";
    let keys = format!("{refused}\n[launch]\nglobal_size: 3\n{refused}");
    is_changed_when_worse(sandbox.write("a.cl", one_test(&keys, "kernel void k(void) {}")), &["a.cl"]);
}

#[test]
fn another_failure_behind_the_same_diagnosis_is_changed() {
    let Some(sandbox) = launching(&format!(r#"if (access("worse", F_OK) == 0) abort(); {DROP}"#)) else {
        return;
    };
    sandbox.write(
        "a.cl",
        samples::file("pass").replace("1 int 7", "1 buffer int[1] 7").replace("int value", "long value"),
    );
    sandbox.run(&["a.cl"]).gives("fail").says("the test passes");
    is_changed_when_worse(&sandbox, &["a.cl"]);
}

#[test]
fn diff_sees_a_failure_grow_into_one_that_differs_each_time() {
    let layer = r#"
        static cl_int spoil(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size,
                            void *to, cl_uint count, const cl_event *waits, cl_event *event) {
            cl_int status = real->clEnqueueReadBuffer(queue, buffer, blocks, at, size, to, count, waits, event);
            memset(to, 0, access("worse", F_OK) ? 4 : access("again", F_OK) ? 8 : 12);
            if (access("worse", F_OK) == 0) fclose(fopen("again", "w"));
            return status;
        }
        static void install(cl_icd_dispatch *table) { table->clEnqueueReadBuffer = spoil; }"#;
    let Some(sandbox) = layered(layer) else { return };
    let source = "kernel void k(global int *o) { o[0] = o[1] = o[2] = 1; }";
    sandbox.write("a.cl", one_test("arg_out: 0 buffer int[3] 1 1 1", source));
    sandbox.clcheck(&["run", "a.cl", "--output", "old"]);
    sandbox.write("worse", "").run(&["a.cl", "--retries", "1"]).gives("fail");
    assert_eq!(["old", "out"].map(|old| sandbox.clcheck(&["diff", old, "out"]).status), [1, 0]);
}
