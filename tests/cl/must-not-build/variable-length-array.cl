// OpenCL C 6.11: the length of an array is a constant.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    int values[8];
#else
    int values[in[0]];
#endif
    values[in[1]] = 1;
    *out = values[in[1]];
}
