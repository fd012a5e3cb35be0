// OpenCL C 6.4.2 and 6.4.3: casts to and from double.

/*!
[config]
name: Casts through double
require_device_extensions: cl_khr_fp64
kernel_name: narrow
global_size: 4

[test]
name: narrowing rounds to the nearest float and ties to even
arg_in:  1 buffer double[] 0x1.000001p0 0x1.000003p0 0x1.0000010000001p0 -0.1
arg_out: 0 buffer float[] 1 0x1.000004p0 0x1.000002p0 -0x1.99999ap-4

[test]
name: narrowing overflows to infinity and keeps NaN
arg_in:  1 buffer double[] 1e39 -1e300 nan 0x1.fffffefp127
arg_out: 0 buffer float[] inf -inf nan max

[test]
name: every int survives a double, which a float could not hold
kernel_name: round_trip
arg_in:  1 buffer int[] min max 16777217 -16777217
arg_out: 0 buffer int[] min max 16777217 -16777217
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void narrow(global float *out, global const double *in) {
    out[get_global_id(0)] = (float)in[get_global_id(0)];
}

kernel void round_trip(global int *out, global const int *in) {
    volatile double wide = in[get_global_id(0)];
    out[get_global_id(0)] = (int)wide;
}
