// OpenCL C 6.7.6: only a kernel can declare a local variable.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

int one(void) {
#ifdef REPAIRED
    private int x;
#else
    local int x;
#endif
    x = 1;
    return x;
}

kernel void run(global int *out) { *out = one(); }
