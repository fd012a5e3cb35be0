// OpenCL C 6.7.8: before version 2.0, a pointer with no address space points to private memory.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_max: 12
expect_build_fail: true
!*/

kernel void run(global int *out) {
#ifdef REPAIRED
    global int *p = out;
#else
    int *p = out;
#endif
    *p = 1;
}
