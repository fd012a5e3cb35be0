//! What release 0.1 promised: its commands, flags, keys, exit statuses, ids and record. Add to the
//! lists here, and never take from them.

use std::fs;

use serde_json::Value;

use crate::harness::{Sandbox, project};
use crate::samples;

const SELECTION: &str = "--program --filter --exclude --clc-version --shard --rerun-failed";
const RUN: &str = "--platform --device --require-driver --configuration --build-options -j --jobs --timeout --build-timeout \
                   --isolate --retries --max-fails --compare --deny-warnings --baseline --update-baseline --flakes --skips \
                   --junit --output --resume";

#[test]
fn commands_and_flags() {
    let table = [
        ("run", format!("{SELECTION} {RUN}")),
        ("builtins", format!("{} {RUN} --depth --emit", SELECTION.replace("--program ", ""))),
        ("list", format!("{SELECTION} --builtins")),
        ("check", "--program --portable --deny-warnings".to_owned()),
        ("report", "--baseline --update-baseline --flakes --junit --output".to_owned()),
        ("repro", "--program --output --depth --platform --device --configuration --build-options --clc-version --timeout \
                   --build-timeout --compare --deny-warnings".to_owned()),
    ];
    let plain = ["devices", "diff", "unpack", "completions", "man"].map(|command| (command, String::new()));
    let sandbox = Sandbox::new();
    for (command, flags) in table.into_iter().chain(plain) {
        let help = sandbox.clcheck(&[command, "--help"]);
        let options = help.stdout.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let offered: Vec<&str> = options.flat_map(|line| line.split([' ', ',', '.']).take(3)).collect();
        for flag in flags.split_whitespace().chain(["--config", "-v", "--verbose"]) {
            assert!(offered.contains(&flag), "{command} lacks {flag}:\n{}", help.stdout);
        }
    }
    assert!(sandbox.clcheck(&["cl-program-tester"]).stdout.contains("PIGLIT: {\"result\": \"warn\" }"));
}

#[test]
fn keys_of_runner_toml() {
    let lists = "baseline = 'b'\nskips = 's'\nflakes = ['f']\nenv = { A = '1' }";
    let keys = format!(
        "paths = ['.']\nfilter = ['a']\nexclude = ['z']\nclc_version = '1.2'\nplatform = 0\ndevice = ['all']\n\
         require_driver = 'x'\nbuild_options = '-w'\njobs = 1\ntimeout = 1\nbuild_timeout = 1\nstart_timeout = 1\n\
         isolate = true\nretries = 1\nmax_fails = 1\ncompare = 'piglit'\ndeny_warnings = true\njunit = 'j'\noutput = 'o'\n\
         sync_record = false\n{lists}\n[[configuration]]\nname = 'c'\nbuild_options = '-g'\n{lists}\n\
         [[driver]]\nplatform = 'p'\ndevice = 'd'\nversion = 'v'\nconfiguration = 'c'\nsuite = '.'\n{lists}"
    );
    let listed =
        Sandbox::new().write("runner.toml", keys).write("a.cl", samples::file("pass")).clcheck(&["list"]);
    assert_eq!(listed.stdout, "a::pass 0\n", "{}", listed.stderr);
}

#[test]
fn exit_statuses() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail"));
    let status = |arguments: &[&str]| sandbox.clcheck(&[&["run", "a.cl"], arguments].concat()).status;
    let statuses =
        [&["--filter", "pass"][..], &[], &["--jobs", "0"], &["--filter", "none"], &["--device", "absent"]]
            .map(status);
    assert_eq!(statuses, [0, 1, 2, 3, 3]);
}

/// The file has every id of the release, with the cases of one file on one line.
#[test]
fn ids_of_the_bundled_suites() {
    let listed = Sandbox::new().clcheck(&["list", "--suite", "all"]).stdout;
    let listed: std::collections::HashSet<&str> = listed.lines().collect();
    for line in fs::read_to_string(project("tests/records/ids-0.1.txt")).unwrap().lines() {
        let (file, cases) = line.split_once('\t').unwrap();
        cases
            .split('\t')
            .for_each(|case| assert!(listed.contains(&*format!("{file}::{case}")), "{file}::{case}"));
    }
}

/// Each field that is in `old` is in `new`, with a value of the same kind.
fn has_fields_of(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| has_fields_of(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.iter().zip(old).all(|(new, old)| has_fields_of(new, old))
        }
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

/// The release wrote these, and they are never made again. One was interrupted after its second case.
#[test]
fn records() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail pass"));
    for (name, cases) in [("finished", "3 cases: 2 pass, 1 fail"), ("interrupted", "2 cases: 1 pass, 1 fail")]
    {
        let stored = fs::read_to_string(project(&format!("tests/records/{name}-0.1.jsonl"))).unwrap();
        sandbox.write("old/record.jsonl", &stored).write("out/record.jsonl", &stored);
        assert!(sandbox.clcheck(&["report", "old"]).stdout.contains(cases));
        assert_eq!(sandbox.clcheck(&["list", "--rerun-failed", "old"]).stdout, "a::fail 1\n");
        let run = sandbox.run(&["a.cl", "-j1", "--retries", "0", "--resume"]);
        assert!(run.gives("pass fail pass").exits(1).record[0]["format"] == 1);
        assert!(sandbox.clcheck(&["diff", "old", "out"]).stdout.contains(" 0 regressed, 0 fixed"));

        let run = sandbox.run(&["a.cl", "-j1"]);
        for old in stored.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            assert!(
                run.record.iter().any(|new| new["type"] == old["type"] && has_fields_of(new, &old)),
                "{old}"
            );
        }
    }
}
