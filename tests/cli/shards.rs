//! A run split into shards, and `report` putting it together again.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::baselines::junit_verdicts;
use crate::harness::{Finished, Sandbox};
use crate::samples;

fn run_shards(sandbox: &Sandbox, count: usize, options: &[&str]) {
    let start = |index| {
        let (shard, output) = (format!("{index}/{count}"), format!("s{index}"));
        let mut command = sandbox.command(&["run", "suite", "-j1", "--shard", &shard, "--output", &output]);
        command.args(options).stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    for mut shard in (1..=count).map(start).collect::<Vec<_>>() {
        assert!(matches!(shard.wait().unwrap().code(), Some(0 | 1 | 3)));
    }
}

/// Each case's id and outcome, in the record's order.
fn cases(record: &str) -> Vec<String> {
    let lines: Vec<Value> = record.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let run = crate::harness::Run { status: 0, text: String::new(), record: lines };
    run.cases().iter().map(|case| format!("{} {} {}", case["file"], case["case"], case["outcome"])).collect()
}

#[track_caller]
fn refuses(finished: &Finished, status: i32, cause: &str) {
    let text = finished.stdout.clone() + &finished.stderr;
    assert!(finished.status == status && text.contains(cause), "{finished:?}");
}

#[test]
fn four_shards_merge_into_the_whole_run() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 7, "pass pass");
    sandbox
        .write("suite/03.cl", samples::file("pass fail"))
        .write("suite/bad.cl", "/*!\n[config]\nx: 1\n!*/");
    sandbox.run(&["suite"]).exits(1);
    run_shards(&sandbox, 4, &[]);
    std::fs::remove_dir_all(sandbox.path("suite")).unwrap();
    let merged = sandbox.clcheck(&["report", "s3", "s1", "s4", "s2", "--output", "all"]);
    refuses(&merged, 1, "15 cases: 13 pass, 1 fail, 1 invalid");
    assert_eq!(cases(&sandbox.read("all/record.jsonl")), cases(&sandbox.read("out/record.jsonl")));
    assert_eq!(
        junit_verdicts(&sandbox.read("all/junit.xml")),
        junit_verdicts(&sandbox.read("out/junit.xml"))
    );
    assert_eq!(sandbox.read("all/failures.csv"), sandbox.read("out/failures.csv"));
    refuses(&sandbox.clcheck(&["diff", "out", "all"]), 0, "15 cases compared: 0 regressed");
}

#[test]
fn a_merge_is_green_only_with_every_shard_of_one_run() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 4, "pass");
    run_shards(&sandbox, 2, &[]);
    let report = |records: &[&str]| sandbox.clcheck(&[&["report", "--output", "all"], records].concat());
    let is_red = || junit_verdicts(&sandbox.read("all/junit.xml")).contains(&"error incomplete".to_owned());
    refuses(&report(&["s1", "s2"]), 0, "4 cases: 4 pass");
    assert!(!is_red());

    refuses(&report(&["s1"]), 1, "shard 2/2 is missing");
    assert!(is_red() && sandbox.read("all/failures.csv").contains("Missing"));
    refuses(&sandbox.clcheck(&["report", "all"]), 1, "shard 2/2 is missing");
    refuses(&report(&["s1", "s2", "s1"]), 2, "shard 1/2 is repeated");
    assert!(is_red() && !sandbox.path("all/failures.csv").exists());
    refuses(&report(&["s1", "absent"]), 2, "cannot read absent");

    let record = sandbox.read("s2/record.jsonl");
    let with = |edited: String| {
        assert_ne!(edited, record);
        sandbox.write("edited/record.jsonl", edited);
        report(&["s1", "edited"])
    };
    refuses(
        &with(record.replace("\"driver_version\":\"", "\"driver_version\":\"9")),
        2,
        "from another driver",
    );
    refuses(&with(record.replace("\"strict\"", "\"piglit\"")), 2, "compare was");
    refuses(&with(record.replace("\"count\":2", "\"count\":3")), 2, "it is shard 2/3");
    refuses(&with(record.split_inclusive('\n').take(3).collect()), 1, "edited: it was killed");

    sandbox.write("suite/new.cl", samples::file("pass"));
    sandbox.run(&["suite", "--shard", "2/2"]).exits(0);
    refuses(&report(&["s1", "out"]), 2, "other tests");
    sandbox
        .unfinish()
        .run(&["suite", "--shard", "1/2", "--resume"])
        .exits(2)
        .says("shard was 2/2 and is now 1/2");
}

#[test]
fn shards_share_a_baseline_and_an_empty_one_still_merges() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 2, "fail");
    run_shards(&sandbox, 3, &["--baseline", "by-shards.txt", "--update-baseline"]);
    let rows = |name| sandbox.read(name).lines().map(str::to_owned).collect::<BTreeSet<_>>();
    assert_eq!(rows("by-shards.txt").iter().filter(|row| row.contains(",Fail")).count(), 2);
    let report = ["report", "s1", "s2", "s3", "--baseline", "merged.txt", "--update-baseline"];
    refuses(&sandbox.clcheck(&report), 0, "2 rows added");
    assert_eq!(rows("merged.txt"), rows("by-shards.txt"));
}

#[test]
fn shards_depend_neither_on_filters_nor_on_where_the_suite_lies() {
    let [here, there] = [Sandbox::new(), Sandbox::new()];
    [&here, &there].into_iter().for_each(|sandbox| samples::suite(sandbox, 30, "pass fail"));
    let list = |sandbox: &Sandbox, arguments: &[&str]| -> BTreeSet<String> {
        sandbox.clcheck(&[&["list"], arguments].concat()).stdout.lines().map(str::to_owned).collect()
    };
    let mut all = Vec::new();
    for shard in ["1/3", "2/3", "3/3"] {
        let mut ids = list(&here, &["suite", "--shard", shard]);
        assert_eq!(ids, list(&there, &[there.path("suite").to_str().unwrap(), "--shard", shard]));
        all.extend(ids.clone());
        ids.retain(|id| id.starts_with("suite/1") && id.contains("fail"));
        assert_eq!(ids, list(&here, &["suite", "--shard", shard, "--filter", "suite/1.*fail"]));
    }
    all.sort();
    assert_eq!(all, Vec::from_iter(list(&here, &["suite"])));
}
