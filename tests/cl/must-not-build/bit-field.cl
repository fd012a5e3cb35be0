// OpenCL C 6.11: there are no bit-fields.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

typedef struct {
#ifdef REPAIRED
    uint mode;
#else
    uint mode : 3;
#endif
} flags;

kernel void run(global flags *out) { out->mode = 1; }
