/*!
# OpenCL C 6.15.1 and 6.15.20: how a work-group is split is the implementation's choice, so the kernel checks
# that the answers agree with each other. Each work-item writes 1 for each rule that holds.
[config]
name: The layout of sub-groups
clc_version_min: 30
require_device_features: subgroups

[test]
name: groups of 64
global_size: 128
local_size: 64
arg_out: 0 buffer int[768] repeat 1

[test]
name: a group whose size is a prime
global_size: 37
local_size: 37
arg_out: 0 buffer int[222] repeat 1

[test]
name: a 2d group
dimensions: 2
global_size: 6 5
local_size: 6 5
arg_out: 0 buffer int[180] repeat 1
!*/

kernel void layout(global int *out) {
    local uint2 places[64];
    uint group = get_sub_group_id(), lane = get_sub_group_local_id(), size = get_sub_group_size();
    places[get_local_linear_id()] = (uint2)(group, lane);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint members = 0, twins = 0, leaders = 0;
    for (uint i = 0; i < get_local_size(0) * get_local_size(1); i++) {
        members += places[i].x == group;
        twins += places[i].x == group && places[i].y == lane;
        leaders += places[i].y == 0;
    }
    global int *holds = out + 6 * get_global_linear_id();
    holds[0] = members == size;
    holds[1] = twins == 1 && lane < size;
    holds[2] = leaders == get_num_sub_groups();
    holds[3] = group < get_num_sub_groups();
    holds[4] = size <= get_max_sub_group_size();
    holds[5] = get_enqueued_num_sub_groups() == get_num_sub_groups();
}
