//! However a run ends, its record is kept, and `--resume` completes it.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;

use crate::harness::{Driver, Finished, Sandbox};
use crate::samples::{self, eventually};

fn start(sandbox: &Sandbox, arguments: &[&str]) -> Child {
    let mut command = sandbox.command(&[&["run", "--output", "out"], arguments].concat());
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn count(sandbox: &Sandbox, kind: &str) -> usize {
    sandbox.record().iter().filter(|line| line["type"] == kind).count()
}

/// Starts a run of `pass spin pass`, and returns once the kernel spins and the first case is recorded.
fn start_spinning(sandbox: &Sandbox, arguments: &[&str]) -> Child {
    let spins =
        || sandbox.record().iter().filter(|line| line["type"] == "start" && line["case"] == "spin 1").count();
    let before = spins();
    let supervisor =
        start(sandbox.write("a.cl", samples::file("pass spin pass")), &[&["a.cl"], arguments].concat());
    eventually(|| spins() > before && count(sandbox, "case") > 0);
    supervisor
}

fn kill(mut supervisor: Child) {
    supervisor.kill().unwrap();
    supervisor.wait().unwrap();
}

#[test]
fn random_kills_leave_every_case_in_the_record_exactly_once() {
    const FILES: usize = 40;
    const CASES: &str = "pass pass pass pass pass pass pass fail";
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    samples::suite(&sandbox, FILES, CASES);
    let mut random = fastrand::Rng::with_seed(3);
    let arguments = ["suite", "-j2", "--resume"];
    for _ in 0..4 {
        let mut supervisor = start(&sandbox, &arguments);
        for _ in 0..random.usize(1..4) {
            let goal = count(&sandbox, "case") + random.usize(1..12);
            eventually(|| count(&sandbox, "case") >= goal || supervisor.try_wait().unwrap().is_some());
            sleep(Duration::from_micros(random.u64(..20_000)));
            if let Some(worker) = random.choice(samples::children(supervisor.id())) {
                samples::signal(worker, Signal::KILL);
            }
        }
        sleep(Duration::from_micros(random.u64(..50_000)));
        kill(supervisor);
    }
    assert!((1..FILES * 8).contains(&count(&sandbox, "case")), "the kills must fall inside the run");

    let run = sandbox.run(&arguments);
    run.exits(1).says("resuming after");
    let ids: Vec<String> = run
        .cases()
        .iter()
        .map(|case| format!("{}::{}", case["file"], case["case"]).replace('"', ""))
        .collect();
    assert_eq!(ids, sandbox.clcheck(&["list", "suite"]).stdout.lines().collect::<Vec<_>>());
    assert_eq!(count(&sandbox, "case"), FILES * 8);
    for case in run.cases() {
        let right =
            if case["case"] == "fail 7" { ["fail", "crash"].as_slice() } else { &["pass", "warn", "crash"] };
        assert!(right.iter().any(|outcome| case["outcome"] == *outcome), "{case}");
    }
}

#[test]
fn a_signal_stops_the_workers_and_still_writes_the_reports() {
    for signal in [Signal::INT, Signal::TERM] {
        let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
        let mut supervisor = start_spinning(&sandbox, &[]);
        let workers = samples::children(supervisor.id());
        samples::signal(supervisor.id().cast_signed(), signal);
        assert_eq!(supervisor.wait().unwrap().code(), Some(130));
        assert!(!workers.is_empty() && !workers.into_iter().any(samples::is_alive));
        assert_eq!(sandbox.record().last().unwrap()["reason"], "interrupted");
        assert!(sandbox.read("out/junit.xml").contains("the run is incomplete, with 2 cases not run"));
    }
}

#[test]
fn a_case_that_took_the_machine_down_is_a_crash_and_is_not_run_again() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    kill(start_spinning(&sandbox, &[]));
    let boot_id = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap();
    let before_reboot = sandbox.read("out/record.jsonl").replace(boot_id.trim(), "an earlier boot");
    sandbox.write("out/record.jsonl", format!("{before_reboot}{{\"type\":\"ca\0\0\0"));

    sandbox
        .run(&["a.cl", "--resume"])
        .gives("pass crash pass")
        .exits(1)
        .says("went down while this was running");
    assert!(sandbox.read("out/record.jsonl").starts_with(&before_reboot));
}

#[test]
fn a_case_is_blamed_for_a_killed_run_only_the_third_time() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    (0..3).for_each(|_| kill(start_spinning(&sandbox, &["--resume"])));
    sandbox.run(&["a.cl", "--resume"]).gives("pass crash pass");
}

