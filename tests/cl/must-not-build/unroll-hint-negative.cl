// OpenCL C 6.13.5: an unrolling factor is positive.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version: 3.0 or 2.0
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    __attribute__((opencl_unroll_hint(2)))
#else
    __attribute__((opencl_unroll_hint(-2)))
#endif
    for (int k = 0; k < *in; k++)
        out[k] = k;
}
