// OpenCL C 6.13.3: an alignment is a power of two.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out, global const int *in) {
#ifdef REPAIRED
    int x __attribute__((aligned(8))) = *in;
#else
    int x __attribute__((aligned(12))) = *in;
#endif
    *out = x;
}
