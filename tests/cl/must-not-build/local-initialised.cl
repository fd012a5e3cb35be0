// OpenCL C 6.7.7: a variable in local memory cannot have an initialiser.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out) {
#ifdef REPAIRED
    local int x;
    x = 1;
#else
    local int x = 1;
#endif
    *out = x;
}
