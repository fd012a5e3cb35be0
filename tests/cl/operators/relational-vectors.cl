// OpenCL C 6.5.4 and 6.5.5: a comparison of vectors is -1 or 0 in signed lanes of the operands' size.

/*!
[config]
name: Comparisons of vectors
types: uchar short ulong float double
widths: 4
# The results are those of <, <=, >, >=, == and !=, and then of < with a scalar.

[test]
name: true is all bits set
arg_in:  2 buffer gentype[2] 1 5 max min   2 5 3 max
arg_out: 0 buffer int4[] -1 0 0 -1   -1 -1 0 -1   0 0 -1 0   0 -1 -1 0   0 -1 0 0   -1 0 -1 -1   -1 0 0 -1
arg_out: 1 buffer int[] 1

[test]
name: a NaN lane is only unequal
types: float double
arg_in:  2 buffer gentype[2] nan 1 nan -inf   2 nan nan -inf
arg_out: 0 buffer int4[] 0 0 0 0   0 0 0 -1   0 0 0 0   0 0 0 -1   0 0 0 -1   -1 -1 -1 0   0 -1 0 -1
arg_out: 1 buffer int[] 1
!*/

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

/* The conversion would give 255, not -1, if a comparison of uchar4 were unsigned. */
kernel void compare(global int4 *out, global int *same_size, global const gentype *in) {
    gentype a = in[0], b = in[1];
    out[0] = convert_int4(a < b);
    out[1] = convert_int4(a <= b);
    out[2] = convert_int4(a > b);
    out[3] = convert_int4(a >= b);
    out[4] = convert_int4(a == b);
    out[5] = convert_int4(a != b);
    out[6] = convert_int4(a < b.x);
    *same_size = sizeof(a < b) == sizeof(a);
}
