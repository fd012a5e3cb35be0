/*!
# OpenCL C 6.2.1: each feature that the device lists has a macro of at least 1.
[config]
name: The macros of memory orders and of the scope of a device
clc_version_min: 30
require_device_features: atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device

[test]
name: each macro is defined
arg_out: 0 buffer int[3] repeat 1
!*/

kernel void macros(global int *out) {
#if __opencl_c_atomic_order_acq_rel >= 1
    out[0] = 1;
#endif
#if __opencl_c_atomic_order_seq_cst >= 1
    out[1] = 1;
#endif
#if __opencl_c_atomic_scope_device >= 1
    out[2] = 1;
#endif
}
