/*!
# OpenCL C 6.15.8: barriers in branches that a whole group takes or leaves, while other groups go another way.
[config]
name: Barriers in branches
clc_version_min: 11
global_size: 12
local_size: 4

[test]
name: only some groups enter the branch
kernel_name: one_arm
arg_in:  0 buffer int[] 3 1 4 1  5 9 2 6  5 3 5 8
arg_in:  1 buffer int[] 1 0 1
arg_out: 0 buffer int[] 6 10 7 8  6 10 3 7  12 14 22 19

[test]
name: both arms have barriers of their own
kernel_name: both_arms
arg_in:  0 buffer int[] 3 1 4 1  5 9 2 6  5 3 5 8
arg_in:  1 buffer int[] 1 0 1
arg_out: 0 buffer int[] 35 39 36 37  -49 -41 -46 -62  41 43 51 48

[test]
name: a whole group returns before a barrier
kernel_name: early_return
arg_in:  0 buffer int[] 3 1 4 1  5 9 2 6  5 3 5 8
arg_in:  1 buffer int[] 0 1 2
arg_out: 0 buffer int[] 3 1 4 1  23 13 14 16  37 55 57 40

[test]
name: a switch falls through barriers
kernel_name: fall_through
arg_in:  0 buffer int[] 3 1 4 1  5 9 2 6  5 3 5 8
arg_in:  1 buffer int[] 2 7 1
arg_out: 0 buffer int[] 323 321 320 317  -5 -9 -2 -6  311 313 321 318

[test]
name: a barrier is not copied into two branches on the same condition
kernel_name: same_condition
arg_in:  0 buffer int[] 3 1 4 1  5 9 2 6  5 3 5 8
arg_out: 0 buffer int[] 1015 997 6 1021  1069 1017 -14 58  1033 1039 1017 62

[test]
name: some work-items return after the last barrier
kernel_name: late_return
arg_in:  0 buffer int[] 3 1 4 1  5 9 2 6  5 3 5 8
arg_out: 0 buffer int[] 3 1 6 1  5 9 14 16  5 3 5 18
!*/

#include "mix.h"

kernel void one_arm(global int *data, global int *choice) {
    local int ring[4];
    int value = data[get_global_id(0)];
    if (choice[get_group_id(0)]) value = mix_with_next(ring, value);
    data[get_global_id(0)] = value + 1;
}

kernel void both_arms(global int *data, global int *choice) {
    local int ring[4];
    int value = data[get_global_id(0)];
    if (choice[get_group_id(0)]) value = mix_with_next(ring, value + 10);
    else value = -mix_with_next(ring, mix_with_next(ring, value));
    data[get_global_id(0)] = value;
}

kernel void early_return(global int *data, global int *choice) {
    local int ring[4];
    size_t i = get_global_id(0);
    if (choice[get_group_id(0)] == 0) return;
    data[i] = mix_with_next(ring, data[i]);
    if (choice[get_group_id(0)] == 1) return;
    data[i] = mix_with_next(ring, data[i]);
}

kernel void fall_through(global int *data, global int *choice) {
    local int ring[4];
    int value = data[get_global_id(0)];
    switch (choice[get_group_id(0)]) {
    case 2: value = mix_with_next(ring, value);
    case 1: value = mix_with_next(ring, value + 100); break;
    default: value = -value;
    }
    data[get_global_id(0)] = value;
}

kernel void same_condition(global int *data) {
    local int ring[4];
    int value = data[get_global_id(0)], is_odd = value & 1;
    if (is_odd) value *= 3;
    else value -= 7;
    value = mix_with_next(ring, value);
    if (is_odd) data[get_global_id(0)] = value + 1000;
    else data[get_global_id(0)] = value * 2;
}

kernel void late_return(global int *data) {
    local int ring[4];
    int value = mix_with_next(ring, data[get_global_id(0)]);
    if (value & 1) return;
    data[get_global_id(0)] = value;
}
