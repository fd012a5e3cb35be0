// OpenCL C 6.4.2: one vector type cannot be cast to another.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global uint4 *out, global const int4 *in) {
#ifdef REPAIRED
    *out = convert_uint4(*in);
#else
    *out = (uint4)*in;
#endif
}
