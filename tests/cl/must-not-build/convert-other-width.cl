// OpenCL C 6.4.3: a conversion cannot change the number of lanes.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int4 *out, global const float2 *in) {
#ifdef REPAIRED
    *out = convert_int4((*in).xyxy);
#else
    *out = convert_int4(*in);
#endif
}
