// OpenCL C 6.11: a function must be declared before it is called.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

#ifdef REPAIRED
int twice(int x);
#endif

kernel void run(global int *out) { *out = twice(*out); }

int twice(int x) { return 2 * x; }
