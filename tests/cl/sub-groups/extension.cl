/*!
# OpenCL C 6.15.1, 6.15.8 and 6.15.20: the functions of cl_khr_subgroups, but for those on pipes and blocks.
# lanes.h says how to read a wrong value.
[config]
name: The sub-group extension
clc_version_min: 30
require_device_extensions: cl_khr_subgroups
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the extension's macro is defined
kernel_name: macro
arg_out: 0 buffer int[] repeat 1

[test]
name: reductions and scans
kernel_name: arithmetic
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: votes and broadcasts
kernel_name: communication
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: the queries describe one split of the group
kernel_name: queries
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: a barrier publishes stores to the sub-group
kernel_name: barriers
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0
!*/

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

#include "lanes.h"

kernel void macro(global int *out) {
#ifdef cl_khr_subgroups
    out[get_global_id(0)] = 1;
#endif
}

void arithmetic_calls(private journal *j) {
    REDUCES(CORE_TYPES, sub_group_reduce_add, ADD)
    SCANS_INCLUSIVELY(CORE_TYPES, sub_group_scan_inclusive_add, ADD)
    SCANS_EXCLUSIVELY(CORE_TYPES, sub_group_scan_exclusive_add, ADD)
    REDUCES(CORE_TYPES, sub_group_reduce_min, MIN)
    SCANS_INCLUSIVELY(CORE_TYPES, sub_group_scan_inclusive_min, MIN)
    SCANS_EXCLUSIVELY(CORE_TYPES, sub_group_scan_exclusive_min, MIN)
    REDUCES(CORE_TYPES, sub_group_reduce_max, MAX)
    SCANS_INCLUSIVELY(CORE_TYPES, sub_group_scan_inclusive_max, MAX)
    SCANS_EXCLUSIVELY(CORE_TYPES, sub_group_scan_exclusive_max, MAX)
}
BY_ALL(arithmetic, arithmetic_calls)

void communication_calls(private journal *j) {
    uint chosen = below(SIZE, noise(j, 129));
    REDUCES(ONLY_INT, sub_group_all, ALL | LOOSE)
    REDUCES(ONLY_INT, sub_group_any, ANY | LOOSE)
    FETCHES(CORE_TYPES, sub_group_broadcast(x, chosen), chosen)
}
BY_ALL(communication, communication_calls)

/* All sub-groups but the last have the greatest size, so each work-item has a place of its own below the group's size. */
kernel void queries(global int16 *out, uint seed) {
    local uint owners[128];
    uint items = get_local_size(0) * get_local_size(1), me = get_local_linear_id() + seed;
    uint full = get_max_sub_group_size(), count = (items + full - 1) / full;
    uint start = get_sub_group_id() * full, place = start + get_sub_group_local_id();
    if (place < items) owners[place] = me;
    barrier(CLK_LOCAL_MEM_FENCE);
    int16 wrong = 0;
    wrong.s0 = place >= items || owners[place] != me;
    wrong.s1 = get_sub_group_size() != min(full, items - start);
    wrong.s2 = get_num_sub_groups() != count;
    if (get_work_dim() == 1) wrong.s3 = get_enqueued_num_sub_groups() != count; /* layout.cl has it in two dimensions. */
    out[get_global_linear_id()] = wrong;
}

kernel void barriers(global int16 *out, uint seed) {
    local uint cells[128];
    uint start = get_sub_group_id() * get_max_sub_group_size(), lane = get_sub_group_local_id();
    uint opposite = start + get_sub_group_size() - 1 - lane;
    int16 wrong = 0;
    cells[start + lane] = seed + start + lane;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    wrong.s0 = cells[opposite] != seed + opposite;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
    cells[start + lane] = seed - start - lane;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    wrong.s1 = cells[opposite] != seed - opposite;
    out[get_global_linear_id()] = wrong;
}
