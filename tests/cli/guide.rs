//! The commands in `docs/guide.md` run in order, exit as their comments say, and print what it shows.

use std::env;
use std::fs;

use regex::Regex;

use crate::harness::{Driver, Finished, Sandbox, installed, project};

/// Commands that start so install something, and are the only ones left out.
const INSTALLERS: [&str; 3] = ["cargo install ", "sudo apt install ", "scp "];

/// Words of the guide that ask for a long run, and what takes their place.
const NARROWED: [(&str, &str); 4] = [
    ("--suite all", "--suite smoke"),
    ("--suite language --clc-version", "--suite smoke --clc-version"),
    ("--seeds 1000000..", "--seeds 1000000..1000001"),
    ("/usr/lib/x86_64-linux-gnu/piglit", "piglit"),
];

/// Makes what the reader is taken to have. `$1` is clcheck, and `$2` the source of a program like the CTS's.
/// The real gdb and valgrind are slow, and `debugging.rs` tries them.
const STAND_INS: &str = r#"
rm runner.toml
mkdir -p bin build piglit/tests/cl/program/build OpenCL-CTS/build/api
ln -s "$1" bin/clcheck
tool() { printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"; chmod +x "bin/$1"; }
tool ssh 'shift; exec sh -c "$*"'
tool gdb 'while [ "$1" != --args ]; do shift; done; shift; exec "$@"'
tool valgrind 'shift; exec "$@"'
cp "$OCL_ICD_VENDORS" build/acme.icd

touch piglit-fails.txt piglit-skips.txt piglit-flakes.txt
printf '/*!\n[config]\n!*/\nkernel void k() {}\n' >piglit/tests/cl/program/build/a.cl
gzip >piglit/tests/cl.xml.gz <<END
<PiglitTestList><Test type="cl_prog" name="program@build@a">
<option name="filename" value="'tests/cl/program/build/a.cl'"/></Test></PiglitTestList>
END

cd OpenCL-CTS/build
cc "$2" -o api/test_api -lOpenCL
echo get_platform_info >api/TESTS
echo API,api/test_api >opencl_conformance_tests_quick.csv
"#;

/// Runs each command of a fence, and gives all that they print.
fn run(sandbox: &Sandbox, fence: &str) -> String {
    let mut printed = String::new();
    for line in fence.replace("\\\n", "").lines() {
        if INSTALLERS.iter().any(|start| line.starts_with(start)) {
            continue;
        }
        let status: i32 = line.split_once("# exits with ").map_or(0, |it| it.1.parse().unwrap());
        let line = NARROWED.iter().fold(line.to_owned(), |line, &(long, short)| line.replace(long, short));
        let finished = Finished::from(sandbox.program("sh").args(["-c", &line]).output().unwrap());
        let text = finished.stdout + &finished.stderr;
        assert_eq!(finished.status, status, "{line}\n{text}");
        printed += &text;
    }
    printed
}

/// Each line that is shown is a whole line of what was printed. A time or `...` stands for any text.
fn assert_shown(shown: &str, printed: &str) {
    let gap = Regex::new(r" *(\.\.\.|[0-9]+\.[0-9]+ s\b)").unwrap();
    for line in shown.lines().filter(|line| !line.is_empty()) {
        let pieces: Vec<String> = gap.split(line).map(regex::escape).collect();
        let pattern = Regex::new(&format!("(?m)^{}$", pieces.join(".*"))).unwrap();
        assert!(pattern.is_match(printed), "`{line}` is not in:\n{printed}");
    }
}

#[test]
fn a_reader_can_follow_the_guide() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl).filter(|_| installed("/usr/include/CL/cl.h")) else {
        return;
    };
    // The guide shows this version's bugs.
    if !sandbox.clcheck(&["devices"]).stdout.contains("driver 3.1") {
        assert!(env::var_os("CLCHECK_TEST_EVERYTHING").is_none(), "CI needs PoCL 3.1");
        return;
    }
    let mut shell = sandbox.program("sh");
    shell.args(["-ec", STAND_INS, "sh", env!("CARGO_BIN_EXE_clcheck")]);
    assert!(shell.arg(project("tests/cli/cts_stand_in.c")).status().unwrap().success());
    let path = format!("{}:{}", sandbox.path("bin").display(), env::var("PATH").unwrap());
    let sandbox = sandbox.with_env("PATH", path);

    let guide = fs::read_to_string(project("docs/guide.md")).unwrap();
    let fences = Regex::new(r"(?s)(?:Save this as `([^`]+)`:\n\n)?```(\w*)\n(.*?)```").unwrap();
    let mut printed = String::new();
    for fence in fences.captures_iter(&guide) {
        let body = &fence[3];
        match (fence.get(1), &fence[2]) {
            (Some(name), _) => {
                sandbox.write(name.as_str(), body);
            }
            (None, "sh") => printed = run(&sandbox, body),
            (None, "text") => assert_shown(body, &printed),
            _ => panic!("this fence is not a file to save, commands or their output:\n{body}"),
        }
    }
    assert!(!printed.is_empty(), "no command was found");
}
