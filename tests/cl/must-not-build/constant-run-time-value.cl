// OpenCL C 6.7.7: a variable in constant memory needs a value known to the compiler.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    constant int limit = 1;
#else
    constant int limit = *in;
#endif
    *out = limit + *in;
}
