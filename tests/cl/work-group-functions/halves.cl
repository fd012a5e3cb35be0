/*!
# OpenCL C 6.15.16: with cl_khr_fp16, the work-group functions take half. Every partial sum here is exact.
[config]
name: Work-group functions on half
clc_version: 3.0 or 2.0
require_device_extensions: cl_khr_fp16
require_device_features: work_group_collective_functions

[test]
name: reductions and scans
global_size: 5
local_size: 5
arg_in:  in buffer half[] 1.5 -2 4 -3.25 0.5
arg_out: reduced   buffer half3[] repeat 0.75 -3.25 4
arg_out: inclusive buffer half3[] 1.5 1.5 1.5  -0.5 -2 1.5  3.5 -2 4  0.25 -3.25 4  0.75 -3.25 4
arg_out: exclusive buffer half3[] 0 inf -inf  1.5 1.5 1.5  -0.5 -2 1.5  3.5 -2 4  0.25 -3.25 4
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define EACH(function) function##_add(x), function##_min(x), function##_max(x)

kernel void collect(global half3 *reduced, global half3 *inclusive, global half3 *exclusive, global half *in) {
    size_t i = get_global_id(0);
    half x = in[i];
    reduced[i] = (half3)(EACH(work_group_reduce));
    inclusive[i] = (half3)(EACH(work_group_scan_inclusive));
    exclusive[i] = (half3)(EACH(work_group_scan_exclusive));
}
