/*!
# OpenCL C 6.15.1: loops whose bounds come from the work-item's ids, whose range the compiler knows.
[config]
name: Loop bounds that depend on ids
clc_version_min: 11
global_size: 8
local_size: 4

[test]
name: the first and the last work-item take odd shares
kernel_name: ragged
arg_in:  out buffer int[16] repeat -1
arg_in:  base int 50
arg_out: out buffer int[] = base + i

[test]
name: a strided loop gives some work-items one trip more
kernel_name: strided
arg_in:  data buffer int[24] repeat 100
arg_in:  count int 19
arg_out: data buffer int[] = i < 19 ? data + i % 8 + 1 : data

[test]
name: an id minus a constant goes below zero
kernel_name: window
arg_in:  in buffer int[] 1 2 4 8 16 32 64 128
arg_out: out buffer int[] 1 3 7 14 28 56 112 224
!*/

kernel __attribute__((reqd_work_group_size(4, 1, 1))) void ragged(global int *out, int base) {
    int group = get_group_id(0), lane = get_local_id(0);
    if (4 - 4 * group - lane < 0) return;
    int first = group == 0 && lane == 0 ? 0 : 3 * lane - 2 + 12 * group;
    int last = group == 1 && lane == 0 ? 15 : 3 * lane;
    for (int n = first; n <= last; n++) out[n] = n + base;
}

kernel void strided(global int *data, int count) {
    for (int i = get_global_id(0); i < count; i += get_global_size(0)) data[i] += get_global_id(0) + 1;
}

kernel void window(global int *out, global int *in) {
    int me = get_global_id(0), sum = 0;
    for (int i = me - 2; i <= me; i++)
        if (i >= 0) sum += in[i];
    out[me] = sum;
}
