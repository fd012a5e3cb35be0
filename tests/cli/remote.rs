//! `--remote`. The board is this machine behind a shell script, which can lose its link, reboot and stay dead.
//! `scripts/check-remote` does the same through a real sshd.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::harness::{Driver, Run, Sandbox, project};
use crate::layer::launching;
use crate::samples;

const ODD_PATH: &str = "it's a \"$HOME\" dir/clcheck";
/// As ssh does, it joins its words for a shell. Each relay's process id goes to `relays`, and the greeting gets the boot id in `boot`.
const BOARD: &str = r#"
[ -e dead ] && echo 'no route to host' >&2 && exit 255
echo 'Welcome to the board'
BOOT=$(cat boot) TMPDIR=$PWD/tmp; export TMPDIR
sh -c "echo \$\$ >>relays; exec $*" | { read -r name build cores _; echo "$name $build $cores $BOOT"; exec cat; }
"#;
const REMOTE: [&str; 4] = ["--remote", "sh board.sh", "--remote-clcheck", ODD_PATH];

fn board(sandbox: Sandbox) -> Sandbox {
    sandbox.write("board.sh", BOARD).write("boot", "first").write("tmp/.keep", "");
    fs::create_dir(sandbox.path(ODD_PATH).parent().unwrap()).unwrap();
    symlink(env!("CARGO_BIN_EXE_clcheck"), sandbox.path(ODD_PATH)).unwrap();
    let here = sandbox.path("");
    sandbox.with_env("HERE", here)
}

/// A launch of 7 work-items runs `script` in the sandbox, and then takes every link down.
fn board_that_falls(script: &str) -> Option<Sandbox> {
    let fall = format!("cd $HERE; {script}; old=$(cat relays); : >relays; kill -9 $old 2>/dev/null; true");
    let sandbox = board(launching(&format!("if (items[0] == 7 && system({fall:?}) == 0) pause()"))?);
    let test = |name, items| {
        format!("[test]\nname: {name}\nglobal_size: {items}\narg_out: 0 buffer int[] repeat 1\n")
    };
    let file = |tests: String| {
        format!("/*!\n[config]\n{tests}!*/\nkernel void k(global int *o) {{ o[get_global_id(0)] = 1; }}")
    };
    sandbox.write("suite/a.cl", file(test("before", 1) + &test("falls", 7) + &test("after", 1)));
    sandbox.write("suite/b.cl", file((0..200).map(|_| test("bystander", 1)).collect()));
    Some(sandbox)
}

fn run(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    sandbox.run(&[arguments, &REMOTE].concat())
}

#[track_caller]
fn soon(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn is_clean(sandbox: &Sandbox) -> bool {
    let runs = |id: &str| Path::new(&format!("/proc/{id}/exe")).exists();
    !sandbox.read("relays").lines().any(runs) && sandbox.path("tmp").read_dir().unwrap().count() == 1
}

#[test]
fn every_kind_of_case_ends_as_it_does_here() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).map(board) else { return };
    sandbox.write("a.cl", samples::file("pass fail")).write("printf.cl", include_str!("files/printf.cl"));
    fs::copy(project("tests/cases/faults/wild-write.cl"), sandbox.path("wild.cl")).unwrap();
    let filter =
        "^(a|printf|wild)::|^builtins/math/tanh::float$|^api/events/clWaitForEvents|clCreateSubBuffer";
    let arguments = ["a.cl", "printf.cl", "wild.cl", "--suite", "builtins,api", "--filter", filter];
    let (here, there) = (sandbox.run(&arguments), run(&sandbox, &arguments));
    assert!(["pass", "fail", "crash"].iter().all(|word| here.outcomes().contains(word)), "{}", here.text);
    there
        .gives(&here.outcomes())
        .exits(here.status)
        .says("the driver was at:")
        .says("--remote \"sh '(hidden)'\"");
    for (local, remote) in here.cases().into_iter().zip(there.cases()) {
        assert_eq!(
            [&local["findings"], &local["inputs"], &local["stdout"]],
            [&remote["findings"], &remote["inputs"], &remote["stdout"]]
        );
    }
    assert_eq!(here.record[0]["targets"][0]["binaries"], there.record[0]["targets"][0]["binaries"]);
    assert!(is_clean(&sandbox));
}

#[test]
fn headers_options_and_variables_arrive_unchanged() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).map(board) else { return };
    let source = "/*!\n[config]\n[test]\narg_out: 0 buffer int[] 1 2 3 36\n!*/\n#include \"../up.h\"\n#include <far.h>\n\
                  kernel void k(global int *o) { o[0] = UP; o[1] = BESIDE; o[2] = FAR; o[3] = SIGN; }";
    sandbox.write("a $dir/a.cl", source).write("up.h", "#define UP 1\n#include \"in/beside.h\"");
    sandbox.write("in/beside.h", "#define BESIDE 2").write("far/far.h", "#define FAR 3");
    sandbox.write("runner.toml", "[env]\nODD = \"a 'b' \\\"$c\\\"\"");
    // The wrapper runs on the board, where the host's own copies must not be what is found.
    let wrapper =
        r#"sh -c '[ "$ODD" = "$1" ] && [ "$PWD/" != "$HERE" ] && shift && exec "$@"' - "a 'b' \"\$c\"""#;
    let options = format!("-I {} -DSIGN='$'", sandbox.path("far").display());
    let arguments = ["a $dir/a.cl", "--build-options", &options, "--wrap", wrapper];
    run(&sandbox, &arguments).gives("pass");
    sandbox.write("far/far.h", "#error far is wrong");
    let failed = run(&sandbox, &arguments);
    failed.gives("fail").says(&format!("{}:1:2: far is wrong", sandbox.path("far/far.h").display()));
    assert!(!failed.text.contains("tmp/clcheck-"), "{}", failed.text);
}

