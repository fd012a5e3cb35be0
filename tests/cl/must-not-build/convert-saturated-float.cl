// OpenCL C 6.4.3: there is no saturating conversion to float.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global float *out, global const int *in) {
#ifdef REPAIRED
    *out = convert_float(*in);
#else
    *out = convert_float_sat(*in);
#endif
}
