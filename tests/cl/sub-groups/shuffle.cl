/*!
# OpenCL C 6.15.20: with cl_khr_subgroup_shuffle, each work-item names the lane that it reads.
# lanes.h says how to read a wrong value.
[config]
name: Sub-group shuffles
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_shuffle
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the extension's macro is defined
kernel_name: macro
arg_out: 0 buffer int[] repeat 1

[test]
name: shuffles by all work-items
kernel_name: shuffles_by_all
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: shuffles by some work-items
kernel_name: shuffles_by_some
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
#ifdef cl_khr_subgroup_shuffle
    out[get_global_id(0)] = 1;
#endif
}

void shuffles(private journal *j) {
    uint own_choice = below(SIZE, noise(j, LANE) >> 8);
    FETCHES(ALL_TYPES, sub_group_shuffle(x, own_choice), own_choice)
    FETCHES(ALL_TYPES, sub_group_shuffle_xor(x, LANE ^ own_choice), own_choice)
    FETCHES(ONLY_INT, sub_group_shuffle(x, 0), 0)
    FETCHES(ONLY_INT, sub_group_shuffle_xor(x, 1), LANE ^ 1)
}
BY_ALL(shuffles_by_all, shuffles)
BY_SOME(shuffles_by_some, shuffles)
