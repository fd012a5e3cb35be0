// OpenCL C 6.7.6 and 6.11: a kernel's pointer argument points to global, constant or local memory.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global int *out) { *out = 1; }
#else
kernel void run(private int *out) { *out = 1; }
#endif