#[test]
fn resuming_refuses_a_changed_run_and_says_what_changed() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let test = samples::file("pass") + "#include \"extra.h\"\n";
    sandbox.write("extra.h", "\n").run_file("a.cl", &test).exits(0);
    let record = sandbox.unfinish().read("out/record.jsonl");
    let refused = |arguments: &[&str], words: &str| {
        sandbox.run(&[&["--resume", "a.cl"], arguments].concat()).exits(2).says(words);
    };
    refused(
        &["--compare", "piglit"],
        r#"the options have changed: compare was "strict" and is now "piglit""#,
    );
    refused(&["--build-options", "-w"], "build_options was");
    sandbox.write("b.cl", &test);
    refused(&["b.cl"], "the tests have changed: b.cl is new");
    sandbox.write("a.cl", test.clone() + "// edited\n");
    refused(&[], "the tests have changed: a.cl was edited");
    sandbox.write("a.cl", &test);
    assert_eq!(sandbox.read("out/record.jsonl"), record);

    sandbox.run(&["--resume", "a.cl", "-j1"]).gives("pass").exits(0);
    sandbox.write("out/record.jsonl", record.replace(r#""driver_version":""#, r#""driver_version":"old "#));
    refused(&[], "the driver has changed");
}

#[test]
fn damage_inside_a_record_is_an_error_with_its_line() {
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file("pass")).exits(0);
    let lines = sandbox.record().len();
    let mut record = OpenOptions::new().append(true).open(sandbox.path("out/record.jsonl")).unwrap();
    record.write_all(b"garbage\n{\"type\":\"end\",\"reason\":\"complete\"}\n").unwrap();
    let refused = sandbox.clcheck(&["run", "a.cl", "--output", "out", "--resume"]);
    assert!(
        refused.status == 2 && refused.stderr.contains(&format!("record.jsonl:{}:", lines + 1)),
        "{refused:?}"
    );
}

#[test]
fn a_new_run_keeps_the_record_that_it_replaces() {
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file("fail")).gives("fail");
    let first = sandbox.read("out/record.jsonl");
    sandbox.run_file("a.cl", samples::file("pass")).gives("pass");
    assert_eq!(sandbox.read("out/record.jsonl.old"), first);
}

#[test]
fn an_unwritable_output_is_refused_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass"));
    for (flag, path) in [
        ("--junit", "a.cl/junit.xml"),
        ("--output", "a.cl/out"),
        ("--junit", "."),
        ("--junit", "/proc/junit.xml"),
    ] {
        let refused = sandbox.clcheck(&["run", "a.cl", flag, path]);
        assert!(
            refused.status == 2 && refused.stdout.is_empty() && refused.stderr.contains("cannot write"),
            "{refused:?}"
        );
    }
}

#[test]
fn a_full_disk_ends_the_run_cleanly() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 20, "pass pass");
    let full = sandbox.clcheck(&["run", "suite/00.cl", "--junit", "/dev/full"]);
    assert!(full.status == 2 && full.stderr.contains("No space left"), "{full:?}");

    // The limit is set once the worker runs, so that it falls on the record and not on the driver's cache.
    let mut command = sandbox.command(&["run", "suite", "-j1", "--output", "out"]);
    let supervisor = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| count(&sandbox, "run") == 1);
    let size = Some(fs::metadata(sandbox.path("out/record.jsonl")).unwrap().len() + 300);
    let limit = rustix::process::Rlimit { current: size, maximum: size };
    rustix::process::prlimit(
        Some(rustix::process::Pid::from_child(&supervisor)),
        rustix::process::Resource::Fsize,
        limit,
    )
    .unwrap();
    let full = Finished::from(supervisor.wait_with_output().unwrap());
    assert!(full.status == 2 && full.stderr.contains("record.jsonl: File too large"), "{full:?}");
    assert_eq!(sandbox.run(&["suite", "--resume"]).exits(0).cases().len(), 40);
}

#[test]
fn a_closed_pipe_ends_the_run_cleanly() {
    let sandbox = Sandbox::new();
    samples::suite(&sandbox, 3, "pass");
    for (arguments, status) in
        [(["run", "suite", "--junit", "j.xml"].as_slice(), 130), (&["list", "suite"], 0)]
    {
        let (_, closed) = std::io::pipe().unwrap();
        let ended = Finished::from(sandbox.command(arguments).stdout(closed).output().unwrap());
        assert_eq!((ended.status, ended.stderr.as_str()), (status, "Configuration from runner.toml\n"));
    }
    assert!(sandbox.read("j.xml").contains("type=\"incomplete\""));
}
