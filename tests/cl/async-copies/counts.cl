/*!
# OpenCL C 6.15.11: the group makes one copy together, whatever the count and the shape of the group.
[config]
name: Counts and strides of async copies
clc_version_min: 11
kernel_name: negate
global_size: 4
local_size: 4

[test]
name: fewer elements than work-items
arg_in:  0 buffer int[] repeat 99
arg_in:  1 buffer int[] 1 2 3 4
arg_in:  2 local int[3]
arg_in:  3 uint 3
arg_out: 0 buffer int[] -1 -2 -3 99

[test]
name: a count that the group size does not divide
arg_in:  1 buffer int[1001] series 1 1
arg_in:  2 local int[1001]
arg_in:  3 uint 1001
arg_out: 0 buffer int[1001] series -1 -1

[test]
name: each group copies its own part
global_size: 12
arg_in:  1 buffer int[21] series 1 1
arg_in:  2 local int[7]
arg_in:  3 uint 7
arg_out: 0 buffer int[21] series -1 -1

[test]
name: a 3d group copies each element
dimensions: 3
global_size: 2 3 2
local_size: 2 3 2
arg_in:  1 buffer int[29] series 1 1
arg_in:  2 local int[29]
arg_in:  3 uint 29
arg_out: 0 buffer int[29] series -1 -1

[test]
name: a gather reads a column
kernel_name: restride
arg_in:  1 buffer int[15] series 1 1
arg_in:  2 uint 3
arg_in:  3 uint 1
arg_out: 0 buffer int[] 1 4 7 10 13

[test]
name: a scatter leaves the gaps alone
kernel_name: restride
arg_in:  0 buffer int[14] repeat 99
arg_in:  1 buffer int[] 1 2 3 4 5
arg_in:  2 uint 1
arg_in:  3 uint 3
arg_out: 0 buffer int[] 1 99 99  2 99 99  3 99 99  4 99 99  5 99
!*/

kernel void negate(global int *out, global const int *in, local int *tile, uint count) {
    size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    size_t me = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    event_t done = async_work_group_copy(tile, in + get_group_id(0) * count, count, 0);
    wait_group_events(1, &done);
    for (size_t i = me; i < count; i += size) tile[i] = -tile[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    done = async_work_group_copy(out + get_group_id(0) * count, tile, count, 0);
    wait_group_events(1, &done);
}

kernel void restride(global int *out, global const int *in, uint stride_in, uint stride_out) {
    local int tile[5];
    /* So that what an earlier launch left there cannot pass for the copy. */
    for (size_t i = get_local_id(0); i < 5; i += get_local_size(0)) tile[i] = 77;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_strided_copy(tile, in, 5, stride_in, 0);
    wait_group_events(1, &done);
    barrier(CLK_LOCAL_MEM_FENCE);
    done = async_work_group_strided_copy(out, tile, 5, stride_out, 0);
    wait_group_events(1, &done);
}
