/*!
# OpenCL C 6.5.9: the conditional operator gives the operand that it picks.
[config]
name: Choice of private arrays
clc_version_min: 12

[test]
name: each work-item reads its own array
global_size: 8
local_size: 8
arg_out: 0 buffer int[] 0 0 3 0 5 6 0 0
arg_in: 1 buffer int[] 1
arg_in: 2 buffer uint[] 1 2
arg_in: 3 buffer int[] 0 0 1 0 1 1 0 0
arg_in: 4 buffer int[] 1 2 3 4 5 6 7 8
!*/

kernel void test(global int *out, global const int *in, global const uint *in2, global const int *in3, global const int *in4) {
    int id = get_global_id(0);
    int a[8] = {in4[id], 1};
    uint x = in2[1];
    int x2 = in[0];
    int a2[8] = {0};
    out[id] = in3[id] ? a[as_int(x & 1)] : a2[x2 & 1];
}
