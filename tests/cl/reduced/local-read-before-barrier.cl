/*!
# OpenCL C 6.15.8: a read before a barrier does not see a write after it.
[config]
name: Local read before barrier
clc_version_min: 12

[test]
name: a value read from local memory outlives a later write
global_size: 1
local_size: 1
arg_out: 0 buffer int[] 1
arg_in: 1 buffer int[] 0
!*/

kernel void test(global int *out, global const int *in) {
    local int tile[1];
    tile[0] = 1;
    int got = tile[in[get_global_id(0)]];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[0] = 0;
    out[0] = got;
}
