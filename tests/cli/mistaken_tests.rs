//! A test that disagrees with its own kernel is told so, and does not look like a driver's bug.

use crate::harness::{Driver, Sandbox};
use crate::samples::one_test;

#[test]
fn the_kernels_signature_is_held_against_the_test() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let source = "kernel void k(global long *out, long x) { out[get_global_id(0)] = x + get_local_id(0); }";
    let out = "arg_out: 0 buffer long[1] 5";
    let mistakes = [
        (out.to_owned(), "argument 1 is `long x`; the test passes nothing"),
        (format!("{out}\narg_in: 1 int 5"), "argument 1 is `long x`; the test passes a `int`"),
        (format!("{out}\narg_in: 1 long 5\narg_in: 2 long 5"), "has no argument 2"),
        (
            "arg_in: 0 long 5\narg_out: 1 buffer long[1] 5".to_owned(),
            "argument 0 is `global long *out`; the test passes a `long`",
        ),
        (
            "global_size: 2\narg_out: 0 buffer long[2] 5 6\narg_in: 1 long 5".to_owned(),
            "when `local_size` is not set",
        ),
    ];
    for (keys, words) in mistakes {
        sandbox.run_file("a.cl", one_test(&keys, source)).gives("fail").says(words);
    }
    let misspelt = one_test(out, source).replace("kernel_name: k", "kernel_name: j");
    sandbox.run_file("a.cl", misspelt).gives("fail").says("the program's kernels are `k`");
}
