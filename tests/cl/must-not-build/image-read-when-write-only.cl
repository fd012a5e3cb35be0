// OpenCL C 6.8: an image that is only for writing cannot be read.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version_min: 12
need_image_support: true
expect_build_fail: true
!*/

kernel void run(write_only image2d_t image, global int *out) {
#ifndef REPAIRED
    *out = read_imagei(image, (int2)(0, 0)).x;
#endif
    *out = 1;
}
