// OpenCL C 6.4.6: two vector operands must have one type.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int4 *out, global const short4 *in) {
#ifdef REPAIRED
    *out = *out + convert_int4(*in);
#else
    *out = *out + *in;
#endif
}
