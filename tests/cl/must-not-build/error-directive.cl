// C99 6.10.5: the error directive stops the build, and its text is reported.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_log: stopped on purpose
expect_build_fail: true
!*/

#ifndef REPAIRED
#error stopped on purpose
#endif

kernel void run(global int *out) { *out = 1; }
