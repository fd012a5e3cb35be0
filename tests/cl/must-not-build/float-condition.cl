// OpenCL C 6.5.9: the condition of a selection cannot be a float vector.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global float4 *out, global const float4 *in) {
#ifdef REPAIRED
    *out = in[0] != 0.0f ? in[1] : in[2];
#else
    *out = in[0] ? in[1] : in[2];
#endif
}
