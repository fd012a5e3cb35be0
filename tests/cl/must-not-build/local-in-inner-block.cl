// OpenCL C 6.7.6: a local variable belongs in a kernel's outermost block.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *out) {
    if (*out) {
#ifdef REPAIRED
        private int x;
#else
        local int x;
#endif
        x = 1;
        *out += x;
    }
}
