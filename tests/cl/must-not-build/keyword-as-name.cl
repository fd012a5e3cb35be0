// OpenCL C 6.3.9: the name of an address space is a keyword.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    int nearby = *in;
    *out = nearby;
#else
    int local = *in;
    *out = local;
#endif
}