#[test]
fn a_dropped_link_costs_no_case_and_blames_none() {
    let Some(sandbox) = board_that_falls("mkdir once || exit 1") else { return };
    let run = run(&sandbox, &["suite", "-j2"]);
    run.exits(0).says("203 cases: 203 pass");
    assert!(sandbox.path("once").exists() && run.cases().iter().all(|case| case["other_attempts"].is_null()));
}

#[test]
fn a_case_that_drops_every_link_is_not_judged() {
    let Some(sandbox) = board_that_falls("true") else { return };
    run(&sandbox, &["suite/a.cl"])
        .gives("pass fail pass")
        .exits(1)
        .says("the link to the board dropped in each of 10");
}

#[test]
fn a_reboot_is_blamed_on_the_case_that_causes_it_alone() {
    let Some(sandbox) = board_that_falls("echo $$ >boot") else { return };
    let run = run(&sandbox, &["suite", "-j2"]);
    run.exits(1)
        .says("203 cases: 202 pass, 1 crash")
        .says("CRASH suite/a::falls")
        .says("lost in a reboot of the board");
    assert!(run.record.iter().all(|line| line["type"] != "incident"), "{}", run.text);
}

#[test]
fn a_reboot_that_no_case_repeats_still_fails_the_run() {
    let Some(sandbox) = board_that_falls("mkdir once || exit 1; echo second >boot") else { return };
    run(&sandbox, &["suite", "-j2"]).exits(1).says("lost in a reboot of the board");
}

#[test]
fn a_dead_board_is_power_cycled_or_else_left_for_a_resumed_run() {
    let Some(sandbox) = board_that_falls("touch dead") else { return };
    let arguments = ["suite/a.cl", "--remote-timeout", "1", "--resume"];
    run(&sandbox, &arguments).gives("pass").exits(3).says("the board was lost").says("no route to host");
    let with_power = [&arguments[..], &["--power-cycle", "sh -c 'rm dead; echo $$ >boot' password"]].concat();
    run(&sandbox, &with_power).gives("pass crash pass").says("went down while this was running");
    let run = run(&sandbox, &with_power);
    run.gives("pass crash pass").exits(1).says("its power is cycled").says("lost in a reboot of the board");
    assert!(!run.text.contains("password") && !sandbox.read("out/record.jsonl").contains("password"));
}

#[test]
fn a_silent_link_is_given_up() {
    let Some(sandbox) = board_that_falls("mkdir once || exit 1; kill -STOP $(cat relays); exit 0") else {
        return;
    };
    run(&sandbox, &["suite/a.cl", "--remote-timeout", "3"]).gives("pass pass pass").exits(0);
}

#[test]
fn a_far_end_that_is_not_this_clcheck_is_refused() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).map(board) else { return };
    sandbox.write("a.cl", samples::file("pass"));
    let greeting = sandbox.clcheck(&["--internal-relay"]).stdout.lines().next().unwrap().to_owned();
    for (script, words) in [
        ("echo clcheck-relay 0.0.1 4 id; cat >/dev/null".to_owned(), "the board has clcheck 0.0.1"),
        ("PATH=/nowhere exec /bin/sh".to_owned(), "name it with --remote-clcheck"),
        ("echo 'Permission denied' >&2; exit 255".to_owned(), "Permission denied"),
        ("yes".to_owned(), "the --remote command"),
        (format!("printf '{greeting}\\r\\n'; cat >/dev/null"), "has a terminal"),
        (format!("echo {greeting}; yes"), "the link keeps dropping"),
    ] {
        let run = sandbox.write("far.sh", &script).run(&["a.cl", "--remote", "sh far.sh"]);
        run.exits(3).says(words);
    }
}

#[test]
fn a_hang_has_its_deadline_and_a_killed_host_leaves_nothing_on_the_board() {
    let Some(sandbox) = board_that_falls("echo $PPID >worker; exit 0") else { return };
    run(
        &sandbox,
        &[
            "suite/a.cl",
            "--filter",
            "falls",
            "--timeout",
            "2",
            "--build-timeout",
            "60",
            "--start-timeout",
            "60",
        ],
    )
    .gives("timeout");
    fs::remove_file(sandbox.path("worker")).unwrap();
    let mut command = sandbox.command(&[&["run", "suite/a.cl"], &REMOTE[..]].concat());
    let mut host = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    soon(|| fs::read_to_string(sandbox.path("worker")).is_ok_and(|id| id.ends_with('\n')));
    host.kill().and_then(|()| host.wait()).unwrap();
    soon(|| {
        is_clean(&sandbox) && !Path::new(&format!("/proc/{}/exe", sandbox.read("worker").trim())).exists()
    });
}
