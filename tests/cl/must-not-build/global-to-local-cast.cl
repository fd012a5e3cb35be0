// OpenCL C 6.7.9: not even a cast moves a pointer between named address spaces.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out) {
#ifdef REPAIRED
    global int *p = (global int *)out;
#else
    local int *p = (local int *)out;
#endif
    *p = 1;
}
