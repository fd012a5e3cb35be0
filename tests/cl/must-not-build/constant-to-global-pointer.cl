// OpenCL C 6.7.9 and 6.11: a pointer to constant memory converts to no other.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, constant int *table) {
#ifdef REPAIRED
    constant int *p = table;
#else
    global const int *p = table;
#endif
    *out = *p;
}
