/*!
# OpenCL C 6.7.4 and 6.15.8: a barrier leaves private memory alone, and ends what is known of shared memory.
[config]
name: Values that live across a barrier
clc_version_min: 11
global_size: 4
local_size: 4

[test]
name: a private array and a pointer into it stay with their work-item
kernel_name: private_array
arg_in:  0 buffer int[] 3 1 4 2
arg_out: 0 buffer int[] 26 14 48 20

[test]
name: values of mixed sizes and alignments are kept
kernel_name: mixed_values
arg_in:  0 buffer int[] 3 1 4 2
arg_out: 0 buffer int[] 38 30 47 35

[test]
name: a variable that one work-item sets is not taken for uniform
kernel_name: set_by_one
arg_in:  0 buffer int[] 3 1 4 2
arg_out: 0 buffer int[] 105 109 508 108

[test]
name: a load is repeated and a store is kept
kernel_name: reload
arg_in:  0 buffer int[] 3 1 4 2
arg_out: 0 buffer int[] -277 -69 -386 -158

[test]
name: a function that is not inlined holds the barrier
kernel_name: in_callee
arg_in:  0 buffer int[] 3 1 4 2
arg_out: 0 buffer int[] 20 24 20 16
!*/

#include "mix.h"

kernel void private_array(global int *data) {
    local int ring[4];
    int value = data[get_local_id(0)], multiples[5];
    for (int i = 0; i < 5; i++) multiples[i] = i * value;
    int *square = &multiples[value];
    *square += mix_with_next(ring, value);
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_local_id(0)] = multiples[value] + multiples[4];
}

kernel void mixed_values(global int *data) {
    local int ring[4];
    int value = data[get_local_id(0)];
    volatile char narrow = value;
    volatile int16 wide = value + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    volatile short3 odd = (short)value * (short3)(1, 2, 3);
    volatile long high = (long)value << 32;
    int mixed = mix_with_next(ring, value);
    data[get_local_id(0)] = narrow + wide.sf + odd.z + (int)(high >> 32) + mixed;
}

kernel void set_by_one(global int *data) {
    local int ring[4];
    int value = data[get_local_id(0)], bonus = 100;
    if (value == 4) bonus = 500;
    value = mix_with_next(ring, value);
    data[get_local_id(0)] = value + bonus;
}

kernel void reload(global int *data) {
    local int cells[4];
    int me = get_local_id(0), next = (me + 1) % 4, value = data[me];
    cells[me] = value;
    int first = cells[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[next] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    int second = cells[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[next] = -data[next];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    data[me] = first + 10 * second + 100 * cells[me];
}

__attribute__((noinline)) void mix_in_place(local int *ring, int *value) { *value = mix_with_next(ring, *value); }

kernel void in_callee(global int *data) {
    local int ring[4];
    int before = data[get_local_id(0)], value = before;
    mix_in_place(ring, &value);
    mix_in_place(ring, &value);
    data[get_local_id(0)] = value - before;
}
