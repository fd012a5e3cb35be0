/*!
# OpenCL C 6.15.20: with cl_khr_subgroup_rotate, values go round the greatest size of a sub-group, or round a cluster.
# lanes.h says how to read a wrong value.
[config]
name: Sub-group rotations
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_rotate
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the extension's macro is defined
kernel_name: macro
arg_out: 0 buffer int[] repeat 1

[test]
name: rotations by all work-items
kernel_name: rotations_by_all
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: rotations by some work-items
kernel_name: rotations_by_some
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: rotations in clusters of four
kernel_name: fours
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: rotations in clusters of up to eight
kernel_name: clusters
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: a rotation by more than a cluster goes round it
kernel_name: beyond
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
#ifdef cl_khr_subgroup_rotate
    out[get_global_id(0)] = 1;
#endif
}

void rotations(private journal *j) {
    int delta = below(MAX_SIZE, noise(j, 129)), beyond = delta + MAX_SIZE;
    FETCHES(ALL_TYPES, sub_group_rotate(x, delta), (LANE + delta) % MAX_SIZE)
    FETCHES(ONLY_INT, sub_group_rotate(x, 1), (LANE + 1) % MAX_SIZE)
    FETCHES(ONLY_INT, sub_group_rotate(x, beyond), (LANE + beyond) % MAX_SIZE)
}
BY_ALL(rotations_by_all, rotations)
BY_SOME(rotations_by_some, rotations)

#define ROTATES(TYPES, size) \
    if (size <= MAX_SIZE) FETCHES(TYPES, sub_group_clustered_rotate(x, delta, size), LANE / size * size + (LANE + delta) % size)

void four_calls(private journal *j) {
    int delta = below(4, noise(j, 129));
    ROTATES(ALL_TYPES, 4)
}
BY_SOME(fours, four_calls)

/* Intel's CPU runtime hangs on a cluster that is larger than its sub-groups, even in a call that is not reached. */
void cluster_calls(private journal *j) {
    int delta = 0;
    ROTATES(ONLY_INT, 1)
    delta = below(2, noise(j, 129));
    ROTATES(ONLY_INT, 2)
    delta = below(4, noise(j, 129));
    ROTATES(ONLY_INT, 4)
    delta = below(8, noise(j, 129));
    ROTATES(ONLY_INT, 8)
}
BY_ALL(clusters, cluster_calls)

void beyond_calls(private journal *j) {
    int delta = 2 + below(6, noise(j, 129));
    ROTATES(ONLY_INT, 2)
}
BY_ALL(beyond, beyond_calls)
