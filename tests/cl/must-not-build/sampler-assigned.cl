// OpenCL C 6.11: a sampler cannot be changed.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
need_image_support: true
expect_build_fail: true
!*/

kernel void run(sampler_t first, sampler_t second, global int *out) {
#ifndef REPAIRED
    first = second;
#endif
    *out = 1;
}
