// OpenCL C 6.10: there is no register storage class.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    int x = *in;
#else
    register int x = *in;
#endif
    *out = x;
}
