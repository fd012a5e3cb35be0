// OpenCL C 6.11: there are no arrays of samplers.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
need_image_support: true
expect_build_fail: true
!*/

kernel void run(global int *out, sampler_t sampler) {
#ifndef REPAIRED
    sampler_t samplers[2];
#endif
    *out = 1;
}
