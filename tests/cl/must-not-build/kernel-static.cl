// OpenCL C 6.10: a kernel cannot be static.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global int *out) { *out = 1; }
#else
static kernel void run(global int *out) { *out = 1; }
#endif
