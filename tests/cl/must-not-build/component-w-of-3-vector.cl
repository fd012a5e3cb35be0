// OpenCL C 6.3.7: a 3-vector has no w, although it has room for one.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 11
expect_build_fail: true
!*/

kernel void run(global int *out, global const int3 *in) {
#ifdef REPAIRED
    *out = (*in).z;
#else
    *out = (*in).w;
#endif
}
