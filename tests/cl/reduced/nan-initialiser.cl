/*!
# OpenCL C 6.15.2: NAN is a constant expression.
[config]
name: Nan initialiser
clc_version_min: 12
require_fp: float inf_nan

[test]
name: it initialises a constant array
global_size: 1
local_size: 1
arg_out: 0 buffer float[] -232.82454 exact
!*/

#pragma OPENCL FP_CONTRACT OFF
constant float test_table[8] = {-0x1.d1a62ap7f, 299.0f, INFINITY, 1.0f, -0x1.2a32b2p6f, NAN, -0x1.56aa14p-3f, -0x1.4e1f4p0f};
kernel void test(global float *out) {
    out[0] = test_table[0];
}
