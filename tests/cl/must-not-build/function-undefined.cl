// C99 6.9: a function that is called needs a definition.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

int twice(int x);

#ifdef REPAIRED
int twice(int x) { return 2 * x; }
#endif

kernel void run(global int *out) { *out = twice(*out); }
