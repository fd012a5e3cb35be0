/*!
# OpenCL C 7.2 and IEEE 754: the sum of two zeros of unlike signs is plus zero.
[config]
name: Zero added
clc_version_min: 12
require_fp: float inf_nan

[test]
name: minus zero plus zero is plus zero
global_size: 1
local_size: 1
arg_out: 0 buffer float[] 0.0 exact
arg_in: 1 buffer float[] -0.0
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global float *out, global const float *in) {
    out[0] = in[0u] + 0.0f;
}
