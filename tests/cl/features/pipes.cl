/*!
# OpenCL C 6.2.1: each feature that the device lists has a macro of at least 1.
[config]
name: The macro of pipes
clc_version_min: 30
require_device_features: pipes

[test]
name: each macro is defined
arg_out: 0 buffer int[1] repeat 1
!*/

kernel void macros(global int *out) {
#if __opencl_c_pipes >= 1
    out[0] = 1;
#endif
}
