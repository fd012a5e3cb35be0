// OpenCL C 6.7.3: constant memory cannot be written.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, constant int *table) {
#ifdef REPAIRED
    *out = *table;
#else
    *table = *out;
#endif
}
