//! The kernels of the ladder, from the lowest rung up, and what each must give.

use RungArgument::{Input, Output, Value};

pub const BUFFER_CONTENTS: [i32; 4] = [1, -2, 0x0102_0304, i32::MIN];
/// A rung with more work-items than this has several groups.
pub const GROUP_SIZE: u64 = 4;

pub enum RungArgument {
    Value(i32),
    Input(&'static [i32]),
    Output(&'static [i32]),
}

pub struct KernelRung {
    pub name: &'static str,
    /// Its kernel is called `rung`.
    pub source: &'static str,
    pub items: u64,
    pub arguments: &'static [RungArgument],
}

pub const KERNEL_RUNGS: [KernelRung; 6] = [
    KernelRung { name: "empty kernel", source: "kernel void rung(void) {}\n", items: 1, arguments: &[] },
    KernelRung {
        name: "store",
        source: "kernel void rung(global int *out) {\n    *out = 42;\n}\n",
        items: 1,
        arguments: &[Output(&[42])],
    },
    KernelRung {
        name: "ids",
        source: "\
kernel void rung(global int *out) {
    out[get_global_id(0)] = 10 * get_group_id(0) + get_local_id(0);
}
",
        items: 8,
        arguments: &[Output(&[0, 1, 2, 3, 10, 11, 12, 13])],
    },
    KernelRung {
        name: "arguments",
        source: "\
kernel void rung(global int *out, int factor, global const int *in, int addend) {
    out[get_global_id(0)] = in[get_global_id(0)] * factor + addend;
}
",
        items: 4,
        arguments: &[Output(&[103, 94, 109, 88]), Value(3), Input(&[1, -2, 3, -4]), Value(100)],
    },
    KernelRung {
        name: "control flow",
        source: "\
kernel void rung(global int *out, global const int *in) {
    int steps = 0;
    for (int n = in[get_global_id(0)]; n > 1 && steps < 100; steps++) {
        if (n & 1)
            n = 3 * n + 1;
        else
            n >>= 1;
    }
    out[get_global_id(0)] = steps;
}
",
        items: 4,
        arguments: &[Output(&[0, 1, 7, 16]), Input(&[1, 2, 3, 7])],
    },
    KernelRung {
        name: "local memory",
        source: "\
kernel void rung(global int *out, global const int *in) {
    local int tile[4];
    tile[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[3 - get_local_id(0)];
}
",
        items: 8,
        arguments: &[Output(&[4, 3, 2, 1, 8, 7, 6, 5]), Input(&[1, 2, 3, 4, 5, 6, 7, 8])],
    },
];
