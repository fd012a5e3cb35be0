/*!
# OpenCL C 6.15.20: the reductions of cl_khr_subgroup_clustered_reduce combine the active work-items of each run of lanes.
# lanes.h says how to read a wrong value.
[config]
name: Reductions over clusters
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_clustered_reduce
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the extension's macro is defined
kernel_name: macro
arg_out: 0 buffer int[] repeat 1

[test]
name: arithmetic in clusters of four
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
name: bitwise and logical operations in clusters of four
kernel_name: bitwise
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: every value but zero is true
kernel_name: loose
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: sums in clusters of every size by all work-items
kernel_name: sizes_by_all
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: sums in clusters of every size by some work-items
kernel_name: sizes_by_some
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
#ifdef cl_khr_subgroup_clustered_reduce
    out[get_global_id(0)] = 1;
#endif
}

#define CLUSTERS(TYPES, function, how, size) \
    if (size <= MAX_SIZE) EXPECT(TYPES, function(x, size), how, LANE / size * size, LANE / size * size + size)

void arithmetic_calls(private journal *j) {
    CLUSTERS(ALL_TYPES, sub_group_clustered_reduce_add, ADD, 4)
    CLUSTERS(ALL_TYPES, sub_group_clustered_reduce_mul, MUL, 4)
    CLUSTERS(ALL_TYPES, sub_group_clustered_reduce_min, MIN, 4)
    CLUSTERS(ALL_TYPES, sub_group_clustered_reduce_max, MAX, 4)
}
BY_SOME(arithmetic, arithmetic_calls)

void bitwise_calls(private journal *j) {
    CLUSTERS(INTEGERS, sub_group_clustered_reduce_and, AND, 4)
    CLUSTERS(INTEGERS, sub_group_clustered_reduce_or, OR, 4)
    CLUSTERS(INTEGERS, sub_group_clustered_reduce_xor, XOR, 4)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_logical_and, ALL, 4)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_logical_or, ANY, 4)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_logical_xor, ODD, 4)
}
BY_SOME(bitwise, bitwise_calls)

void loose_calls(private journal *j) {
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_logical_and, ALL | LOOSE, 4)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_logical_or, ANY | LOOSE, 4)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_logical_xor, ODD | LOOSE, 4)
}
BY_SOME(loose, loose_calls)

void sizes(private journal *j) {
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 1)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 2)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 4)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 8)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 16)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 32)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 64)
    CLUSTERS(ONLY_INT, sub_group_clustered_reduce_add, ADD, 128)
}
BY_ALL(sizes_by_all, sizes)
BY_SOME(sizes_by_some, sizes)
