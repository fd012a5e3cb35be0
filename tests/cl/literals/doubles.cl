// OpenCL C 6.3.1: where the device has doubles, a floating constant with no suffix is one.

/*!
[config]
name: Double literals
require_device_extensions: cl_khr_fp64

[test]
name: no suffix keeps 53 bits and the whole range
arg_in:  1 buffer float[] 1
arg_out: 0 buffer double[] 8 0x1.0000000000001p0 0x1p1000 0x1.0000000001p0 1 exact
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void doubles(global double *out, global const float *one) {
    *out++ = sizeof(1.0);
    *out++ = 0x1.0000000000001p0;
    *out++ = 0x1p1000;
    *out++ = *one + 0x1p-40;
    *out++ = *one + 0x1p-40f;
}
