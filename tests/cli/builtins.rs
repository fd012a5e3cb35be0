//! `clcheck builtins` on real drivers: as they are, and with bugs seeded into them.

use crate::harness::{Driver, Sandbox};
use crate::supervision::{faulty, faulty_overall};

const SEEDED_BUGS: &str = include_str!("seeded_bugs.h");

/// PoCL with the helpers of `seeded_bugs.h`, and then `bug`, before each program.
fn spoilt(bug: &str) -> Option<Sandbox> {
    let helpers = SEEDED_BUGS.split("\n// ").next().unwrap();
    Some(faulty("none", "none", 0..=0)?.with_env("FAULT_PRELUDE", format!("{helpers}\n{bug}\n")))
}

/// Each bug must give wrong results, in a case that passes without it.
fn catches_seeded_bugs(every: usize) {
    let (Some(sound), Some(seeded)) = (Sandbox::on(Driver::Pocl), faulty("none", "none", 0..=0)) else {
        return;
    };
    let seeded = seeded.with_env("FAULT_PRELUDE", SEEDED_BUGS);
    let cases: Vec<&str> =
        SEEDED_BUGS.lines().filter_map(|line| line.strip_prefix("// ")).step_by(every).collect();
    let filter = format!("^builtins/({})$", cases.join("|"));
    sound.builtins(&["--filter", &filter]).gives(&vec!["pass"; cases.len()].join(" "));

    // An expected failure is not run a second time.
    seeded.write("fails.txt", cases.iter().map(|case| format!("builtins/{case},Fail\n")).collect::<String>());
    let run = seeded.builtins(&["--filter", &filter, "--baseline", "fails.txt"]);
    assert_eq!(run.exits(0).cases().len(), cases.len());
    for case in run.cases() {
        assert_eq!(case["findings"][0]["kind"], "wrong_results", "{case}");
    }
}

#[test]
fn a_sample_of_the_seeded_bugs_is_caught() {
    catches_seeded_bugs(6);
}

#[test]
#[ignore = "takes minutes; run it after changing the inputs"]
fn every_seeded_bug_is_caught() {
    catches_seeded_bugs(1);
}

#[test]
fn real_bugs_are_found_and_explained() {
    let Some(sandbox) = Sandbox::on(Driver::Rusticl) else { return };
    let run = sandbox.builtins(&["mad_sat", "common/sign", "--filter", "::(long|ulong|float|double)"]);
    run.gives("fail pass fail skip").exits(1).says("needs cl_khr_fp64");
    run.says("sign(float): x = -0.0 (0x80000000)").says("result is 0.0 (0x00000000)");
    run.says("must be -0.0 (0x80000000), as defined in 6.15.4");
    run.says("builtins builtins/common/sign --filter 'sign::float$'");
    sandbox.clcheck(&["report", "out", "--output", "earlier"]);
    sandbox.builtins(&["--rerun-failed", "earlier"]).gives("fail fail");
}

#[test]
fn a_pass_records_its_worst_error_and_diff_shows_the_drift() {
    let bug = "#undef radians\n#define radians(A) ONE(_cl_radians, float, A, x == 90 && lane == 5, STEP(1))";
    let (Some(old), Some(new)) = (Sandbox::on(Driver::Pocl), spoilt(bug)) else { return };
    let arguments = ["radians", "--filter", "::float"];
    old.builtins(&arguments).gives("pass").says("Closest to their limits");
    let run = new.builtins(&arguments);
    run.gives("pass").says("worst error 1.367 ulp (limit 2) at x = 90.0");
    assert_eq!(run.cases()[0]["accuracy"]["limit_ulp"], 2.0);
    let diff = new.clcheck(&["diff", old.path("out").to_str().unwrap(), "out"]);
    assert!(
        diff.status == 0 && diff.stdout.contains("-> 1.367    builtins/common/radians::float"),
        "{diff:?}"
    );
}

