// OpenCL C 6.11: a kernel takes no struct with a bool in it.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
expect_build_fail: true
!*/

typedef struct {
    int count;
#ifdef REPAIRED
    int enabled;
#else
    bool enabled;
#endif
} options;

kernel void run(global int *out, options o) { *out = o.enabled ? o.count : 0; }
