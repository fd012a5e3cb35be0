// OpenCL C 6.3.7: a 2-vector has no z.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int2 *in) {
#ifdef REPAIRED
    *out = (*in).y;
#else
    *out = (*in).z;
#endif
}
