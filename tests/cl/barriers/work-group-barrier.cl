/*!
# OpenCL C 6.15.8: the name that barrier has had since 2.0, with and without a scope.
[config]
name: work_group_barrier
clc_version: 3.0 or 2.0
global_size: 48
local_size: 48

[test]
name: it publishes local stores
kernel_name: without_scope
arg_in:  0 buffer int[] series 1 1
arg_out: 0 buffer int[] series 48 -1

[test]
name: it publishes global stores to the work-group scope
kernel_name: with_scope
arg_in:  1 buffer int[] series 1 1
arg_out: 0 buffer int[] series -48 1
!*/

kernel void without_scope(global int *data) {
    local int scratch[48];
    size_t me = get_local_id(0);
    scratch[me] = data[me];
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    data[me] = scratch[47 - me];
}

kernel void with_scope(global int *out, global int *data) {
    size_t me = get_local_id(0);
    data[me] = -data[me];
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
    out[me] = data[47 - me];
}
