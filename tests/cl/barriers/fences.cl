/*!
# OpenCL C 6.15.9: a fence orders one work-item's accesses. Unlike a barrier it waits for nobody, so only some
# of a group need reach it. These cases cannot provoke a reordering; they show that a fence builds and does no harm.
[config]
name: Memory fences
clc_version_min: 11
global_size: 8
local_size: 4

[test]
name: a work-item reads back its store after mem_fence
kernel_name: full_fence
arg_in:  0 buffer int[] series 1 1
arg_out: 0 buffer int[] series 4 3

[test]
name: a work-item reads back its store after the write and read fences
kernel_name: half_fences
arg_in:  0 buffer int[] series 1 1
arg_out: 0 buffer int[] series 4 3

[test]
name: only some work-items reach a fence
kernel_name: divergent_fence
arg_in:  0 buffer int[] 0 3 1 0  2 0 0 5
arg_out: 0 buffer int[] 0 9 3 0  6 0 0 15
!*/

kernel void full_fence(global int *data) {
    local int scratch[4];
    size_t i = get_global_id(0), me = get_local_id(0);
    scratch[me] = data[i];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    data[i] = 2 * scratch[me];
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    scratch[me] += data[i];
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    data[i] = scratch[me] + 1;
}

kernel void half_fences(global int *data) {
    local int scratch[4];
    size_t i = get_global_id(0), me = get_local_id(0);
    scratch[me] = data[i];
    data[i] *= 2;
    write_mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    read_mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    data[i] += scratch[me] + 1;
}

kernel void divergent_fence(global int *data) {
    size_t i = get_global_id(0);
    for (int left = data[i]; left > 0; left--) {
        data[i] += 2;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
    }
}
