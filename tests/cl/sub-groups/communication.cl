/*!
# OpenCL C 6.15.8 and 6.15.20: votes, broadcasts and barriers within a sub-group. The values are made from the
# sub-group's ids and taken apart again, so that the results do not depend on its size.
[config]
name: Votes, broadcasts and barriers in a sub-group
clc_version_min: 30
require_device_features: subgroups
global_size: 64
local_size: 64

[test]
name: all and any take every value but zero as true
kernel_name: vote
arg_in:  1 buffer int[] 0 256
arg_out: 0 buffer int4[] repeat 0 1 0 1

[test]
name: a broadcast takes its value from the own sub-group
kernel_name: broadcast
arg_in:  1 buffer int[] repeat 7
arg_out: 0 buffer int2[] repeat 7

[test]
name: a barrier publishes local stores to the sub-group
kernel_name: exchange
arg_in:  1 buffer int[] repeat 7
arg_in:  2 local int[4096]
arg_out: 0 buffer int[] repeat 7
!*/

kernel void vote(global int4 *out, global int *in) {
    int no = in[0], yes = in[1], is_last = get_sub_group_local_id() == get_sub_group_size() - 1;
    int none = sub_group_any(no), one = sub_group_any(is_last ? yes : no);
    int all_but_one = sub_group_all(is_last ? no : yes), every = sub_group_all(yes);
    out[get_local_id(0)] = (int4)(none != 0, one != 0, all_but_one != 0, every != 0);
}

int tag(uint lane) { return 10000 * get_sub_group_id() + 100 * lane; }

kernel void broadcast(global int2 *out, global int *in) {
    int value = in[get_local_id(0)] + tag(get_sub_group_local_id());
    uint last = get_sub_group_size() - 1;
    int from_first = sub_group_broadcast(value, 0), from_last = sub_group_broadcast(value, last);
    out[get_local_id(0)] = (int2)(from_first - tag(0), from_last - tag(last));
}

kernel void exchange(global int *out, global int *in, local int *scratch) {
    local int *row = scratch + 64 * get_sub_group_id();
    uint lane = get_sub_group_local_id(), opposite = get_sub_group_size() - 1 - lane;
    row[lane] = in[get_local_id(0)] + tag(lane);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = row[opposite] - tag(opposite);
}
