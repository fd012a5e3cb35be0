/*!
# OpenCL C 6.15.12.4: the widest scope takes in all the groups of a launch.
[config]
name: Atomics at the scope of all devices
clc_version_min: 30
require_device_features: atomic_scope_all_devices

[test]
name: the macro is defined
kernel_name: macros
arg_out: 0 buffer int[1] repeat 1

[test]
name: no update is lost under either name of the scope
kernel_name: contend
global_size: 256
local_size: 4
arg_in:  0 buffer int[] 0 0
arg_out: 0 buffer int[] 32640 -32640
!*/

kernel void contend(global atomic_int *cells) {
    int me = get_global_id(0);
    atomic_fetch_add_explicit(&cells[0], me, memory_order_relaxed, memory_scope_all_devices);
    atomic_fetch_sub_explicit(&cells[1], me, memory_order_relaxed, memory_scope_all_svm_devices);
}

kernel void macros(global int *out) {
#if __opencl_c_atomic_scope_all_devices >= 1
    out[0] = 1;
#endif
}
