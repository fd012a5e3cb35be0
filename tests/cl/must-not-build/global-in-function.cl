// OpenCL C 6.7.6: an automatic variable cannot be in global memory.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    private int x;
#else
    global int x;
#endif
    x = *in;
    *out = x;
}
