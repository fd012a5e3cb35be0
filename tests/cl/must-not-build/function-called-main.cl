// OpenCL C 6.11: no function may be called main.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global int *out) { *out = 1; }
#else
kernel void main(global int *out) { *out = 1; }
#endif
