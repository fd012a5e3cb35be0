/*!
# OpenCL C 6.15.8: an endless loop that nobody enters, as a failed assertion might hold, changes nothing.
[config]
name: An endless loop that is never taken
clc_version_min: 11
may_hang: true
global_size: 12
local_size: 12

[test]
name: without a barrier
kernel_name: plain
arg_in:  1 buffer int[] series 1 1
arg_out: 0 buffer int[] series 2 2

[test]
name: a condition on the id stays divergent after a barrier
kernel_name: before_barrier
arg_in:  1 buffer int[] 1
arg_out: 0 buffer int[] repeat 0 1 2 3 4 5
!*/

kernel void plain(global int *out, global int *in) {
    if (in[get_global_id(0)] < 0)
        for (;;) {}
    out[get_global_id(0)] = 2 * in[get_global_id(0)];
}

kernel void before_barrier(global int *out, global int *healthy) {
    if (get_local_id(0) % 6 == 0) {
        if (!*healthy)
            for (;;) {}
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = get_local_id(0) % 6;
}
