/*!
# OpenCL C 6.15.12.7: an atomic_flag is set by exactly one of the work-items that try, until it is cleared.
[config]
name: atomic_flag
clc_version: 3.0 or 2.0

[test]
name: each round has one winner in each group
global_size: 32
local_size: 16
arg_in:  0 buffer int[] 0 0
arg_in:  1 int 3
arg_out: 0 buffer int[] 3 3
!*/

#define RELAXED memory_order_relaxed, memory_scope_work_group

kernel void rounds(global int *winners, int count) {
    local atomic_flag taken;
    for (int round = 0; round < count; round++) {
        if (get_local_id(0) == 0) atomic_flag_clear_explicit(&taken, RELAXED);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!atomic_flag_test_and_set_explicit(&taken, RELAXED)) atomic_inc(&winners[get_group_id(0)]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
