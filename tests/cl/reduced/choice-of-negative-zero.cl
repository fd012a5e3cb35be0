/*!
# OpenCL C 6.5.9: the conditional operator gives the operand that it picks.
[config]
name: Choice of negative zero
clc_version_min: 12
require_fp: float inf_nan

[test]
name: minus zero keeps its sign
global_size: 1
local_size: 1
arg_out: 0 buffer float[] -0.0 exact
arg_in: 1 buffer int[] 0
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global float *out, global const int *in) {
    out[0] = in[0] ? -1.0f : -0.0f;
}
