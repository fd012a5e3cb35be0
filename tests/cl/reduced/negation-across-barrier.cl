/*!
# OpenCL C 6.15.8: a private variable keeps its value across a barrier.
[config]
name: Negation across barrier
clc_version_min: 12
require_fp: float inf_nan

[test]
name: each work-item keeps its own negated float
global_size: 2
local_size: 2
arg_out: 0 buffer float[] -100.01386 1.5 exact
arg_in: 1 buffer float[] 100.01386 -1.5
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void test(global float *out, global const float *in) {
    int id = get_global_id(0);
    float v = -in[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = v;
}