#[test]
fn subnormals_may_be_flushed_only_where_the_device_says_so() {
    let bug = "#undef fabs\n#define fabs(A) ONE(_cl_fabs, float, A, r < FLT_MIN && r > 0, r = -0.0f)";
    let Some(sandbox) = spoilt(bug) else { return };
    sandbox.builtins(&["fabs", "--filter", "::float"]).gives("fail");
    sandbox
        .builtins(&["fabs", "--filter", "::float", "--build-options", "-cl-denorms-are-zero"])
        .gives("pass");
}

#[test]
fn what_the_specification_leaves_open_is_not_judged() {
    let bug = "#undef mul24\n#define mul24(A, B) TWO(_cl_mul24, uint, A, B, x >> 24, r = 7)";
    let Some(sandbox) = spoilt(bug) else { return };
    let run = sandbox.builtins(&["mul24", "math/mad", "--filter", "::(uint|double)"]);
    run.gives("skip pass").says("the specification allows any result");
}

#[test]
fn a_type_that_does_not_build_costs_only_its_own_case() {
    let Some(sandbox) = spoilt("#define check_popcount_short 1") else { return };
    sandbox
        .builtins(&["popcount", "--filter", "::(char|short|int)"])
        .gives("pass fail pass")
        .says("the build failed");
}

#[test]
fn a_hang_in_one_batch_is_a_timeout_and_the_next_case_runs() {
    let Some(sandbox) = faulty_overall("clEnqueueReadBuffer", "hang", 2..=2) else { return };
    sandbox.write("fails.txt", "builtins/integer/mul_hi::long,Timeout\n");
    let arguments =
        ["mul_hi", "--filter", "long", "--timeout", "3", "--build-timeout", "60", "--baseline", "fails.txt"];
    sandbox.builtins(&arguments).gives("timeout pass").exits(0);
}

#[test]
fn a_run_resumes_only_at_its_own_depth() {
    let sandbox = Sandbox::new();
    sandbox.builtins(&["popcount", "--filter", "::char"]).gives("pass");
    sandbox.builtins(&["popcount", "--filter", "::char", "--resume"]).exits(0).says("resuming after 1");
    sandbox
        .builtins(&["popcount", "--filter", "::char", "--resume", "--depth", "full"])
        .exits(2)
        .says("depth");
}

#[test]
fn ids_are_listed_sharded_and_checked_with_no_driver() {
    let sandbox = Sandbox::new().with_env("OCL_ICD_VENDORS", "/nowhere");
    let list = |more: &[&str]| sandbox.clcheck(&[&["list", "--builtins"], more].concat());
    let all = list(&[]).stdout;
    for id in ["math/sin::float", "conversion/convert_int_sat::float", "memory/vstore_half_rtz::double"] {
        assert!(all.contains(&format!("builtins/{id}\n")), "{id}");
    }
    let shards = ["1/2", "2/2"].map(|shard| list(&["--shard", shard]).stdout.lines().count());
    assert!(shards[0] > 0 && shards[0] + shards[1] == all.lines().count());
    let unknown = list(&["sine"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("`sine` is no group or function"), "{unknown:?}");
}

#[test]
fn emitted_tests_are_valid_and_catch_a_bug() {
    let bug = "#undef floor\n#define floor(A) ONE(_cl_floor, float, A, x == -0.5f, r = -0.0f)";
    let Some(sandbox) = spoilt(bug) else { return };
    assert_eq!(sandbox.clcheck(&["builtins", "--emit", "all", "--exclude", "_rt[epn]"]).status, 0);
    let checked = sandbox.clcheck(&["check", "all"]);
    assert_eq!(checked.status, 0, "{}", checked.stdout);
    let sound = ["math/exp-double", "memory/vstore_half-float", "geometric/dot-float", "operator/less-char"];
    let paths = sound.map(|name| format!("all/{name}.cl"));
    sandbox.run(&paths.each_ref().map(String::as_str)).exits(0);
    sandbox.run(&["all/math/floor-float.cl"]).exits(1).says("expected -1.0");
}
