// OpenCL C 6.3.7: a component has no address.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int4 *in) {
    int4 v = *in;
#ifdef REPAIRED
    int x = v.x, *p = &x;
#else
    int *p = &v.x;
#endif
    *out = *p;
}
