/*!
# OpenCL C 6.15.20: the sums and products of cl_khr_subgroup_non_uniform_arithmetic combine the active work-items.
# lanes.h says how to read a wrong value.
[config]
name: Sums and products among the active work-items
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_non_uniform_arithmetic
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
!*/

#include "lanes.h"

kernel void macro(global int *out) {
#ifdef cl_khr_subgroup_non_uniform_arithmetic
    out[get_global_id(0)] = 1;
#endif
}

void arithmetic_calls(private journal *j) {
    REDUCES(ALL_TYPES, sub_group_non_uniform_reduce_add, ADD)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_inclusive_add, ADD)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_exclusive_add, ADD)
    REDUCES(ALL_TYPES, sub_group_non_uniform_reduce_mul, MUL)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_inclusive_mul, MUL)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_exclusive_mul, MUL)
}
BY_SOME(arithmetic, arithmetic_calls)
