// The option -cl-single-precision-constant of clBuildProgram.

/*!
[config]
name: Single-precision constants
build_options: -cl-single-precision-constant
require_fp: float round_to_nearest
# As doubles, the sum would keep its last term and the result would be 2^-30.

[test]
name: a constant with no suffix is a float
arg_in:  1 buffer float[] 1
arg_out: 0 buffer float[] 0 4
!*/

kernel void single(global float *out, global const float *one) {
    out[0] = (*one + 0x1p-30) - *one;
    out[1] = sizeof(1.0);
}
