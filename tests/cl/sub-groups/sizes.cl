/*!
# OpenCL C 6.15.20: all sub-groups of a work-group have one size, but for the last.
[config]
name: The sizes of sub-groups
clc_version_min: 30
require_device_features: subgroups
global_size: 45
local_size: 45

[test]
name: the last one takes the remainder
arg_out: usual  buffer uint[1] range 1 45
arg_out: counts buffer uint[] = i * usual >= count ? 0 : min(usual, count - i * usual)

[test]
name: a row of a work-group leaves no remainder of its own
dimensions: 2
global_size: 37 3
local_size: 37 3
arg_out: usual  buffer uint[1] range 1 111
arg_out: counts buffer uint[111] = i * usual >= count ? 0 : min(usual, count - i * usual)
!*/

kernel void count_members(global uint *usual, global uint *counts) {
    counts[get_local_linear_id()] = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_inc(&counts[get_sub_group_id() % (get_local_size(0) * get_local_size(1))]);
    if (get_sub_group_id() == 0 && get_sub_group_local_id() == 0)
        *usual = get_sub_group_size();
}
