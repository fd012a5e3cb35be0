// OpenCL C 6.12 and 6.15.2: the FP_CONTRACT pragma.

/*!
[config]
name: Contraction turned off
require_fp: float round_to_nearest
# The product is 1 + 2^-11 + 2^-24. A fused operation would keep the last term, and give 2^-24.

[test]
name: a product is rounded before it is added
arg_in:  1 buffer float[] 0x1.001p0 0x1.001p0 -0x1.002p0
arg_out: 0 buffer float[] 0
!*/

#pragma OPENCL FP_CONTRACT OFF

kernel void multiply_add(global float *out, global const float *in) { *out = in[0] * in[1] + in[2]; }
