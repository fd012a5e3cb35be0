// OpenCL C 6.11: there are no pointers to functions.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

int twice(int x) { return 2 * x; }

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    *out = twice(*in);
#else
    int (*function)(int) = twice;
    *out = function(*in);
#endif
}
