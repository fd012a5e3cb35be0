// OpenCL C 6.12: __OPENCL_C_VERSION__ follows the option -cl-std.

/*!
[config]
name: The language version under CL1.2
clc_version_min: 12
clc_version_max: 12

[test]
name: the macro is 120
arg_out: 0 buffer int[] 120
!*/

kernel void version(global int *out) { *out = __OPENCL_C_VERSION__; }
