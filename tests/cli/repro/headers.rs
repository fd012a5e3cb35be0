//! Includes are read as the compiler reads them: for a build, for a reproducer and for a resumed run.

use std::fs;

use super::{exits, on, one_test, reproduce};
use crate::harness::Driver;

const KERNEL: &str = "kernel void k(global int *o) { *o = V; }";

#[test]
fn headers_and_options_travel_with_the_reproducer() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    let source =
        "#include \"../shared/a.h\"\n#include <c.h>\nkernel void k(global int *o) { *o = A + B + c + D; }";
    sandbox
        .write("suite/my tests/t.cl", one_test("arg_out: 0 buffer int[1] 15", source))
        .write("suite/shared/a.h", "#define A 1\n#include \"b.h\"\n#include <c.h>\n")
        .write("suite/shared/b.h", "#define B 2\n")
        .write("suite/more/c.h", "#pragma once\nenum { c = 4 };\n");
    reproduce(&sandbox, &["suite/my tests/t::t", "suite", "--build-options", "-I suite/more -D D=8"]);
    fs::remove_dir_all(sandbox.path("suite")).unwrap();
    exits(&sandbox, 0, "PASS");
    sandbox.write("alone.cl", sandbox.read("bug/test.cl")).run(&["alone.cl"]).gives("pass");
}

#[test]
fn an_include_in_a_comment_is_none() {
    let Some(sandbox) = on(Driver::Oclgrind) else { return };
    let source = format!(
        "/* Once:\n#include \"old.h\"\n*/\n#inc\\\nlude /* now */ \"v.h\" /* and\nso on */\n{KERNEL}"
    );
    sandbox.write("old.h", "/* OLD */\n").write("v.h", "#define V 1\n");
    reproduce(sandbox.write("a.cl", one_test("arg_out: 0 buffer int[1] 2", &source)), &["a::t", "a.cl"]);
    assert!(!sandbox.path("bug/include/old.h").exists());
    fs::remove_file(sandbox.path("v.h")).unwrap();
    exits(&sandbox, 1, "expected 2 (0x00000002), got 1");
    sandbox.run(&["bug/test.cl"]).gives("fail").says("expected 2");
}

#[test]
fn a_header_is_found_and_watched_however_it_is_named() {
    let Some(sandbox) = on(Driver::Rusticl) else { return };
    sandbox.write("t/names.h", "#define NAME \"v.h\"\n");
    for (options, lines) in [
        ("-include v.h", ""),
        ("", "#inc\\\nlude \"v.h\""),
        ("", "/**/ # /**/ include <v.h>"),
        ("", "#include \"names.h\"\n#include NAME"),
        ("-DSTEM=v", "#define QUOTE(x) #x\n#define NAME(x) QUOTE(x)\n#include NAME(STEM.h)"),
    ] {
        let options = format!("--build-options={options}");
        sandbox
            .write("t/v.h", "#define V 1\n")
            .write("t/a.cl", one_test("arg_out: 0 buffer int[1] 1", &format!("{lines}\n{KERNEL}")));
        let digest =
            || sandbox.run(&["t/a.cl", &options]).gives("pass").record[0]["files"][0]["digest"].clone();
        let before = digest();
        sandbox.write("t/v.h", "#define V (2 - 1)\n");
        assert_ne!(digest(), before, "{options} {lines}");
        reproduce(&sandbox, &["t/a::t", "t/a.cl", &options]);
        exits(&sandbox, 0, "PASS");
    }
}
