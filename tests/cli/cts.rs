//! `--cts`, on a stand-in that keeps the conventions of the CTS's programs and opens a real device.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::harness::{Driver, Finished, Sandbox, installed, project};
use crate::samples;

/// Each program is a name and its tests.
fn tree(programs: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = Sandbox::on(Driver::Pocl).filter(|_| installed("/usr/include/CL/cl.h"))?;
    let mut compiler = sandbox.program("cc");
    compiler.arg(project("tests/cli/cts_stand_in.c")).args(["-o", ".stand-in", "-lOpenCL"]);
    assert!(compiler.status().unwrap().success());
    for (name, tests) in programs {
        sandbox.write(&format!("build dir/{name}/TESTS"), tests);
        fs::hard_link(sandbox.path(".stand-in"), sandbox.path(&format!("build dir/{name}/test_{name}")))
            .unwrap();
    }
    Some(sandbox)
}

const CTS: [&str; 2] = ["--cts", "build dir"];

fn with<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&CTS, more].concat()
}

#[track_caller]
fn ends(finished: Finished, status: i32, words: &str) {
    assert!(
        finished.status == status && (finished.stdout.clone() + &finished.stderr).contains(words),
        "{finished:?}"
    );
}

#[test]
fn a_pass_needs_a_verdict_a_clean_exit_and_the_right_device() {
    let tests = "crashes exits fails hangs mistaken passes silent skips strays tells unparsed";
    let Some(sandbox) = tree(&[("api", tests)]) else { return };
    let run = sandbox.run(&with(&["--cts-timeout", "3"]));
    run.gives("crash fail fail timeout fail pass fail skip fail pass fail").exits(1);
    run.says("the program was killed by SIGSEGV").says("exited with status 1 after its verdict");
    run.says("exited with status 0, and gave no verdict").says("the program ran on another");
    run.says("the program reports a failure: ERROR: sum is wrong");
    assert!(sandbox.read("out/driver-output/pocl/cts/api/passes.txt").contains("words: passes\n"));

    let line = |start| {
        run.text.lines().filter_map(|it| it.trim().strip_prefix(start)).find(|it| it.contains("fails"))
    };
    for command in [line("rerun: ").unwrap(), line("without clcheck: ").unwrap()] {
        let mut shell = sandbox.program("sh");
        shell.args(["-c", command]).env("CL_CONFORMANCE_RESULTS_FILENAME", "results.json");
        ends(shell.output().unwrap().into(), 1, "sum is wrong");
    }
    ends(sandbox.clcheck(&["repro", "cts/api::fails", "--output", "bug"]), 2, "a program of another suite");
}

#[test]
fn each_device_gets_its_own_indices() {
    let Some(sandbox) = tree(&[("api", "passes")]) else { return };
    let run = sandbox.with_env("POCL_DEVICES", "basic pthread").run(&with(&["--device", "all"]));
    run.gives("pass pass").exits(0);
}

#[test]
fn a_tree_that_gives_no_tests_is_never_green() {
    let Some(sandbox) = tree(&[("api", "passes"), ("mute", ""), ("broken", "")]) else { return };
    fs::remove_file(sandbox.path("build dir/broken/TESTS")).unwrap();
    sandbox.write("build dir/copied/test_copied", "no mode").write("unbuilt/CMakeFiles/test_api", "");
    let run = sandbox.run(&CTS);
    run.gives("pass invalid invalid invalid")
        .exits(1)
        .says("it names none")
        .says("ERROR: no data")
        .says("Permission denied");
    ends(sandbox.clcheck(&["run", "--cts", "nowhere"]), 2, "cannot read nowhere");
    ends(sandbox.clcheck(&["run", "--cts", "unbuilt"]), 2, "unbuilt holds no program of the CTS");
    ends(sandbox.clcheck(&["run", "--cts-wimpy"]), 2, "add --cts BUILD_DIR");
    ends(
        sandbox.clcheck(&[&["run", "cts/apu::passes"], &CTS[..]].concat()),
        2,
        "no program with the id cts/apu",
    );
    ends(sandbox.clcheck(&[&["run", "cts/api::pases"], &CTS[..]].concat()), 2, "did you mean `passes`");
}

#[test]
fn a_list_chooses_tests_options_and_kinds_of_device() {
    let Some(sandbox) = tree(&[("api", "passes_a passes_b skips"), ("half", "passes"), ("other", "fails")])
    else {
        return;
    };
    let list = "# A comment\nAPI,api/test_api passes* # two\nMore, api/test_api single 5 all\nHalf,half/test_half -w\n\
                CL_DEVICE_TYPE_GPU, For GPUs,half/test_half max_images\n";
    sandbox.write("build dir/opencl_conformance_tests_quick.csv", list);
    let ids = "cts/api::passes_a\ncts/api::passes_b\ncts/api/single-5::passes_a\ncts/api/single-5::passes_b\n\
               cts/api/single-5::skips\ncts/half::passes\ncts/half/max_images::passes\n";
    let listed = |list| sandbox.clcheck(&[&["list", "--cts-list", list], &CTS[..]].concat());
    assert_eq!(listed("quick").stdout, ids);
    let saved = format!("\u{feff}Name;Command\r\n;;\r\n{}", list.replace(',', ";").replace('\n', ";\r\n"));
    sandbox.write("saved.csv", saved);
    assert_eq!(listed("saved.csv").stdout, ids);

    sandbox.write("runner.toml", "cts = 'build dir'\ncts_list = 'quick'\ncts_wimpy = true");
    sandbox
        .run(&[])
        .gives("pass pass pass pass skip pass skip")
        .exits(0)
        .says("needs a device of the kind gpu");
    let log = |name| sandbox.read(&format!("out/driver-output/pocl/cts/{name}.txt"));
    assert!(log("api/single-5/passes_a").contains("words: passes_a -w single 5\n"));
    assert!(log("half/passes").contains("words: -w\n"));
    sandbox.run(&["cts/half::passes"]).gives("pass");

    sandbox.write("bad.csv", "API,api/test_api\nno program here\n");
    ends(listed("bad.csv"), 2, "bad.csv:2");
    sandbox.write("bad.csv", "API,api/test_api quick*\n");
    ends(listed("bad.csv"), 2, "no test matches `quick*`");
    for (row, cause) in [
        ("API,api/test_api,--wimpy", "goes on after its command"),
        ("API,api/test_api,test_half covers the rest", "goes on after its command"),
        ("API,api", "names no program"),
        ("API,api/test_api pases_a", "did you mean `passes_a`"),
    ] {
        sandbox.write("bad.csv", row);
        ends(listed("bad.csv"), 2, cause);
    }
    sandbox.write("bad.csv", "API,api/test_api\nGL,gl/test_gl\n");
    ends(listed("bad.csv"), 1, "test_gl is on the list, and is not built");
}

