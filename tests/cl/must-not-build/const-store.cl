// C99 6.5.16: a const object cannot be assigned.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    *out = *in;
#else
    *in = *out;
#endif
}
