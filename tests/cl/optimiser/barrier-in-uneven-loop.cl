/*!
# OpenCL C 6.15.8: the work-items run a loop for different numbers of trips, but all of them meet the barrier on
# the same ones. That is all that the rule asks.
[config]
name: A barrier in the trips that all work-items share
clc_version_min: 11

[test]
name: each work-item finishes its own trips
global_size: 8
local_size: 8
arg_in:  1 buffer int[] 3 9 4 2 7 5 2 6
arg_in:  2 int 2
arg_out: 0 buffer int[] 6 45 10 3 28 15 3 21
!*/

kernel void triangles(global int *out, global int *trips, int shared_trips) {
    int me = get_local_id(0), sum = 0;
    for (int trip = 1; trip <= trips[me]; trip++) {
        sum += trip;
        if (trip <= shared_trips) barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[me] = sum;
}
