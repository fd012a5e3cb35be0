//! Small test files that all share one program, so that a driver's cache soon has it.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::harness::Sandbox;

const KERNELS: &str = "kernel void put(global int *out, int value) { *out = value; }
kernel void spin(volatile global int *out, int value) { while (value) *out = value; }
";

/// One `[test]` for each word of `cases`: `pass`, `fail` or, for CPU drivers only, `spin`.
pub fn file(cases: &str) -> String {
    let tests = cases.split(' ').enumerate().map(|(index, kind)| {
        let (kernel, expected) = (if kind == "spin" { "spin" } else { "put" }, if kind == "fail" { 8 } else { 7 });
        format!("[test]\nname: {kind} {index}\nkernel_name: {kernel}\narg_in: 1 int 7\narg_out: 0 buffer int[1] {expected}\n")
    });
    format!("/*!\n[config]\n{}!*/\n{KERNELS}", tests.collect::<String>())
}

/// A file whose one case, `t`, has these keys and launches the kernel `k`.
pub fn one_test(keys: &str, source: &str) -> String {
    format!("/*!\n[config]\n[test]\nname: t\nkernel_name: k\n{keys}\n!*/\n{source}\n")
}

/// Writes `suite/00.cl` and onwards.
pub fn suite(sandbox: &Sandbox, files: usize, cases: &str) {
    for index in 0..files {
        sandbox.write(&format!("suite/{index:02}.cl"), file(cases));
    }
}

/// Waits for something that another process does. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        sleep(Duration::from_millis(2));
    }
}

pub fn is_alive(process: i32) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

pub fn children(process: u32) -> Vec<i32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().map(|child| child.parse().unwrap()).collect()
}

pub fn signal(process: i32, signal: rustix::process::Signal) {
    // It may have ended by itself just now.
    let _ = rustix::process::kill_process(rustix::process::Pid::from_raw(process).unwrap(), signal);
}
