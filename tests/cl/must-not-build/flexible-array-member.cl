// OpenCL C 6.11: a struct cannot end in an array of no length.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

typedef struct {
    int count;
#ifdef REPAIRED
    int items[1];
#else
    int items[];
#endif
} list;

kernel void run(global list *out) { out->items[0] = out->count; }
