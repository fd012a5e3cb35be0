// OpenCL C 6.8: a read-only image cannot be written.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
need_image_support: true
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(write_only image2d_t image) {
#else
kernel void run(read_only image2d_t image) {
#endif
    write_imagei(image, (int2)(0), (int4)(1));
}
