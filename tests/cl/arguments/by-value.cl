// OpenCL C 6.3.1, 6.3.2 and 6.9.1: scalars and vectors are passed to a kernel by value.

/*!
[config]
name: Scalars and vectors by value
clc_version_min: 11
# The bytes on either side show a wrong size or alignment.

[test]
name: a scalar arrives whole
types: char ushort int ulong half float double
arg_in:  2 uchar 0x5a
arg_in:  3 gentype max
arg_in:  4 uchar 0xa5
arg_out: 0 buffer gentype[] max
arg_out: 1 buffer uchar[] 0x5a 0xa5

[test]
name: each lane of a vector arrives in its place
types: uchar long float
widths: 2 3 16
arg_in:  2 uchar 0x5a
arg_in:  3 gentype series 1 3
arg_in:  4 uchar 0xa5
arg_out: 0 buffer gentype[1] series 1 3
arg_out: 1 buffer uchar[] 0x5a 0xa5
!*/

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

kernel void echo(global gentype *out, global uchar *neighbours, uchar before, gentype value, uchar after) {
    *out = value;
    neighbours[0] = before;
    neighbours[1] = after;
}
