/*!
# OpenCL C 6.15.16: votes and broadcasts, and collective functions in groups of other shapes and in loops.
[config]
name: Work-group votes, broadcasts and shapes
clc_version: 3.0 or 2.0
require_device_features: work_group_collective_functions

[test]
name: all and any take every value but zero as true
kernel_name: vote
global_size: 9
local_size: 3
arg_in:  1 buffer int[] 0 0 0  0 0 256  2 -1 4
arg_out: 0 buffer int2[] 0 0  0 0  0 0   0 1  0 1  0 1   1 1  1 1  1 1

[test]
name: a broadcast takes its value from the own group
kernel_name: broadcast_1d
global_size: 8
local_size: 4
arg_in:  1 buffer float[] series 0.5 1
arg_in:  2 uint 2
arg_out: 0 buffer float[] 2.5 2.5 2.5 2.5  6.5 6.5 6.5 6.5

[test]
name: a broadcast takes two local ids
kernel_name: broadcast_2d
dimensions: 2
global_size: 4 3
local_size: 4 3
arg_in:  1 buffer int[] series 100 1
arg_in:  2 uint2 1 2
arg_out: 0 buffer int[] repeat 109

[test]
name: a broadcast takes three local ids
kernel_name: broadcast_3d
dimensions: 3
global_size: 4 3 2
local_size: 4 3 2
arg_in:  1 buffer int[] series 100 1
arg_in:  2 uint3 3 0 1
arg_out: 0 buffer int[] repeat 115

[test]
name: a scan of a 3d group follows the linear id
kernel_name: count_up
dimensions: 3
global_size: 5 3 2
local_size: 5 3 2
arg_in:  0 buffer int[] repeat 3
arg_out: 0 buffer int[] series 3 3

[test]
name: a scan spans a large group of odd size
kernel_name: count_up
global_size: 199
local_size: 199
arg_in:  0 buffer int[] repeat -2
arg_out: 0 buffer int[] series -2 -2

[test]
name: a reduction decides when a loop ends
kernel_name: halve_until_small
global_size: 8
local_size: 4
arg_in:  0 buffer int[] 80 8 160 40  3 30 12 7
arg_out: 0 buffer int[] 5 0 10 2  0 7 3 1
!*/

kernel void vote(global int2 *out, global int *in) {
    size_t i = get_global_id(0);
    int all = work_group_all(in[i]), any = work_group_any(in[i]);
    out[i] = (int2)(all != 0, any != 0);
}

kernel void broadcast_1d(global float *out, global float *in, uint from) {
    out[get_global_id(0)] = work_group_broadcast(in[get_global_id(0)], from);
}

kernel void broadcast_2d(global int *out, global int *in, uint2 from) {
    out[get_local_linear_id()] = work_group_broadcast(in[get_local_linear_id()], from.x, from.y);
}

kernel void broadcast_3d(global int *out, global int *in, uint3 from) {
    out[get_local_linear_id()] = work_group_broadcast(in[get_local_linear_id()], from.x, from.y, from.z);
}

kernel void count_up(global int *data) {
    data[get_local_linear_id()] = work_group_scan_inclusive_add(data[get_local_linear_id()]);
}

kernel void halve_until_small(global int *data) {
    int value = data[get_global_id(0)];
    while (work_group_reduce_max(value) > 10) value /= 2;
    data[get_global_id(0)] = value;
}
