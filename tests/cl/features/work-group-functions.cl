/*!
# OpenCL C 6.2.1: each feature that the device lists has a macro of at least 1.
[config]
name: The macro of the work-group functions
clc_version_min: 30
require_device_features: work_group_collective_functions

[test]
name: each macro is defined
arg_out: 0 buffer int[1] repeat 1
!*/

kernel void macros(global int *out) {
#if __opencl_c_work_group_collective_functions >= 1
    out[0] = 1;
#endif
}
