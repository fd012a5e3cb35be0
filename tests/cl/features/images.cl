/*!
# OpenCL C 6.2.1: each feature that the device lists has a macro of at least 1.
[config]
name: The macros of images
clc_version_min: 30
require_device_features: images 3d_image_writes

[test]
name: each macro is defined
arg_out: 0 buffer int[2] repeat 1
!*/

kernel void macros(global int *out) {
#if __opencl_c_images >= 1
    out[0] = 1;
#endif
#if __opencl_c_3d_image_writes >= 1
    out[1] = 1;
#endif
}
