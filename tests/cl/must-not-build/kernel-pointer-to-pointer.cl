// OpenCL C 6.11: before version 2.0, a kernel takes no pointer to a pointer.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_max: 12
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global int *out) { *out = 1; }
#else
kernel void run(global int *global *out) { **out = 1; }
#endif
