// OpenCL C 6.5.10: a scalar cannot be shifted by a vector.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int4 *out, global const int4 *in) {
#ifdef REPAIRED
    *out = (int4)(1) << *in;
#else
    *out = 1 << *in;
#endif
}
