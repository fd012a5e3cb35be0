/*!
# OpenCL C 6.15.20: with cl_khr_subgroup_extended_types, the collectives take narrow integers, and a broadcast takes vectors.
# lanes.h says how to read a wrong value.
[config]
name: Sub-group functions on more types
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_extended_types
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
name: broadcasts of scalars and vectors
kernel_name: broadcasts
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0
!*/

#include "lanes.h"

kernel void macro(global int *out) {
#ifdef cl_khr_subgroup_extended_types
    out[get_global_id(0)] = 1;
#endif
}

void arithmetic_calls(private journal *j) {
    REDUCES(ALL_TYPES, sub_group_reduce_add, ADD)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_scan_inclusive_add, ADD)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_scan_exclusive_add, ADD)
    REDUCES(ALL_TYPES, sub_group_reduce_min, MIN)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_scan_inclusive_min, MIN)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_scan_exclusive_min, MIN)
    REDUCES(ALL_TYPES, sub_group_reduce_max, MAX)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_scan_inclusive_max, MAX)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_scan_exclusive_max, MAX)
}
BY_ALL(arithmetic, arithmetic_calls)

void broadcast_calls(private journal *j) {
    uint source = below(SIZE, noise(j, 129));
    FETCHES(ALL_TYPES, sub_group_broadcast(x, source), source)
    JUDGE_EACH(ALL_TYPES, WRONG_VECTORS, sub_group_broadcast)
}
BY_ALL(broadcasts, broadcast_calls)
