/*!
# OpenCL C 6.15.12.5: a release fence and an acquire fence order plain accesses around a relaxed atomic.
# Nobody waits: whichever work-item counts itself last adds up what the others stored.
[config]
name: atomic_work_item_fence
clc_version: 3.0 or 2.0

[test]
name: the last work-item of a group sees the stores of the others
global_size: 128
local_size: 64
arg_in:  1 buffer int[] series 1 1
arg_out: 0 buffer int[] 2080 6176
!*/

kernel void last_adds_up(global int *sums, global int *in) {
    local int parts[64];
    local atomic_int arrived;
    if (get_local_id(0) == 0) atomic_init(&arrived, 0);
    barrier(CLK_LOCAL_MEM_FENCE);

    parts[get_local_id(0)] = in[get_global_id(0)];
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
    if (atomic_fetch_add_explicit(&arrived, 1, memory_order_relaxed, memory_scope_work_group) < 63) return;
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
    int sum = 0;
    for (int i = 0; i < 64; i++) sum += parts[i];
    sums[get_group_id(0)] = sum;
}
