// OpenCL C 6.5.6: bitwise operators take no floats.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global float4 *out, global const float4 *in) {
#ifdef REPAIRED
    *out = as_float4(as_int4(in[0]) & as_int4(in[1]));
#else
    *out = in[0] & in[1];
#endif
}
