// OpenCL C 6.11: an empty parameter list means no parameters.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

int one() { return 1; }

kernel void run(global int *out) {
#ifdef REPAIRED
    *out = one();
#else
    *out = one(2);
#endif
}
