/*!
# OpenCL C 6.15.13: only the low bits of a mask count.
[config]
name: Shuffle constant mask
clc_version_min: 12
require_fp: float inf_nan

[test]
name: a constant mask wraps around
global_size: 2
local_size: 1
arg_out: 0 buffer float2[] -90.13501 -90.13501 _ _ exact
arg_in: 1 buffer float2[] -90.13501 -90.13501 nan nan
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global float2 *out, global const float2 *in) {
    int id = get_global_id(0);
    out[id] = shuffle(in[id], (uint2)(2u));
}
