/*!
# OpenCL C 6.4.3.3: a value out of range becomes the nearest one in range.
[config]
name: Two saturations
clc_version_min: 12
require_fp: float inf_nan

[test]
name: minus infinity becomes zero and stays so
global_size: 1
local_size: 1
arg_out: 0 buffer short[] 0
arg_in: 1 buffer float[] -inf
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global short *out, global const float *in) {
    out[0] = convert_short_sat(convert_uint_sat(in[0]));
}
