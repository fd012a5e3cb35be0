/*!
# OpenCL C 6.15.8: barriers in loops that all work-items of a group run alike. A compiler that turns work-items
# into loops must cut the kernel at each barrier, and keep every work-item's variables across the cut.
[config]
name: Barriers in loops
clc_version_min: 11
global_size: 8
local_size: 4

[test]
name: a loop with no trips skips its barriers
kernel_name: counted
arg_in:  1 buffer int[] 3 1 4 1  5 9 2 6
arg_in:  2 buffer int[] 0 0
arg_out: 0 buffer int[] 3 1 4 1  5 9 2 6

[test]
name: each group has its own trip count
kernel_name: counted
arg_in:  1 buffer int[] 3 1 4 1  5 9 2 6
arg_in:  2 buffer int[] 1 4
arg_out: 0 buffer int[] 5 9 6 7  397 473 490 422

[test]
name: the inner trip count follows the outer loop
kernel_name: nested
arg_in:  1 buffer int[] 3 1 4 1  5 9 2 6
arg_in:  2 int 4
arg_out: 0 buffer int[] 1283 1361 1400 1317  3949 3821 3466 3602

[test]
name: continue and break pass over the barriers
kernel_name: jumps
arg_in:  1 buffer int[] 3 1 4 1  5 9 2 6
arg_in:  2 buffer int[] 1 0 0 1 -1 1
arg_out: 0 buffer int[] 23 21 20 17  49 41 46 62

[test]
name: a value in local memory ends the loop
kernel_name: until_large
arg_in:  1 buffer int[] 3 1 4 1  5 9 2 6
arg_out: 0 buffer int[] 187 169 180 193  131 133 170 160

[test]
name: a loop that differs between work-items lies between two barriers
kernel_name: uneven_inside
arg_in:  1 buffer int[] 3 1 4 1  5 9 2 6
arg_in:  2 int 2
arg_out: 0 buffer int[] 1 30 57 23  6 15 12 3
!*/

#include "mix.h"

kernel void counted(global int *out, global int *in, global int *trips) {
    local int ring[4];
    int value = in[get_global_id(0)];
    for (int i = 0; i < trips[get_group_id(0)]; i++) value = mix_with_next(ring, value);
    out[get_global_id(0)] = value;
}

kernel void nested(global int *out, global int *in, int trips) {
    local int ring[4];
    int value = in[get_global_id(0)];
    for (int outer = 0; outer < trips; outer++) {
        for (int inner = 0; inner < outer; inner++) value = mix_with_next(ring, value);
        value -= outer;
    }
    out[get_global_id(0)] = value;
}

kernel void jumps(global int *out, global int *in, global int *plan) {
    local int ring[4];
    int value = in[get_global_id(0)];
    for (int i = 0; i < 6; i++) {
        if (plan[i] == 0) continue;
        if (plan[i] < 0) break;
        value = mix_with_next(ring, value);
    }
    out[get_global_id(0)] = value;
}

kernel void until_large(global int *out, global int *in) {
    local int ring[4], first;
    int value = in[get_global_id(0)];
    do {
        value = mix_with_next(ring, value);
        if (get_local_id(0) == 0) first = value;
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (first <= 100);
    out[get_global_id(0)] = value;
}

kernel void uneven_inside(global int *out, global int *in, int trips) {
    local int ring[4];
    int value = in[get_global_id(0)];
    for (int i = 0; i < trips; i++) {
        int sum = 0;
        for (int n = value % 7; n > 0; n--) sum += n;
        value = mix_with_next(ring, sum);
    }
    out[get_global_id(0)] = value;
}
