/*!
# OpenCL C 6.15.11: the copies count elements, not bytes. A 3-vector is copied as a 4-vector.
[config]
name: Async copies of each size of element
clc_version_min: 11
global_size: 4
local_size: 4

[test]
name: scalars are gathered and copied out
types: char ushort long double
arg_in:  1 buffer gentype[] 1 0 max 0 3 0 min 0 5
arg_out: 0 buffer gentype[] 1 max 3 min 5

[test]
name: vectors are gathered and copied out
types: float
widths: 2 3 16
arg_in:  1 buffer gentype[] 1 0 2 0 3 0 4 0 5
arg_out: 0 buffer gentype[] 1 2 3 4 5
!*/

kernel void gather_and_copy(global gentype *out, global const gentype *in) {
    local gentype tile[5];
    /* So that what an earlier launch left there cannot pass for the copy. */
    for (size_t i = get_local_id(0); i < 5; i += get_local_size(0)) tile[i] = 77;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_strided_copy(tile, in, 5, 2, 0);
    wait_group_events(1, &done);
    barrier(CLK_LOCAL_MEM_FENCE);
    done = async_work_group_copy(out, tile, 5, 0);
    wait_group_events(1, &done);
}
