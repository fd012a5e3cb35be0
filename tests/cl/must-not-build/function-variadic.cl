// OpenCL C 6.11: a program cannot define a variadic function.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

#ifdef REPAIRED
int first(int x, int y) { return x; }
#else
int first(int x, ...) { return x; }
#endif

kernel void run(global int *out) { *out = first(1, 2); }
