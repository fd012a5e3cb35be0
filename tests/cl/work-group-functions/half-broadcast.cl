/*!
# OpenCL C 6.15.16: with cl_khr_fp16, work_group_broadcast takes half.
[config]
name: A broadcast of half
clc_version: 3.0 or 2.0
require_device_extensions: cl_khr_fp16
require_device_features: work_group_collective_functions

[test]
name: each group gets the value of one of its work-items
global_size: 10
local_size: 5
arg_in:  in  buffer half[] series -2.25 0.5
arg_out: out buffer half[] = in[i / 5 * 5 + 3]
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void broadcast(global half *out, global half *in) {
    out[get_global_id(0)] = work_group_broadcast(in[get_global_id(0)], 3);
}
