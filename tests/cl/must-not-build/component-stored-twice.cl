// OpenCL C 6.3.7: a swizzle that repeats a component cannot be assigned.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int4 *out, global const int2 *in) {
#ifdef REPAIRED
    (*out).xy = *in;
#else
    (*out).xx = *in;
#endif
}
