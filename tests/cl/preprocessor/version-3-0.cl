// OpenCL C 6.12: __OPENCL_C_VERSION__ follows the option -cl-std, and later versions add macros.

/*!
[config]
name: The language version under CL3.0
clc_version_min: 30
clc_version_max: 30

[test]
name: the macro is 300, and the later constants and NULL exist
arg_out: 0 buffer int[] 300 200 300 1
!*/

kernel void version(global int *out) {
    out[0] = __OPENCL_C_VERSION__;
    out[1] = CL_VERSION_2_0;
    out[2] = CL_VERSION_3_0;
    out[3] = out != NULL;
}
