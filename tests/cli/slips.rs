//! Lists and settings as people save and type them. A slip never switches a check off.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::chown;

use crate::harness::{Finished, Sandbox};
use crate::samples;

fn with_a_failure() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file("pass fail"));
    sandbox
}

#[test]
fn a_line_that_is_one_id_hides_no_other_file() {
    let sandbox = with_a_failure();
    sandbox.write("data.cl", samples::file("pass fail")).write("list.txt", "a::fail 1\n");
    sandbox.run(&[".", "--flakes", "list.txt"]).exits(1);
    sandbox.run(&[".", "--skips", "list.txt"]).gives("pass skip pass fail");
    sandbox.run(&["data.cl", "--skips", "list.txt"]).gives("pass fail");
}

#[test]
fn lines_that_match_everything_or_nothing_are_named() {
    let sandbox = with_a_failure();
    let with = |flag, list: &str| sandbox.write("list.txt", list).run(&["a.cl", flag, "list.txt"]);
    with("--flakes", "sin|cos|\n").exits(2).says("list.txt:1").says("stray `|`");
    with("--skips", "a::fail\u{a0}1\n").says("list.txt:1").says(r"\u{a0}");
    for saved in ["a::fail 1  # hangs\n", "a::fail 1,\r\n", "# joined\n\u{feff}a::fail 1\n"] {
        with("--skips", saved).gives("pass skip");
    }
    let patterns: String = (0..3000).map(|number| format!("x+{number}\n")).collect();
    with("--skips", &patterns).exits(2).says("2000");
}

#[test]
fn baselines_from_spreadsheets_and_from_deqp_runner() {
    let sandbox = with_a_failure();
    let saved = [
        "Name;Status\r\na::fail 1;Fail\r\n;\r\n",
        "test\tresult\na::fail 1\tFAIL\n\t\n",
        "\"a::fail 1\",\"Fail\",\"a note, with a comma\"\n",
    ];
    for text in saved {
        sandbox.write("fails.csv", text).run(&["a.cl", "--baseline", "fails.csv"]).exits(0).says("1 known");
    }
    let level = ruzstd::encoding::CompressionLevel::Fastest;
    sandbox.write("packed.txt.zst", ruzstd::encoding::compress_to_vec(&b"a::fail 1,Fail\n"[..], level));
    sandbox.run(&["a.cl", "--baseline", "packed.txt"]).exits(0);
    for flag in ["--baseline", "--skips", "--flakes"] {
        sandbox.run(&["a.cl", flag, "/dev/null"]).gives("pass fail");
    }
}

#[test]
fn a_backslash_in_one_of_deqp_runners_names_is_plain() {
    let sandbox = Sandbox::new();
    let path = "piglit/tests/cl/program/execute/a.cl";
    sandbox.write(path, samples::file("fail").replace("fail 0", r"x \\ y"));
    for name in [r"x \ y", r"x \\ y", r"x \\\\ y"] {
        sandbox.write("fails.txt", format!("program@execute@a@{name},Fail\n"));
        sandbox.run(&[path, "--baseline", "fails.txt"]).exits(0).says("1 known");
    }
}

#[test]
fn long_lists_and_baselines_are_taken_in() {
    const CASES: usize = 4000;
    let sandbox = Sandbox::new();
    sandbox.write("a.cl", samples::file(&vec!["fail"; CASES].join(" ")).replace("name: fail", "name: x,"));
    sandbox.write("b.cl", samples::file("pass"));
    let rows = |row: &str| (0..CASES).map(|it| row.replace('@', &it.to_string())).collect::<String>();
    sandbox.write("skips.txt", rows("a::x, @\n")).write("fails.txt", rows("a::x- @,Fail\n"));
    let run = sandbox.clcheck(&["run", ".", "--skips", "skips.txt", "--baseline", "fails.txt"]);
    assert!(run.status == 0 && run.stdout.contains("1 pass, 4000 skip") && !run.stdout.contains("Stale"));
}

#[test]
fn slips_in_settings() {
    let sandbox = with_a_failure();
    let with = |config: &str| sandbox.write("runner.toml", config).run(&["a.cl"]);
    with("[env]\nA = '1'\nrequire_driver = 'NVIDIA'\n").exits(2).says("`require_driver` is a setting");
    with("build_options = '-DA\u{a0}-DB'\n").exits(2).says(r"\u{a0}");
    with("require_driver = 'PORTABLE'\n").exits(3).says("only in letter case");
    with("require_driver = ''\n").exits(2).says("matches every driver");
    let home = sandbox.path("home");
    let sandbox = sandbox.with_env("HOME", home);
    sandbox.write("home/fails.txt", "a::fail 1,Fail\n").write("runner.toml", "baseline = '~/fails.txt'\n");
    sandbox.run(&["a.cl"]).exits(0).says("Configuration from runner.toml");
}

#[test]
fn another_users_settings_are_read_only_by_name() {
    let sandbox = with_a_failure();
    // Only root can give a file away.
    if chown(sandbox.path("runner.toml"), Some(12345), None).is_ok() {
        sandbox.run(&["a.cl"]).exits(2).says("belongs to another user");
        sandbox.run(&["a.cl", "--config", "runner.toml"]).gives("pass fail");
    }
}

#[test]
fn odd_file_names_change_no_other_id_and_can_be_rerun() {
    let sandbox = Sandbox::new();
    for name in [&b"a.cl"[..], b"p q.cl", b"p\tq.cl", b"caf\xe9.cl"] {
        let file = samples::file(if name[0] == b'c' { "fail" } else { "pass" });
        std::fs::write(sandbox.path("").join(std::ffi::OsStr::from_bytes(name)), file).unwrap();
    }
    assert!(sandbox.clcheck(&["list", "."]).stdout.starts_with("a::pass 0\n"));
    let text = sandbox.run(&["."]).text;
    let rerun = text.lines().find_map(|line| line.trim().strip_prefix("rerun: ")).unwrap();
    let again = Finished::from(sandbox.program("sh").args(["-c", rerun]).output().unwrap());
    assert!(again.status == 1 && again.stdout.contains("1 case: 1 fail"), "{again:?}");
}
