/*!
# OpenCL C 6.15.20: with cl_khr_subgroup_shuffle_relative, each work-item reads a lane at a distance of its own.
# lanes.h says how to read a wrong value.
[config]
name: Relative sub-group shuffles
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_shuffle_relative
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
#ifdef cl_khr_subgroup_shuffle_relative
    out[get_global_id(0)] = 1;
#endif
}

void shuffles(private journal *j) {
    uint back = below(LANE + 1, noise(j, LANE) >> 8), ahead = below(SIZE - LANE, noise(j, LANE) >> 8);
    FETCHES(ALL_TYPES, sub_group_shuffle_up(x, back), LANE - back)
    FETCHES(ALL_TYPES, sub_group_shuffle_down(x, ahead), LANE + ahead)
    FETCHES(ONLY_INT, sub_group_shuffle_up(x, 1), LANE - 1)
    FETCHES(ONLY_INT, sub_group_shuffle_down(x, 1), LANE + 1)
}
BY_ALL(shuffles_by_all, shuffles)
BY_SOME(shuffles_by_some, shuffles)
