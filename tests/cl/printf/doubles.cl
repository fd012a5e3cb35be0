/*!
# OpenCL C 6.15.14.2: a double is printed with its own precision and range, not those of a float.
[config]
name: printf of doubles
clc_version_min: 12
require_device_extensions: cl_khr_fp64

[test]
name: scalars keep their digits and their exponent
kernel_name: scalars
arg_in:  0 buffer double[] 1.0000000001 1.25e200
expect_printf: 1.0000000001 1.250e+200

[test]
name: a vector takes the length l
kernel_name: vector
arg_in:  0 buffer double2[] 1.0000000001 -16777217
expect_printf: 1.0000000001,-16777217.0000000000
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void scalars(global double *in) { printf("%.10f %.3e\n", in[0], in[1]); }
kernel void vector(global double2 *in) { printf("%.10v2lf\n", *in); }
