// OpenCL C 6.4.6: a scalar operand may not rank above the vector's element.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int4 *out, global const float *in) {
#ifdef REPAIRED
    *out = *out * (int)*in;
#else
    *out = *out * *in;
#endif
}
