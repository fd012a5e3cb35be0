/*!
# OpenCL C 7.4: each addition is correctly rounded.
[config]
name: Float sum in loop
clc_version_min: 12
require_fp: float inf_nan

[test]
name: repeated addition is not a multiplication
global_size: 1
local_size: 1
arg_out: 0 buffer float[] -1.2846084e-6 exact
arg_in: 1 buffer int[] 16
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global float *out, global const int *in) {
    float v = 0.0f;
    for (int i = 0; i < in[0]; i++) v = -0x1.58d59ap-24f + v;
    out[0] = v;
}
