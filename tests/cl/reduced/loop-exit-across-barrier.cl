/*!
# OpenCL C 6.15.8: a private variable keeps its value across a barrier.
[config]
name: Loop exit across barrier
clc_version_min: 12

[test]
name: each work-item keeps the trip on which it left a loop
global_size: 3
local_size: 3
global_offset: 64
arg_out: 0 buffer int[] 0 1 0
arg_in: 1 buffer int[] 0 1 2
!*/

kernel void test(global int *out, global const int *in) {
    int id = (uint)get_global_id(0) - 64u;
    int i = 0;
    for (; i < 8; i++) {
        if (in[id] % 2 <= i) break;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[id] = i;
}
