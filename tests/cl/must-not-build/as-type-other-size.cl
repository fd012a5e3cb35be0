// OpenCL C 6.4.4: as_type cannot change the number of bytes.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const short *in) {
#ifdef REPAIRED
    *out = as_ushort(*in);
#else
    *out = as_int(*in);
#endif
}
