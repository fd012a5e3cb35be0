// OpenCL C 6.7.7: a variable in constant memory needs an initialiser.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

#ifdef REPAIRED
constant int limit = 1;
#else
constant int limit;
#endif

kernel void run(global int *out) { *out = limit; }
