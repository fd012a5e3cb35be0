// OpenCL C 6.11: an image can only be a parameter.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
need_image_support: true
expect_build_fail: true
!*/

kernel void run(global int *out, read_only image2d_t image) {
#ifdef REPAIRED
    *out = get_image_width(image);
#else
    image2d_t copy = image;
    *out = get_image_width(copy);
#endif
}