#[test]
fn what_takes_all_memory_runs_alone() {
    let Some(sandbox) = tree(&[("allocations", "alone_a alone_b alone_c alone_d")]) else { return };
    sandbox.run(&with(&["-j4"])).gives("pass pass pass pass");
}

#[test]
fn one_baseline_knows_own_tests_and_the_cts_by_their_failures() {
    let Some(sandbox) = tree(&[("api", "crashes fails passes")]) else { return };
    sandbox.write("own.cl", samples::file("pass fail"));
    let all = with(&["own.cl", "--baseline", "fails.txt"]);
    sandbox.run(&[&all[..], &["--update-baseline"]].concat()).gives("pass fail crash fail pass").exits(0);
    assert!(sandbox.read("fails.txt").contains("cts/api::fails,Fail,sig=program/"));
    sandbox.run(&all).exits(0).says("3 known");
    let without = sandbox.run(&all[2..]);
    assert!(without.status == 0 && !without.text.contains("cts/"), "{}", without.text);

    let sandbox = sandbox.with_env("WHY", "product is wrong");
    sandbox.run(&all).exits(1).says("the baseline knows another failure");
    ends(sandbox.clcheck(&["run", "--rerun-failed", "out"]), 2, "that run had `--cts 'build dir'`");
    ends(sandbox.clcheck(&[&["run", "--rerun-failed", "out"], &CTS[..]].concat()), 1, "1 case: 1 fail");
    sandbox
        .write("skips.txt", "cts/api::fails\n")
        .run(&[&all[..], &["--skips", "skips.txt"]].concat())
        .exits(0);
}

#[test]
fn shards_share_a_program_and_merge_only_if_their_times_were_the_same() {
    let Some(sandbox) = tree(&[("api", "passes_a passes_b passes_c passes_d slow")]) else { return };
    sandbox.run(&CTS).exits(0);
    // A loaded machine must not decide the split.
    let lines = sandbox.record().into_iter().map(|mut line| {
        if line["type"] == "case" {
            line["run_us"] = if line["case"] == "slow" { 9_000_000 } else { 1000 }.into();
        }
        format!("{line}\n")
    });
    sandbox.write("earlier/record.jsonl", lines.collect::<String>());
    let shard = |shard, output, more: &[&str]| {
        sandbox.clcheck(&[&["run", "--shard", shard, "--output", output], more, &CTS].concat())
    };
    let timed = [shard("1/2", "a", &["--times", "earlier"]), shard("2/2", "b", &["--times", "earlier"])];
    assert!(timed.iter().any(|it| it.stdout.contains("1 case: 1 pass")), "{timed:?}");
    ends(sandbox.clcheck(&["report", "b", "a", "--output", "all"]), 0, "5 cases: 5 pass");
    ends(sandbox.clcheck(&["diff", "out", "all"]), 0, "5 cases compared: 0 regressed");
    shard("2/2", "c", &[]);
    ends(sandbox.clcheck(&["report", "a", "c"]), 2, "split by other --times");
    ends(shard("1/2", "d", &["--times", "a"]), 2, "holds one shard");
    ends(shard("1/2", "d", &["--times", "nowhere"]), 2, "bad --times");

    let run = sandbox.run(&with(&["--times", "earlier", "-j2"]));
    let starts = run.record.iter().filter(|line| line["type"] == "start");
    assert!(starts.take(2).any(|line| line["case"] == "slow"), "{:?}", run.record);
    sandbox.run(&with(&["--times", "nowhere"])).exits(0).says("there are no earlier times");
}

#[test]
fn a_killed_run_leaves_no_program_behind_and_resumes() {
    let Some(sandbox) = tree(&[("api", "a_passes hangs")]) else { return };
    let arguments = with(&["-j1", "--resume"]);
    let mut command = sandbox.command(&[&["run", "--output", "out"], &arguments[..]].concat());
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let within_a_minute = |is_done: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !is_done() {
            assert!(start.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    let process = || fs::read_to_string(sandbox.path("build dir/api/hung")).unwrap_or_default();
    within_a_minute(&|| !process().is_empty());
    run.kill().and_then(|()| run.wait()).unwrap();
    within_a_minute(&|| !Path::new(&format!("/proc/{}/exe", process())).exists());
    let resumed = sandbox.write("build dir/api/mended", "").run(&arguments);
    resumed.gives("pass pass");
    assert_eq!(
        resumed.record.iter().filter(|it| it["type"] == "start" && it["case"] == "a_passes").count(),
        1
    );
}
