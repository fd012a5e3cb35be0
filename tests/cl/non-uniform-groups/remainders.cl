/*!
# OpenCL C 6.15.1: where the local size does not divide the global size, the last group of a dimension is smaller.
# A device with OpenCL C 2.0 must allow that. In 3.0 it is optional and has no feature macro, so this asks for 2.0.
[config]
name: Non-uniform work-groups
clc_version_min: 20
clc_version_max: 20
kernel_name: ids

# `ids` writes the local size, the enqueued local size, the group's id and the local id of one dimension.

[test]
name: the last group takes the remainder
global_size: 7
local_size: 3
arg_in:  1 uint 0
arg_out: 0 buffer uint4[] 3 3 0 0  3 3 0 1  3 3 0 2  3 3 1 0  3 3 1 1  3 3 1 2  1 3 2 0

[test]
name: the only group is smaller than the local size
global_size: 2
local_size: 8
arg_in:  1 uint 0
arg_out: 0 buffer uint4[] 2 8 0 0  2 8 0 1

[test]
name: an offset does not move the remainder
global_size: 5
local_size: 4
global_offset: 3
arg_in:  1 uint 0
arg_out: 0 buffer uint4[] 4 4 0 0  4 4 0 1  4 4 0 2  4 4 0 3  1 4 1 0

[test]
name: the second dimension has a remainder of its own
dimensions: 2
global_size: 3 5
local_size: 2 3
arg_in:  1 uint 1
arg_out: 0 buffer uint4[] \
    3 3 0 0   3 3 0 0   3 3 0 0 \
    3 3 0 1   3 3 0 1   3 3 0 1 \
    3 3 0 2   3 3 0 2   3 3 0 2 \
    2 3 1 0   2 3 1 0   2 3 1 0 \
    2 3 1 1   2 3 1 1   2 3 1 1

[test]
name: the count of groups is rounded up
kernel_name: groups
dimensions: 3
global_size: 5 4 3
local_size: 2 4 2
arg_out: 0 buffer uint3[] repeat 3 1 2

[test]
name: a barrier waits for the smaller group only
kernel_name: reverse
global_size: 11
local_size: 4
arg_in:  0 buffer int[] series 1 1
arg_out: 0 buffer int[] 4 3 2 1  8 7 6 5  11 10 9

[test]
name: the linear local id follows the actual size
kernel_name: linear_ids
dimensions: 2
global_size: 5 3
local_size: 3 2
arg_out: 0 buffer uint[] \
    0 1 2 0 1 \
    3 4 5 2 3 \
    0 1 2 0 1
!*/

kernel void ids(global uint4 *out, uint d) {
    out[get_global_linear_id()] = (uint4)((uint)get_local_size(d), (uint)get_enqueued_local_size(d),
                                          (uint)get_group_id(d), (uint)get_local_id(d));
}

kernel void groups(global uint3 *out) {
    out[get_global_linear_id()] = (uint3)((uint)get_num_groups(0), (uint)get_num_groups(1), (uint)get_num_groups(2));
}

kernel void reverse(global int *data) {
    local int scratch[4];
    scratch[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void linear_ids(global uint *out) { out[get_global_linear_id()] = get_local_linear_id(); }
