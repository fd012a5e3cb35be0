// OpenCL C 6.11: a kernel returns void.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global int *out) { *out = 1; }
#else
kernel int run(global int *out) { return *out = 1; }
#endif
