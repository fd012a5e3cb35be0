/*!
# OpenCL C 6.15.12.4: at the scope of a sub-group, its work-items may share a cell.
[config]
name: Atomics at the scope of a sub-group
clc_version_min: 30
require_device_features: subgroups

[test]
name: the macro is defined
kernel_name: macros
arg_out: 0 buffer int[1] repeat 1

[test]
name: each sub-group adds up its lanes
kernel_name: contend
global_size: 74
local_size: 37
arg_in:  1 uint 7
arg_out: 0 buffer uint[] repeat 7
!*/

kernel void contend(global uint *out, uint start) {
    local atomic_uint cells[37];
    atomic_init(&cells[get_local_id(0)], start);
    barrier(CLK_LOCAL_MEM_FENCE);
    local atomic_uint *cell = &cells[get_sub_group_id()];
    uint size = get_sub_group_size();
    atomic_fetch_add_explicit(cell, get_sub_group_local_id() + 1, memory_order_relaxed, memory_scope_sub_group);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = atomic_load_explicit(cell, memory_order_relaxed, memory_scope_sub_group) - size * (size + 1) / 2;
}

kernel void macros(global int *out) {
#if __opencl_c_subgroups >= 1
    out[0] = 1;
#endif
}
