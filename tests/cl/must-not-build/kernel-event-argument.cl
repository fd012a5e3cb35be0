// OpenCL C 6.11: a kernel takes no event.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global int *out) { *out = 1; }
#else
kernel void run(global int *out, event_t event) { *out = 1; }
#endif
