// OpenCL C 6.12: __IMAGE_SUPPORT__.

/*!
[config]
name: The macro for images
need_image_support: true

[test]
name: it is 1 on a device with images
arg_out: 0 buffer int[] 1
!*/

kernel void images(global int *out) { *out = __IMAGE_SUPPORT__; }
