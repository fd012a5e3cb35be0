// OpenCL C 6.3.1 with cl_khr_fp16: the suffix h makes a half.

/*!
[config]
name: Half literals
require_device_extensions: cl_khr_fp16

[test]
name: the suffix in either case
arg_out: 0 buffer half[] 2 1.5 -0.25 65504 0x1.004p0 exact
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void halves(global half *out) {
    *out++ = sizeof(1.0h);
    *out++ = 1.5h;
    *out++ = -.25H;
    *out++ = 65504.0h;
    *out++ = 0x1.004p0h;
}
