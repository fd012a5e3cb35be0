/*!
# OpenCL C 6.5.4: a comparison with NaN is false.
[config]
name: Fabs of nan
clc_version_min: 12
require_fp: float inf_nan

[test]
name: its magnitude is not at least zero
global_size: 1
local_size: 1
arg_out: 0 buffer int[] 0
arg_in: 1 buffer float[] nan
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global int *out, global const float *in) {
    out[0] = fabs(in[0]) >= 0.0f;
}
