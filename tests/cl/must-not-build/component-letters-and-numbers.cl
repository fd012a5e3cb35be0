// OpenCL C 6.3.7: one swizzle cannot mix letters and numbers.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int2 *out, global const int4 *in) {
#ifdef REPAIRED
    *out = (*in).s01;
#else
    *out = (*in).x1;
#endif
}
