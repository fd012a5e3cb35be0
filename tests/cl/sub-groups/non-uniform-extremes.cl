/*!
# OpenCL C 6.15.20: the min and max of cl_khr_subgroup_non_uniform_arithmetic combine the active work-items.
# lanes.h says how to read a wrong value.
[config]
name: Least and greatest values among the active work-items
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_non_uniform_arithmetic
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: reductions and scans
kernel_name: extremes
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

void extremes_calls(private journal *j) {
    REDUCES(ALL_TYPES, sub_group_non_uniform_reduce_min, MIN)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_inclusive_min, MIN)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_exclusive_min, MIN)
    REDUCES(ALL_TYPES, sub_group_non_uniform_reduce_max, MAX)
    SCANS_INCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_inclusive_max, MAX)
    SCANS_EXCLUSIVELY(ALL_TYPES, sub_group_non_uniform_scan_exclusive_max, MAX)
}
BY_SOME(extremes, extremes_calls)
