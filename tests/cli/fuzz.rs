//! `clcheck fuzz` and `clcheck reduce`, on real bugs of rusticl and on faults seeded into PoCL.

use std::fs;

use crate::harness::{Driver, Sandbox};
use crate::layer::{DROP, launching, layered};

/// In each, rusticl 22.3 folds an operation with zero and loses the sign of the result.
const LOST_ZEROS: &str = "132,134";

fn findings(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(&format!("{folder}/findings"))).into_iter().flatten();
    entries.map(|it| format!("{folder}/findings/{}", it.unwrap().file_name().display())).collect()
}

#[test]
fn kernels_pass_on_a_sound_driver_and_fail_on_one_that_runs_nothing() {
    let (Some(sound), Some(idle)) = (Sandbox::on(Driver::Pocl), launching(DROP)) else { return };
    sound.run(&["--seeds", "30..34,100"]).gives("pass pass pass pass pass").exits(0);
    idle.run(&["--seeds", "30..34", "--no-reduce"])
        .gives("fail fail fail fail")
        .says("were not reduced")
        .exits(1);
    assert_eq!(findings(&idle, "out"), [""; 0]);
}

#[test]
fn hits_of_one_real_bug_are_one_small_test() {
    let (Some(mesa), Some(pocl)) = (Sandbox::on(Driver::Rusticl), Sandbox::on(Driver::Pocl)) else { return };
    mesa.run(&["--seeds", LOST_ZEROS]).gives("fail fail").says("2  wrong values, in a kernel with").exits(1);
    let [finding] = &findings(&mesa, "out")[..] else { panic!("{:?}", findings(&mesa, "out")) };
    let test = mesa.read(finding);
    assert!(
        test.contains("-cl-opt-disable does not cure it")
            && test.split("!*/").last().unwrap().lines().count() < 10,
        "{test}"
    );

    let id = mesa.clcheck(&["list", "--rerun-failed", "out"]).stdout.lines().next().unwrap().to_owned();
    assert_eq!(mesa.clcheck(&["repro", &id, "--record", "out", "--output", "bug"]).status, 0);
    assert!(mesa.read("bug/test.cl").contains("kernel void test("));
    mesa.run_file("finding.cl", &test).gives("fail");
    pocl.run_file("finding.cl", &test).gives("pass");
}

#[test]
fn a_crash_of_the_build_costs_only_its_kernel_and_is_reduced() {
    let crashing = r#"static cl_program create(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *status) {
            if (strstr(texts[count - 1], "switch (")) abort();
            return real->clCreateProgramWithSource(context, count, texts, lengths, status);
        }
        static void install(cl_icd_dispatch *table) { table->clCreateProgramWithSource = create; }"#;
    let Some(sandbox) = layered(crashing) else { return };
    sandbox.clcheck(&["fuzz", "--seeds", "0..32", "--emit", "kernels"]);
    let (with, without): (Vec<u32>, Vec<u32>) =
        (0..32).partition(|it| sandbox.read(&format!("kernels/seed-{it}.cl")).contains("switch ("));
    let run = sandbox.run(&["--seeds", &format!("{},{}", with[0], without[0]), "--no-reduce"]);
    run.gives(if with[0] < without[0] { "crash pass" } else { "pass crash" });

    assert_eq!(sandbox.clcheck(&["reduce", &with[0].to_string(), "--output", "small"]).status, 0);
    let test = sandbox.read(&findings(&sandbox, "small")[0]);
    assert!(test.contains("switch (") && test.split("!*/").last().unwrap().lines().count() < 10, "{test}");
    sandbox.run_file("finding.cl", &test).gives("crash");
    let passing = sandbox.clcheck(&["reduce", &without[0].to_string()]);
    assert!(passing.status == 1 && passing.stdout.contains("nothing to reduce"), "{}", passing.stdout);
}

#[test]
fn shards_that_end_on_time_are_complete_and_merge() {
    let Some(sandbox) = Sandbox::on(Driver::Oclgrind) else { return };
    let sandbox = sandbox.with_env("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable");
    for shard in ["1", "2"] {
        let arguments = [
            "fuzz",
            "-j1",
            "--seeds",
            "0..9000",
            "--for",
            "0.001",
            "--shard",
            &format!("{shard}/2"),
            "--output",
            shard,
        ];
        let run = sandbox.clcheck(&arguments);
        assert!(
            run.status == 0 && run.stdout.contains("\n32 cases: 32 pass"),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
    let merged = sandbox.clcheck(&["report", "1", "2"]);
    assert!(merged.status == 0 && merged.stdout.contains("64 cases: 64 pass"), "{}", merged.stdout);
}

#[test]
fn a_baseline_outlasts_a_run_of_other_seeds() {
    let Some(sandbox) = launching(DROP) else { return };
    let judged = ["--no-reduce", "--baseline", "fails.txt"];
    sandbox.write("fails.txt", "").run(&[&["--seeds", "1,2", "--update-baseline"][..], &judged].concat());
    sandbox.run(&[&["--seeds", "2"][..], &judged].concat()).gives("fail").exits(0);
    sandbox.run(&[&["--seeds", "3"][..], &judged].concat()).gives("fail").says("--seeds 3").exits(1);
}

#[test]
fn relaxed_maths_skips_the_kernels_with_floats() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    sandbox
        .run(&["--seeds", LOST_ZEROS, "--build-options", "-cl-no-signed-zeros"])
        .gives("skip skip")
        .exits(3);
}
