/*!
# OpenCL C 6.15.20: reductions and scans over a sub-group. Its members are the implementation's choice, so the
# kernel works out each result through local memory too, and writes 1 where the two agree.
[config]
name: Sub-group reductions and scans
clc_version_min: 30
require_device_features: subgroups
global_size: 40
local_size: 40

# Each work-item checks add, min and max as a reduction, an inclusive scan and an exclusive scan.
# The last argument holds the identities of min and max.

[test]
name: integers
types: int uint long ulong
arg_in:  1 buffer gentype[] repeat 50 -3 81 17 -96 24 4 -70 62 35 9
arg_in:  2 buffer gentype[] max min
arg_out: 0 buffer int[360] repeat 1

[test]
name: floats
types: float double
arg_in:  1 buffer gentype[] repeat 50 -3 81 17.5 -96 24 4.25 -70 62 35 9
arg_in:  2 buffer gentype[] inf -inf
arg_out: 0 buffer int[360] repeat 1
!*/

typedef struct { uint group, lane; gentype value; } member;

/* Compares with the results over the lanes below `end` of this sub-group. */
void check(global int *agrees, local member *all, global gentype *identity, uint end,
           gentype sum, gentype least, gentype most) {
    gentype own_sum = 0, own_least = identity[0], own_most = identity[1];
    for (int i = 0; i < 40; i++) {
        if (all[i].group != get_sub_group_id() || all[i].lane >= end) continue;
        own_sum += all[i].value;
        if (all[i].value < own_least) own_least = all[i].value;
        if (all[i].value > own_most) own_most = all[i].value;
    }
    vstore3((int3)(sum == own_sum, least == own_least, most == own_most), 0, agrees);
}

kernel void collect(global int *out, global gentype *in, global gentype *identity) {
    local member all[40];
    uint me = get_local_id(0), lane = get_sub_group_local_id();
    gentype x = in[me];
    all[me] = (member){get_sub_group_id(), lane, x};
    barrier(CLK_LOCAL_MEM_FENCE);
    check(out + 9 * me, all, identity, 40,
          sub_group_reduce_add(x), sub_group_reduce_min(x), sub_group_reduce_max(x));
    check(out + 9 * me + 3, all, identity, lane + 1,
          sub_group_scan_inclusive_add(x), sub_group_scan_inclusive_min(x), sub_group_scan_inclusive_max(x));
    check(out + 9 * me + 6, all, identity, lane,
          sub_group_scan_exclusive_add(x), sub_group_scan_exclusive_min(x), sub_group_scan_exclusive_max(x));
}
