// OpenCL C 6.4.1: there is no implicit conversion between vector types.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global float4 *out, global const int4 *in) {
#ifdef REPAIRED
    *out = convert_float4(*in);
#else
    *out = *in;
#endif
}
