// OpenCL C 6.11: there are no pointers to images.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
need_image_support: true
expect_build_fail: true
!*/

kernel void run(read_only image2d_t image, global int *out) {
#ifndef REPAIRED
    image2d_t *place;
#endif
    *out = 1;
}
