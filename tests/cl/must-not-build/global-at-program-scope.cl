// OpenCL C 6.7.6: before version 2.0, a program-scope variable must be constant.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_max: 12
expect_build_fail: true
!*/

#ifdef REPAIRED
constant int limit = 1;
#else
global int limit = 1;
#endif

kernel void run(global int *out) { *out = limit; }
