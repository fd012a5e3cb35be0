// OpenCL C 6.3.1: without cl_khr_fp16, half is only for pointers.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_max: 12
expect_build_fail: true
!*/

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif

kernel void run(global float *out, global const float *in) {
#ifdef REPAIRED
    float x = *in;
#else
    half x = *in;
#endif
    *out = x;
}
